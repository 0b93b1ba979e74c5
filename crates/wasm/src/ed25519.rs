//! Signatures, alone and in batches.

use alloc::{boxed::Box, vec, vec::Vec};

use saltflat::{
    batch::{self, Item, Verifier},
    ed25519::{self, Rules, Signature, VerifyingKey},
};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{array, wipe};

/// In the order of `RULES` in `js/arguments.ts`.
const RULES: [Rules; 6] = [
    Rules::Standard,
    Rules::Rfc8032,
    Rules::Zip215,
    Rules::Simd0376,
    Rules::Libsodium,
    Rules::Ref10,
];

/// Boxed, so that the glue's own stack frame never holds the secret.
#[wasm_bindgen]
pub struct SigningKey(Box<ed25519::SigningKey>);

#[wasm_bindgen]
impl SigningKey {
    /// From a seed, or from a seed and a public key, which has to be its own.
    pub fn from_bytes(secret_key: &[u8]) -> Option<Self> {
        wipe::stack_after(|| {
            let key = match secret_key.try_into() {
                Ok(pair) => ed25519::SigningKey::from_keypair_bytes(pair).ok()?,
                Err(_) => ed25519::SigningKey::from_bytes(array(secret_key)),
            };
            Some(Self(Box::new(key)))
        })
    }

    pub fn public_key(&self) -> Vec<u8> {
        wipe::stack_after(|| self.0.verifying_key().as_bytes().to_vec())
    }

    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        wipe::stack_after(|| self.0.sign(message).as_bytes().to_vec())
    }

    pub fn to_x25519(&self) -> Vec<u8> {
        wipe::stack_after(|| self.0.to_x25519().to_vec())
    }
}

#[wasm_bindgen]
pub struct PreparedKey(Box<ed25519::PreparedKey>);

#[wasm_bindgen]
impl PreparedKey {
    pub fn from_bytes(public_key: &[u8]) -> Option<Self> {
        let key = VerifyingKey::from_bytes(array(public_key)).ok()?;
        Some(Self(ed25519::PreparedKey::boxed(&key)))
    }

    pub fn verify(&self, message: &[u8], signature: &[u8], rules: usize) -> bool {
        self.0.verify_with(RULES[rules], message, &Signature::from_bytes(array(signature))).is_ok()
    }
}

/// As a batch of one, which takes its two square roots side by side and needs no more code.
#[wasm_bindgen]
pub fn verify(message: &[u8], signature: &[u8], public_key: &[u8], rules: usize) -> bool {
    check(&[Item::new(array(public_key), message, array(signature))], rules).is_ok()
}

#[inline(never)]
fn check(items: &[Item<'_>], rules: usize) -> Result<(), batch::Error> {
    Verifier::new().rules(RULES[rules]).verify(items)
}

/// One byte for each item, 1 if it is valid. In `records`, each is a public key, a signature and a
/// message of the given length.
#[wasm_bindgen]
pub fn verify_batch(records: &[u8], message_lengths: &[usize], rules: usize) -> Vec<u8> {
    let mut rest = records;
    let mut take = |length| {
        let taken;
        (taken, rest) = rest.split_at(length);
        taken
    };
    let item = |&length| {
        let (public_key, signature) = (array(take(32)), array(take(64)));
        Item::new(public_key, take(length), signature)
    };
    let items: Vec<_> = message_lengths.iter().map(item).collect();
    let mut verdicts = vec![1; items.len()];
    if let Err(error) = check(&items, rules) {
        error.invalid().iter().for_each(|&index| verdicts[index] = 0);
    }
    verdicts
}

#[wasm_bindgen]
pub fn public_key_to_x25519(public_key: &[u8]) -> Option<Vec<u8>> {
    Some(VerifyingKey::from_bytes(array(public_key)).ok()?.to_x25519().ok()?.to_vec())
}
