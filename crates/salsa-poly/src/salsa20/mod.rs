//! Salsa20: its rounds, its inputs, and the key derivations.

mod derive;
#[cfg(kernel = "neon_v7")]
mod neon_v7;
mod rounds;

#[cfg(feature = "box")]
pub use derive::hsalsa20_uncleared;
pub use derive::{curve25519_kdf, hsalsa20};
pub use rounds::Salsa;
