//! Verifying many standard ECDSA signatures at once, and naming the bad ones.
//!
//! ```
//! # mod saltflat { pub use saltflat_ecdsa_batch as ecdsa_batch; }
//! # #[cfg(feature = "p256")] {
//! use saltflat::ecdsa_batch::{self, Curve, Item, Message, Signature};
//!
//! # let key = hex::decode("0202957584d95accb83a7bce0da6395757e089251e1e058ffac96e86cee138c135").unwrap();
//! # let der = hex::decode("3045022100ba9949167131a342b6cd050d2e1d44b709904f97b598d25474e519e11e0c34c0022046b9642d2d7da07ec2ae9f34becd8e442ca3bbc347a5a60d48f68e4695ee91fa").unwrap();
//! let item = |text| Item::new(Curve::P256, &key, Message::Sha256(text), Signature::Der(&der));
//! assert_eq!(ecdsa_batch::verify(&[item(b"yes"), item(b"no")]).unwrap_err().invalid(), [1]);
//!
//! // Store this byte beside a signature, and it can be checked in one sum with others from then on.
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
//
// The folders are layers, and each imports only from those listed before it:
//
//     api      what a caller passes in and gets back: curves, items, options and errors
//     math     fields, points and sums of points, generic over the curve
//     curves   the prime and the Koblitz curves, behind the traits of `math`
//     chunk    items on one curve, decoded and given their randomizers
//     methods  single verification and the batch equations, which read a chunk
//     driver   divides a batch into chunks, picks the methods and gathers the verdicts
#![no_std]
#![deny(unsafe_code)]
// Each family of curves leaves some of the shared code unused.
#![cfg_attr(not(all(feature = "p256", feature = "secp256k1", feature = "k283")), allow(unused))]

extern crate alloc;

mod api;
mod chunk;
mod curves;
mod driver;
mod math;
mod methods;
#[cfg(test)]
#[cfg(all(feature = "p256", feature = "p521", feature = "secp256k1"))]
#[cfg(all(feature = "k283", feature = "k571"))]
mod tests;

pub use api::{Cause, Curve, Error, Item, Message, Method, Randomization, Signature};
pub use driver::{Verifier, recovery_id, verify};

/// The batch equations without randomizers, as the paper also times them. They accept forgeries.
#[cfg(feature = "bench-internals")]
#[doc(hidden)]
pub mod bench_internals {
    use crate::api::Item;
    use crate::driver::{Engine, Verifier};

    /// Whether the method's own equation holds for items on one curve, with every randomizer 1.
    pub fn holds_unrandomized(verifier: &Verifier, items: &[Item<'_>]) -> bool {
        items.first().is_none_or(|item| {
            (Engine::of(item.curve).holds_unrandomized)(&verifier.options, items)
        })
    }
}
