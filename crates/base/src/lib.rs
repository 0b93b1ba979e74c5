//! What all the `saltflat` crates stand on: CPU detection, SIMD words, and the care of secrets.
//!
//! Depend on `saltflat` instead: little here is a public interface.
#![no_std]

#[cfg(test)]
extern crate std;

mod error;
mod keys;
mod random;
mod secret;
mod word;

pub use error::LengthError;
pub use random::RandomError;

/// What the sibling crates build on. It can change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "rand_core_0_10")]
    pub use rand_core;
    pub use zeroize;

    pub use crate::error::sized;
    pub use crate::keys::macros::Hex;
    #[cfg(any(os_random, js_random))]
    pub use crate::random::system_random;
    pub use crate::secret::barrier::{Word, barrier, bytes_equal, equal_bit, mask, reveal, select};
    pub use crate::secret::stack::{COPY_STACK, LARGE_FRAMES, WRAPPER_STACK, scrubbed};
    pub use crate::secret::wipe::wipe;
    pub use crate::word::{add_carry, mul_add, mul_wide};
    pub use crate::{
        public_bytes, secret_clone, secret_constructors, secret_from_slice, try_from_slice,
    };
}
