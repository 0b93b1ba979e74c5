//! P-256, P-521 and secp256k1.

mod constants;
#[cfg(any(feature = "p256", feature = "secp256k1"))]
mod four_words;
mod group;
#[cfg(any(feature = "p256", feature = "secp256k1"))]
mod moduli;
#[cfg(feature = "p521")]
mod p521_field;
mod parameters;

pub use constants::*;
