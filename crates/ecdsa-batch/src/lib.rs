//! Verifying many standard ECDSA signatures at once, and naming the bad ones.
//!
//! ```
//! # use saltflat_ecdsa_batch as ecdsa_batch;
//! # #[cfg(feature = "p256")] {
//! use ecdsa_batch::{Curve, Item, Message, Signature};
//!
//! # let key = hex::decode("0202957584d95accb83a7bce0da6395757e089251e1e058ffac96e86cee138c135").unwrap();
//! # let der = hex::decode("3045022100ba9949167131a342b6cd050d2e1d44b709904f97b598d25474e519e11e0c34c0022046b9642d2d7da07ec2ae9f34becd8e442ca3bbc347a5a60d48f68e4695ee91fa").unwrap();
//! let item = |text| Item::new(Curve::P256, &key, Message::Sha256(text), Signature::Der(&der));
//! assert_eq!(ecdsa_batch::verify(&[item(b"yes"), item(b"no")]).unwrap_err().invalid(), [1]);
//!
//! // Store this byte beside a signature, and it can join the fast path from then on.
//! let id = ecdsa_batch::recovery_id(&item(b"yes"))?;
//! ecdsa_batch::verify(&[item(b"yes").with_recovery_id(id)])?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Batching pays when items carry a recovery id or when signers repeat. Otherwise signatures are
//! verified one by one, more slowly than by the best assembly.
//!
//! Each item gets the verdict of FIPS 186 single verification, except with probability about
//! 2^−128: a batch equation can only accept, and whatever it does not accept is verified alone. A
//! malformed item fails only itself, and an empty batch is valid. No random number generator is
//! needed: the randomizers are hashed from the batch. All inputs are public, and time varies.
//!
//! A batch may have any length and may mix curves. It is worked through 4,096 items at a time,
//! and messages are never copied. An allocator is needed, but not `std`.
#![no_std]
#![deny(unsafe_code)]
// Each family of curves leaves some of the shared code unused.
#![cfg_attr(not(all(feature = "p256", feature = "secp256k1", feature = "k283")), allow(unused))]

extern crate alloc;

mod chunk;
mod curve;
mod encoding;
mod error;
mod individual;
mod item;
#[cfg(any(feature = "k283", feature = "k571"))]
mod koblitz;
mod math;
#[cfg(any(feature = "p256", feature = "p521", feature = "secp256k1"))]
mod prime;
mod randomizers;
mod signed;
mod symbolic;
#[cfg(test)]
#[cfg(all(feature = "p256", feature = "p521", feature = "secp256k1"))]
#[cfg(all(feature = "k283", feature = "k571"))]
mod tests;
mod unsigned;
mod verifier;

pub use curve::Curve;
pub use error::{Cause, Error};
pub use item::{Item, Message, Signature};
pub use verifier::{Method, Randomization, Verifier, recovery_id, verify};

/// The paper's runs without randomizers, which accept forgeries. Only for timing them.
#[cfg(feature = "bench-internals")]
#[doc(hidden)]
pub mod bench_internals {
    use crate::{Item, Verifier};

    /// Whether the method's own equation holds for items on one curve, with every randomizer 1.
    pub fn holds_unrandomized(verifier: &Verifier, items: &[Item<'_>]) -> bool {
        items.first().is_none_or(|item| (item.curve.engine().holds_unrandomized)(verifier, items))
    }
}
