//! The limb layouts and the instruction sets under them. Arithmetic only: no algorithm lives here.

/// Writes one-line trait methods on a token. After `unsafe:`, the bodies may call the intrinsics
/// that the token vouches for.
#[allow(unused_macros, reason = "the plain u64 build has no lanes")]
macro_rules! lane_operations {
    (unsafe: $(fn $name:ident($($argument:ident: $Type:ty),*) -> $Output:ty = $body:expr;)+) => {
        $(
            #[inline(always)]
            #[allow(unused_unsafe)]
            fn $name(self, $($argument: $Type),*) -> $Output {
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

#[cfg(kernel = "avx2")]
pub mod adx;
#[cfg(kernel = "avx2")]
pub mod avx2;
#[cfg(any(test, all(word32, not(kernel = "umaal")), kernel = "avx2"))]
pub mod radix25;
#[cfg(any(test, not(word32)))]
pub mod radix51;
#[cfg(any(test, all(word32, not(kernel = "umaal"))))]
pub mod scalar32;
#[cfg(kernel = "umaal")]
pub mod umaal;
