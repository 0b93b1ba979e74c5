//! Which backend runs. The build chooses what is compiled; the CPU chooses among that.
//!
//! Work with one long chain of operations asks for a *serial* backend, and work with many
//! independent ones for *lanes*. Where a build has no tuned kernel of a shape, its type is the
//! portable one, and the dispatching macros collapse to a single call.

use core::fmt;

use crate::backends::ifma::ifma_lanes;
#[cfg(kernel = "avx2")]
use crate::backends::{adx::Adx, avx2::Avx2, radix25::Radix25};
#[cfg(kernel = "avx512")]
use crate::backends::{
    avx512::{Avx512, is_zen_5},
    avx512_half::Half,
    ifma51::Ifma51,
};
#[cfg(kernel = "neon")]
use crate::backends::{neon::Neon, radix25::Radix25};
#[cfg(kernel = "simd128")]
use crate::backends::{radix25::Radix25, simd128::Simd128};

/// The serial backend that every CPU of this target can run.
#[cfg(kernel = "umaal")]
pub type Portable = crate::backends::umaal::Umaal;
/// The serial backend that every CPU of this target can run.
#[cfg(all(word32, not(kernel = "umaal")))]
pub type Portable = crate::backends::radix25::Radix25<crate::backends::scalar32::Scalar32>;
/// The serial backend that every CPU of this target can run.
#[cfg(kernel = "a64")]
pub type Portable = crate::backends::a64::A64;
/// With NEON forced, even serial work runs on it.
#[cfg(all(kernel = "neon", not(kernel = "a64")))]
pub type Portable = Radix25<Neon<1>>;
/// The serial backend that every CPU of this target can run.
#[cfg(not(any(word32, kernel = "neon")))]
pub type Portable = crate::backends::radix51::Radix51<u64>;

/// A serial backend faster than the portable one, if the CPU runs one.
#[inline]
pub fn tuned_serial() -> Option<impl crate::backend::Backend> {
    #[cfg(kernel = "avx2")]
    return Adx::detect();
    #[cfg(not(kernel = "avx2"))]
    None::<Portable>
}

/// A backend with several lanes and no IFMA, if the CPU runs one.
#[inline]
pub fn tuned_lanes() -> Option<impl crate::backend::Backend> {
    #[cfg(kernel = "avx2")]
    return Avx2::detect().map(Radix25);
    #[cfg(any(kernel = "neon", kernel = "neon_v7", kernel = "simd128"))]
    return tuned_pair();
    #[cfg(not(any(kernel = "avx2", kernel = "neon", kernel = "neon_v7", kernel = "simd128")))]
    None::<Portable>
}

/// Several integer lanes for Poly1305, if the CPU has some that beat its plain multiplier.
#[inline]
pub fn integer_lanes() -> Option<impl crate::backends::radix25::Lanes> {
    #[cfg(kernel = "avx2")]
    return Avx2::detect();
    #[cfg(kernel = "neon")]
    return Some(Neon::<2>);
    #[cfg(kernel = "simd128")]
    return Some(Simd128);
    #[cfg(not(any(kernel = "avx2", kernel = "neon", kernel = "simd128")))]
    None::<crate::backends::scalar32::Scalar32>
}

/// A backend with two lanes, if the CPU runs one and gains by it.
#[cfg(any(kernel = "neon", kernel = "neon_v7", kernel = "simd128"))]
#[inline]
pub fn tuned_pair() -> Option<impl crate::backend::Paired> {
    #[cfg(kernel = "a64")]
    if !crate::backends::arm_cpu::has_slow_multiplier() {
        return None;
    }
    #[cfg(kernel = "neon")]
    return Some(Radix25(Neon));
    #[cfg(kernel = "simd128")]
    return Some(Radix25(Simd128));
    #[cfg(kernel = "neon_v7")]
    crate::backends::neon_v7::NeonV7::detect()
}

/// Evaluates `|backend| body` with a paired backend, or without one, `otherwise`.
#[cfg(any(kernel = "neon", kernel = "neon_v7", kernel = "simd128"))]
#[doc(hidden)]
#[macro_export]
macro_rules! with_pair {
    (|$backend:ident| $body:expr, $otherwise:expr) => {
        if let Some($backend) = $crate::internal::tuned_pair() { $body } else { $otherwise }
    };
}

/// Evaluates `otherwise`: this build has no paired backend.
#[cfg(not(any(kernel = "neon", kernel = "neon_v7", kernel = "simd128")))]
#[doc(hidden)]
#[macro_export]
macro_rules! with_pair {
    (|$backend:ident| $body:expr, $otherwise:expr) => {
        $otherwise
    };
}

/// Lanes that run one formula's products faster than the serial backend, if the CPU has some.
#[cfg(any(kernel = "avx2", kernel = "simd128"))]
#[inline]
pub fn tuned_quad() -> Option<impl crate::four::Quad> {
    #[cfg(kernel = "avx2")]
    return Avx2::detect();
    #[cfg(kernel = "simd128")]
    Some(Simd128)
}

/// The field on eight IFMA lanes, if the CPU has them.
#[cfg(kernel = "avx512")]
#[inline]
pub fn ifma_eight() -> Option<Ifma51<Avx512>> {
    Avx512::detect().map(Ifma51)
}

/// The field on four IFMA lanes, which are also a `Quad`, if the CPU has them.
#[cfg(kernel = "avx512")]
#[inline]
pub fn ifma_four() -> Option<Ifma51<Half>> {
    Avx512::detect().map(|token| Ifma51(Half(token)))
}

