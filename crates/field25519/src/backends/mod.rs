//! The limb layouts and the instruction sets under them. Arithmetic only: no algorithm lives here.

/// Writes one-line trait methods on a token. After `unsafe:`, the bodies may call the intrinsics
/// that the token vouches for, and after `unsafe NAME:` they also have the token by that name.
#[doc(hidden)]
#[macro_export]
macro_rules! lane_operations {
    (unsafe: $($methods:tt)+) => {
        $crate::lane_operations!(unsafe _token: $($methods)+);
    };
    (unsafe $token:ident: $(fn $name:ident($($argument:ident: $Type:ty),*) -> $Output:ty = $body:expr;)+) => {
        $(
            #[inline(always)]
            #[allow(unused_unsafe, unused_variables)]
            fn $name(self, $($argument: $Type),*) -> $Output {
                let $token = self;
                // SAFETY: `self` exists, so the CPU has these instructions; none touches memory.
                unsafe { $body }
            }
        )+
    };
    ($(fn $name:ident($($argument:ident: $Type:ty),*) -> $Output:ty = $body:expr;)+) => {
        $(
            #[inline(always)]
            fn $name(self, $($argument: $Type),*) -> $Output {
                $body
            }
        )+
    };
}

/// Evaluates a condition on first use and remembers it.
#[cfg(any(kernel = "avx512", kernel = "neon", kernel = "neon_v7"))]
macro_rules! cached {
    ($condition:expr) => {{
        use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
        static ANSWER: AtomicU8 = AtomicU8::new(0);
        if ANSWER.load(Relaxed) == 0 {
            // The first answer stands, even if another thread has asked another kind of core.
            let _ = ANSWER.compare_exchange(0, 1 + u8::from($condition), Relaxed, Relaxed);
        }
        ANSWER.load(Relaxed) == 2
    }};
}

#[cfg(kernel = "a64")]
pub mod a64;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", target_pointer_width = "64"))]
pub mod adx;
#[cfg(any(kernel = "neon", kernel = "neon_v7"))]
pub mod arm_cpu;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub mod avx2;
#[cfg(kernel = "avx2")]
mod avx2_quad;
#[cfg(kernel = "avx512")]
#[clippy::msrv = "1.89"]
pub mod avx512;
#[cfg(kernel = "avx512")]
#[clippy::msrv = "1.89"]
pub mod avx512_half;
pub mod ifma;
pub mod ifma51;
pub mod karatsuba;
#[cfg(kernel = "neon")]
pub mod neon;
#[cfg(kernel = "neon_v7")]
pub mod neon_v7;
pub mod radix25;
pub mod radix51;
pub mod scalar32;
#[cfg(kernel = "simd128")]
pub mod simd128;
#[cfg(kernel = "simd128")]
mod simd128_quad;
#[cfg(kernel = "umaal")]
pub mod umaal;
