//! The three boxes.

use alloc::vec::Vec;
use core::convert::Infallible;

use saltflat::{
    nacl::{SecretBox, hsalsa20, sealed},
    x25519::{EphemeralSecret, PublicKey, StaticSecret},
};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{array, wipe, x25519::exchange};

/// A generator that gives the bytes which JavaScript drew.
fn drawn(bytes: &[u8]) -> impl FnOnce(&mut [u8]) -> Result<(), Infallible> {
    |out| {
        out.copy_from_slice(bytes);
        Ok(())
    }
}

#[wasm_bindgen]
pub fn encrypt(message: &[u8], nonce: &[u8], key: &[u8], prefixed: bool) -> Vec<u8> {
    wipe::stack_after(|| {
        let secretbox = SecretBox::new(array(key));
        if prefixed {
            let Ok(boxed) = secretbox.encrypt_nonce_prefixed_with(drawn(nonce), message);
            boxed
        } else {
            secretbox.encrypt(array(nonce), message)
        }
    })
}

#[wasm_bindgen]
pub fn decrypt(boxed: &[u8], nonce: &[u8], key: &[u8]) -> Option<Vec<u8>> {
    wipe::stack_after(|| SecretBox::new(array(key)).decrypt(array(nonce), boxed).ok())
}

#[wasm_bindgen]
pub fn box_key(public_key: &[u8], secret_key: &[u8]) -> Option<Vec<u8>> {
    wipe::stack_after(|| {
        Some(hsalsa20(exchange(public_key, secret_key)?.as_bytes(), &[0; 16]).to_vec())
    })
}

#[wasm_bindgen]
pub fn seal(message: &[u8], public_key: &[u8], randomness: &[u8]) -> Option<Vec<u8>> {
    wipe::stack_after(|| {
        let Ok(secret) = EphemeralSecret::generate_with(drawn(randomness));
        sealed::seal_with(secret, &PublicKey::from_bytes(array(public_key)), message).ok()
    })
}

#[wasm_bindgen]
pub fn open_sealed(sealed: &[u8], secret_key: &[u8]) -> Option<Vec<u8>> {
    wipe::stack_after(|| sealed::open(&StaticSecret::from_bytes(array(secret_key)), sealed).ok())
}
