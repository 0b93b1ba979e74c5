//! The instruction sets under Salsa20's rounds. Which of them may run is the field crate's choice.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod diagonals;
#[cfg(kernel = "neon")]
mod neon;
#[cfg(kernel = "neon_v7")]
mod neon_v7;
saltflat_base::if_avx512! {
    #[clippy::msrv = "1.89"]
    mod avx512;
    #[clippy::msrv = "1.89"]
    mod avx512_double;
    mod plus_one;
    pub use avx512::{widen, xor_some};
    pub use avx512_double::Double;
    pub use plus_one::PlusOne;
}
mod portable;
#[cfg(kernel = "simd128")]
mod simd128;

pub use portable::Portable;

use crate::rounds::{Block, State, Words, permute, xor_blocks};

/// A way to make several blocks at once: any [`Words`], or a kernel that is not written in Rust.
pub trait Kernel: Copy {
    /// How many.
    const BLOCKS: usize;
    /// See [`xor_blocks`].
    fn xor_blocks(self, state: &State, rounds: u32, first: u64, blocks: &mut [Block]);
    /// See [`Words::outline`].
    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }
}

impl<W: Words> Kernel for W {
    const BLOCKS: usize = W::BLOCKS;

    #[inline(always)]
    fn xor_blocks(self, state: &State, rounds: u32, first: u64, blocks: &mut [Block]) {
        xor_blocks(self, state, rounds, first, blocks);
    }

    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        Words::outline(self, f)
    }
}

/// The most blocks that any kernel of this target makes at once.
pub const MAX_BLOCKS: usize = if cfg!(target_arch = "x86_64") {
    17
} else if cfg!(kernel = "simd128") {
    4
} else if cfg!(kernel = "neon_v7") {
    3
} else {
    1
};

/// A kernel with several lanes, if the CPU runs one.
#[inline]
pub fn tuned() -> Option<impl Kernel> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return saltflat_field25519::internal::Avx2::detect();
    #[cfg(kernel = "neon")]
    return Some(neon::BothUnits);
    #[cfg(kernel = "neon_v7")]
    return saltflat_field25519::internal::NeonV7::detect();
    #[cfg(kernel = "simd128")]
    return Some(saltflat_field25519::internal::Simd128);
    #[cfg(not(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        kernel = "neon",
        kernel = "neon_v7",
        kernel = "simd128"
    )))]
    None::<Portable>
}

/// A kernel that makes two blocks sooner than [`tuned`] makes its own, if the CPU runs one.
#[inline]
pub fn pair() -> Option<impl Kernel> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return saltflat_field25519::internal::Avx2::detect().map(diagonals::Diagonals);
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    None::<Portable>
}

/// A kernel with more lanes than [`tuned`], if the CPU runs one.
#[inline]
pub fn widest() -> Option<impl Kernel> {
    saltflat_base::if_avx512! {
        let kernel = saltflat_field25519::internal::Avx512::detect();
    }
    saltflat_base::unless_avx512! {
        let kernel = None::<Portable>;
    }
    kernel
}

/// Where a single block's rounds run.
#[derive(Clone, Copy)]
pub enum OneBlock {
    Integers,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Vectors(diagonals::Diagonals),
}

impl OneBlock {
    /// Twenty rounds.
    #[inline(always)]
    pub fn permute(self, state: &mut State) {
        match self {
            Self::Integers => permute(Portable, state, 20),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Vectors(kernel) => kernel.permute(state),
        }
    }
}

/// Runs `f` with the kernel's instructions enabled, so that the block can stay in registers.
#[inline(always)]
pub fn with_one_block<R>(f: impl FnOnce(OneBlock) -> R) -> R {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    {
        use saltflat_field25519::internal::{Avx2, has_long_latency, outline};
        // Vectors beat the integer unit only if they can rotate, and in one cycle.
        if let Some((w, avx2)) = widest().filter(|_| !has_long_latency()).zip(Avx2::detect()) {
            return outline!(w, f(OneBlock::Vectors(diagonals::Diagonals(avx2))));
        }
    }
    f(OneBlock::Integers)
}
