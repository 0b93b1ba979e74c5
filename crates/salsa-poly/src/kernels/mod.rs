//! The instruction sets under Salsa20's rounds. Which of them may run is the field crate's choice.

#[cfg(kernel = "avx2")]
mod avx2;
#[cfg(kernel = "avx512")]
#[clippy::msrv = "1.89"]
mod avx512;
#[cfg(kernel = "avx512")]
#[clippy::msrv = "1.89"]
mod avx512_double;
#[cfg(kernel = "avx2")]
mod diagonals;
#[cfg(kernel = "neon")]
mod neon;
#[cfg(kernel = "neon_v7")]
mod neon_v7;
#[cfg(kernel = "avx512")]
mod plus_one;
#[cfg(kernel = "avx512")]
pub use {
    avx512::{widen, xor_some},
    avx512_double::Double,
    plus_one::PlusOne,
};
mod portable;
#[cfg(kernel = "simd128")]
mod simd128;

pub use portable::Portable;

use crate::rounds::{Block, State, Words, permute, xor_blocks};

/// A way to make several blocks at once: any [`Words`], or a kernel that is not written in Rust.
pub trait Kernel: saltflat_base::internal::Token {
    /// How many.
    const BLOCKS: usize;
    /// See [`xor_blocks`].
    fn xor_blocks(self, state: &State, rounds: u32, first: u64, blocks: &mut [Block]);
}

impl<W: Words> Kernel for W {
    const BLOCKS: usize = W::BLOCKS;

    #[inline(always)]
    fn xor_blocks(self, state: &State, rounds: u32, first: u64, blocks: &mut [Block]) {
        xor_blocks(self, state, rounds, first, blocks);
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
    #[cfg(kernel = "avx2")]
    return saltflat_base::internal::Cpu::get().avx2;
    #[cfg(kernel = "neon")]
    return Some(neon::BothUnits);
    #[cfg(kernel = "neon_v7")]
    return saltflat_base::internal::Cpu::get().neon_v7;
    #[cfg(kernel = "simd128")]
    return Some(saltflat_base::internal::Simd128);
    #[cfg(not(any(kernel = "avx2", kernel = "neon", kernel = "neon_v7", kernel = "simd128")))]
    None::<Portable>
}

/// A kernel that makes two blocks sooner than [`tuned`] makes its own, if the CPU runs one.
#[inline]
pub fn pair() -> Option<impl Kernel> {
    #[cfg(kernel = "avx2")]
    return saltflat_base::internal::Cpu::get().avx2.map(diagonals::Diagonals);
    #[cfg(not(kernel = "avx2"))]
    None::<Portable>
}

/// A kernel with more lanes than [`tuned`], if the CPU runs one.
#[inline]
pub fn widest() -> Option<impl Kernel> {
    #[cfg(kernel = "avx512")]
    return saltflat_base::internal::Cpu::get().avx512;
    #[cfg(not(kernel = "avx512"))]
    None::<Portable>
}

/// Where a single block's rounds run.
#[derive(Clone, Copy)]
pub enum OneBlock {
    Integers,
    #[cfg(kernel = "avx2")]
    Vectors(diagonals::Diagonals),
}

impl OneBlock {
    /// Twenty rounds.
    #[inline(always)]
    pub fn permute(self, state: &mut State) {
        match self {
            Self::Integers => permute(Portable, state, 20),
            #[cfg(kernel = "avx2")]
            Self::Vectors(kernel) => kernel.permute(state),
        }
    }
}

/// Runs `f` with the kernel's instructions enabled, so that the block can stay in registers.
#[inline(always)]
pub fn with_one_block<R>(f: impl FnOnce(OneBlock) -> R) -> R {
    // Vectors beat the integer unit only if they can rotate, and in one cycle.
    #[cfg(kernel = "avx512")]
    if let saltflat_base::internal::Cpu { avx512: Some(w), slow_vector_add: false, .. } =
        saltflat_base::internal::Cpu::get()
    {
        return saltflat_base::outline!(w, f(OneBlock::Vectors(diagonals::Diagonals(w.avx2()))));
    }
    f(OneBlock::Integers)
}