/// Whether the CPU has AVX-512 in which an addition takes two cycles. Only speed depends on this.
#[inline]
pub fn has_long_latency() -> bool {
    // The project's checks turn the answer round, to run both tunings on one CPU.
    #[cfg(kernel = "avx512")]
    return Avx512::detect().is_some_and(|cpu| is_zen_5(cpu) != cfg!(saltflat_test_other_tuning));
    #[cfg(not(kernel = "avx512"))]
    false
}

/// Evaluates `|backend| body` with `ifma_eight` or `ifma_four`, or without it, `otherwise`.
#[cfg(kernel = "avx512")]
#[doc(hidden)]
#[macro_export]
macro_rules! with_ifma {
    ($lanes:ident if $wanted:expr, |$backend:ident| $body:expr, $otherwise:expr) => {
        match $crate::internal::$lanes() {
            Some($backend) if $wanted => $body,
            _ => $otherwise,
        }
    };
}

/// Evaluates `otherwise`: this build has no IFMA.
#[cfg(not(kernel = "avx512"))]
#[doc(hidden)]
#[macro_export]
macro_rules! with_ifma {
    ($lanes:ident if $wanted:expr, |$backend:ident| $body:expr, $otherwise:expr) => {{
        let _ = $wanted;
        $otherwise
    }};
}

/// Evaluates `|quad| body` with IFMA or [`tuned_quad`], or without them, `otherwise`.
#[cfg(any(kernel = "avx2", kernel = "simd128"))]
#[doc(hidden)]
#[macro_export]
macro_rules! with_quad {
    (|$quad:ident| $body:expr, $otherwise:expr) => {
        $crate::with_ifma!(
            ifma_four if true,
            |$quad| $body,
            if let Some($quad) = $crate::internal::tuned_quad() { $body } else { $otherwise }
        )
    };
}

/// Evaluates `otherwise`: this build has no such lanes.
#[cfg(not(any(kernel = "avx2", kernel = "simd128")))]
#[doc(hidden)]
#[macro_export]
macro_rules! with_quad {
    (|$quad:ident| $body:expr, $otherwise:expr) => {
        $otherwise
    };
}

/// Evaluates `|backend| body` with the fastest backend that has one lane.
#[doc(hidden)]
#[macro_export]
macro_rules! with_serial {
    (|$backend:ident| $body:expr) => {
        if let Some($backend) = $crate::internal::tuned_serial() {
            $body
        } else {
            let $backend = $crate::internal::Portable::default();
            $body
        }
    };
}

/// Evaluates `|backend| body` with the backend that does most work at once. It may have one lane,
/// and has more than four only if there is work for `jobs` of them.
#[doc(hidden)]
#[macro_export]
macro_rules! with_lanes {
    ($jobs:expr, |$backend:ident| $body:expr) => {
        $crate::with_ifma!(
            ifma_eight if $jobs > 4,
            |$backend| $body,
            $crate::with_ifma!(
                ifma_four if true,
                |$backend| $body,
                if let Some($backend) = $crate::internal::tuned_lanes() {
                    $body
                } else {
                    let $backend = $crate::internal::Portable::default();
                    $body
                }
            )
        )
    };
}

/// Runs `|backend| body` with each backend that dispatch could choose on this CPU, for tests.
#[doc(hidden)]
#[macro_export]
macro_rules! with_each_backend {
    (|$backend:ident| $body:expr) => {{
        $crate::with_ifma!(ifma_eight if true, |$backend| $body, ());
        $crate::with_ifma!(ifma_four if true, |$backend| $body, ());
        if let Some($backend) = $crate::internal::tuned_lanes() {
            $body
        }
        if let Some($backend) = $crate::internal::tuned_serial() {
            $body
        }
        let $backend = $crate::internal::Portable::default();
        $body
    }};
}

/// The name of the arithmetic in use, through [`Display`](fmt::Display).
///
/// ```
/// # use saltflat_field25519 as saltflat;
/// println!("saltflat runs on {}", saltflat::backend());
/// ```
///
/// | Name | Meaning |
/// | --- | --- |
/// | `u32`, `u64` | Portable code with 32-bit or 64-bit limbs |
/// | `umaal` | 32-bit limbs on the UMAAL instruction of ARMv7-A and Cortex-M4, M7 and M33 |
/// | `avx2` | Four AVX2 lanes, and `u64` for serial work |
/// | `avx2+adx` | The same, with MULX and ADX for serial work |
/// | `avx2+adx+avx512` | The same, with four or eight AVX-512 IFMA lanes in place of AVX2's |
/// | `a64+neon` | AArch64's integer multiplier, with NEON for table scans and boxes |
/// | `neon+a64` | The same, and two NEON lanes, on cores whose integer multiplier is slow |
/// | `neon` | NEON throughout, when forced on AArch64 |
/// | `neon+umaal` | Two NEON lanes on ARMv7, and `umaal` for serial work |
/// | `simd128` | Two WebAssembly SIMD lanes, and `u32` for serial work |
///
/// Later releases may add names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BackendName(&'static str);

impl fmt::Display for BackendName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// Names the arithmetic that this build uses on this CPU.
pub fn backend() -> BackendName {
    BackendName(match (tuned_lanes(), tuned_serial()) {
        (Some(_), _) if cfg!(kernel = "a64") => "neon+a64",
        (None, _) if cfg!(kernel = "a64") => "a64+neon",
        (Some(_), _) if cfg!(kernel = "neon") => "neon",
        (Some(_), _) if cfg!(kernel = "neon_v7") => "neon+umaal",
        _ if cfg!(kernel = "simd128") => "simd128",
        (Some(_), Some(_)) if ifma_lanes().is_some() => "avx2+adx+avx512",
        (Some(_), Some(_)) => "avx2+adx",
        (Some(_), None) => "avx2",
        (None, _) if cfg!(kernel = "umaal") => "umaal",
        (None, _) if cfg!(word32) => "u32",
        (None, _) => "u64",
    })
}
