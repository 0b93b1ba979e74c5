//! Salsa20: its rounds, its inputs, and the public ciphers and key derivations.

mod ciphers;
mod derive;
#[cfg(kernel = "neon_v7")]
mod neon_v7;
mod rounds;

pub use ciphers::{Salsa8, Salsa12, Salsa20, XSalsa20};
pub use derive::{curve25519_kdf, hsalsa20};
pub use rounds::Salsa;
