//! Three blocks at a time on ARMv7. Stable Rust has no intrinsics there: see neon_v7.c.

use saltflat_base::internal::NeonV7;

use super::Kernel;
use crate::rounds::{Block, State};

unsafe extern "C" {
    fn saltflat_neon_salsa20(state: &State, rounds: u32, first: u64, at: *mut Block, groups: usize);
}

impl Kernel for NeonV7 {
    const BLOCKS: usize = 3;

    fn xor_blocks(self, state: &State, rounds: u32, first: u64, blocks: &mut [Block]) {
        let groups = blocks.len() / Self::BLOCKS;
        // SAFETY: `self` exists, so the CPU has NEON. `blocks` holds that many groups of three.
        unsafe { saltflat_neon_salsa20(state, rounds, first, blocks.as_mut_ptr(), groups) };
    }
}
