//! Salsa20: its rounds, its inputs, and the key derivations.

mod derive;
#[cfg(kernel = "neon_v7")]
mod neon_v7;
mod rounds;

pub use derive::{curve25519_kdf, hsalsa20};
pub use rounds::Salsa;
