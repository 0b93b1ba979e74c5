//! P-256, P-521 and secp256k1.

mod constants;
mod group;
#[cfg(feature = "p256")]
mod p256_field;
mod parameters;
mod rustcrypto;

pub use constants::*;
