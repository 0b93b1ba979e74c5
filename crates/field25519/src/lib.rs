//! Arithmetic modulo p = 2^255 − 19, and the choice of backend, for the `saltflat` crates.
//!
//! Depend on `saltflat` instead: the arithmetic here is not a public interface.
#![no_std]

#[cfg(test)]
extern crate std;

/// Repeats a block for each listed index. Limb loops left to the compiler stay rolled.
#[doc(hidden)]
#[macro_export]
macro_rules! unroll {
    ($index:ident in [$($value:literal),+] $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })+
    };
}

mod backend;
mod backends;
mod dispatch;
mod element;
mod four;
mod invert;
mod packed;
#[cfg(not(word32))]
mod safegcd;
mod sqrt;
#[cfg(test)]
mod tests;

use saltflat_base::internal as ct;

pub use dispatch::{BackendName, backend};
pub use saltflat_base::{LengthError, RandomError};

/// What the sibling crates build on. It can change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::backend::{
        Backend, LaneBits, MAX_FACTOR_MAGNITUDE, MAX_LANES, MAX_MAGNITUDE, Paired,
    };
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", target_pointer_width = "64"))]
    pub use crate::backends::adx::Adx;
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    pub use crate::backends::avx2::{Avx2, in_order};
    #[cfg(kernel = "avx512")]
    pub use crate::backends::avx512::Avx512;
    #[cfg(kernel = "avx512")]
    pub use crate::backends::avx512_half::Half;
    pub use crate::backends::ifma::{Ifma, IfmaModel, ifma_lanes};
    pub use crate::backends::ifma51::Ifma51;
    pub use crate::backends::karatsuba::columns as karatsuba_columns;
    #[cfg(kernel = "neon")]
    pub use crate::backends::neon::Neon;
    #[cfg(kernel = "neon_v7")]
    pub use crate::backends::neon_v7::NeonV7;
    pub use crate::backends::radix25::{Lanes, Radix25, p_limb};
    pub use crate::backends::radix51::{Limb, Radix51};
    pub use crate::backends::scalar32::Scalar32;
    #[cfg(kernel = "simd128")]
    pub use crate::backends::simd128::Simd128;
    #[cfg(any(kernel = "neon", kernel = "neon_v7", kernel = "simd128"))]
    pub use crate::dispatch::tuned_pair;
    #[cfg(any(kernel = "avx2", kernel = "simd128"))]
    pub use crate::dispatch::tuned_quad;
    pub use crate::dispatch::{
        Portable, has_long_latency, integer_lanes, tuned_lanes, tuned_serial,
    };
    #[cfg(kernel = "avx512")]
    pub use crate::dispatch::{ifma_eight, ifma_four};
    pub use crate::element::Fe;
    pub use crate::four::{Four, Quad};
    pub use crate::invert::invert_batch;
    pub use crate::packed::Packed;
    pub use crate::{
        lane_operations, outline, share, unroll, with_each_backend, with_ifma, with_lanes,
        with_pair, with_quad, with_serial,
    };
}
