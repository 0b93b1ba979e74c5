//! **This is not curve25519-dalek, and has not had its audits.** It is saltflat's arithmetic behind
//! that crate's API, so that one `[patch]` line moves a whole dependency tree onto it.
//!
//! saltflat's `docs/drop-in.md` has the line and lists what differs. Everything takes constant time,
//! unless its name has `vartime` or `optional` in it. Where a result is an `Option`, the time shows
//! which kind it is.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "lizard")]
compile_error!(
    "saltflat's stand-in for curve25519-dalek does not provide the `lizard` feature; \
     remove the [patch] entry to use it"
);

#[cfg(feature = "alloc")]
extern crate alloc;

#[macro_use]
mod shared;
#[cfg(feature = "alloc")]
#[macro_use]
mod sums;

pub mod constants;
pub mod edwards;
mod foreign;
pub mod montgomery;
pub mod ristretto;
pub mod scalar;
pub mod traits;

#[cfg(feature = "digest")]
pub use digest;
pub use edwards::EdwardsPoint;
pub use montgomery::MontgomeryPoint;
#[cfg(all(v5, feature = "rand_core"))]
pub use rand_core;
pub use ristretto::RistrettoPoint;
#[cfg(v5)]
pub use scalar::HalfWidthScalar;
pub use scalar::Scalar;

/// The bound on a generator of secrets, which the two versions of `rand_core` name differently.
#[cfg(all(v5, feature = "rand_core"))]
use rand_core::CryptoRng as SecretRng;
#[cfg(all(v4, feature = "rand_core"))]
use rand_core::CryptoRngCore as SecretRng;
