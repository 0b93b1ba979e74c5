//! Draws randomness through the `wasm_js` feature.
#![forbid(unsafe_code)]

use saltflat::ed25519::SigningKey;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// A new secret key, then its public key.
#[wasm_bindgen]
pub fn random_key_pair() -> Result<Vec<u8>, JsError> {
    Ok(SigningKey::random()?.to_keypair_bytes().to_vec())
}
