//! NaCl's authenticated encryption, byte for byte as libsodium, PyNaCl and TweetNaCl have it.
//!
//! Start with the call that draws its own nonce, and so cannot reuse one:
//!
//! ```
//! # mod saltflat { pub use saltflat_salsa_poly as nacl; }
//! use saltflat::nacl::SecretBox;
//!
//! # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
//! let secretbox = SecretBox::random()?;
//! let boxed = secretbox.encrypt_nonce_prefixed(b"attack at dawn")?;
//! assert_eq!(secretbox.decrypt_nonce_prefixed(&boxed)?, b"attack at dawn");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`SecretBox`] takes a shared key, `SalsaBox` your secret key and their public key, and `sealed`
//! only their public key. Each method's page gives its layout of nonce, tag and ciphertext.
//!
//! A box that fails to open leaves the caller's buffer as it was. Everything here runs in constant
//! time, except that lengths are public.
#![no_std]

#[cfg(any(test, feature = "alloc"))]
extern crate alloc;

// From the bottom up: each module uses only those before it.
mod error;

mod keystream;
mod poly1305;

mod plan;

mod authenticator;
mod salsa20;

mod boxes;

#[cfg(test)]
mod tests;

pub use authenticator::{Poly1305, Tag};
pub use boxes::SecretBox;
#[cfg(feature = "box")]
pub use boxes::{SalsaBox, key_pair_from_seed, sealed};
pub use error::Error;
pub use salsa20::{Salsa8, Salsa12, Salsa20, XSalsa20, curve25519_kdf, hsalsa20};
