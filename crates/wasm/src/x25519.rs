//! Key exchange.

use alloc::vec::Vec;

use saltflat::x25519::{PublicKey, SharedSecret, StaticSecret};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{array, wipe};

/// `None` for a public key of low order.
#[inline(never)]
pub fn exchange(public_key: &[u8], secret_key: &[u8]) -> Option<SharedSecret> {
    let secret = StaticSecret::from_bytes(array(secret_key));
    secret.diffie_hellman(&PublicKey::from_bytes(array(public_key))).ok()
}

#[wasm_bindgen]
pub fn x25519_public_key(secret_key: &[u8]) -> Vec<u8> {
    wipe::stack_after(|| StaticSecret::from_bytes(array(secret_key)).public_key().as_ref().to_vec())
}

#[wasm_bindgen]
pub fn x25519_shared_secret(public_key: &[u8], secret_key: &[u8]) -> Option<Vec<u8>> {
    wipe::stack_after(|| Some(exchange(public_key, secret_key)?.as_bytes().to_vec()))
}
