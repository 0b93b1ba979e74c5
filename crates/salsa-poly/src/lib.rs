//! NaCl's authenticated encryption, byte for byte as libsodium, PyNaCl and TweetNaCl have it.
//!
//! Start with the call that draws its own nonce, and so cannot reuse one:
//!
//! ```
//! # use saltflat_salsa_poly as nacl;
//! # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
//! let secretbox = nacl::SecretBox::random()?;
//! let boxed = secretbox.encrypt_nonce_prefixed(b"attack at dawn")?;
//! assert_eq!(secretbox.decrypt_nonce_prefixed(&boxed)?, b"attack at dawn");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | You have | Use | In libsodium |
//! | --- | --- | --- |
//! | A shared 32-byte key | [`SecretBox`] | `crypto_secretbox` |
//! | Your secret key and their public key | `SalsaBox` | `crypto_box` |
//! | Only their public key | `sealed` | `crypto_box_seal` |
//!
//! | Methods | Layout | As in |
//! | --- | --- | --- |
//! | `encrypt_nonce_prefixed`, `decrypt_nonce_prefixed` | nonce, tag, ciphertext | PyNaCl |
//! | `encrypt`, `decrypt` | tag, ciphertext | libsodium's `_easy`, TweetNaCl.js |
//! | `…_in_place_detached` | the tag apart; no allocator | libsodium's `_detached` |
//!
//! A box that fails to open leaves the caller's buffer as it was. Everything here runs in constant
//! time, except that lengths are public.
#![no_std]

#[cfg(any(test, feature = "alloc"))]
extern crate alloc;

#[cfg(feature = "aead_0_6")]
mod aead_traits;
mod error;
mod kernels;
mod keystream;
mod poly1305;
mod rounds;
#[cfg(kernel = "avx2")]
mod seal_avx2;
#[cfg(kernel = "avx512")]
mod seal_avx512;
#[macro_use]
mod secretbox;
#[cfg(feature = "box")]
mod salsa_box;
#[cfg(feature = "box")]
pub mod sealed;
mod stream;

pub use error::Error;
pub use keystream::hsalsa20;
pub use poly1305::{Poly1305, Tag};
#[cfg(feature = "box")]
pub use salsa_box::{SalsaBox, key_pair_from_seed};
pub use secretbox::SecretBox;
pub use stream::{Salsa8, Salsa12, Salsa20, XSalsa20, curve25519_kdf};
