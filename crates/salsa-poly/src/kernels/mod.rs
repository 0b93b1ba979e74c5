//! The instruction sets under Salsa20's rounds. Which of them may run is the field crate's choice.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
mod portable;

pub use portable::Portable;

use crate::rounds::Words;

/// The most blocks that any kernel of this target makes at once.
pub const MAX_BLOCKS: usize = if cfg!(target_arch = "x86_64") { 8 } else { 1 };

/// A kernel with several lanes, if the CPU runs one.
#[inline]
pub fn tuned() -> Option<impl Words> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return saltflat_field25519::internal::Avx2::detect();
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    None::<Portable>
}
