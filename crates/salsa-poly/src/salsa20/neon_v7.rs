//! Three blocks at a time on ARMv7. Stable Rust has no intrinsics there, so this kernel is in C, and
//! runs no other cipher: see neon_v7.c.

use saltflat_base::internal::NeonV7;

use super::rounds::Salsa;
use crate::keystream::{Block, Kernel, Keystream, State};

unsafe extern "C" {
    fn saltflat_neon_salsa20(
        state: &State,
        rounds: u32,
        first: u64,
        groups: *mut [Block; 3],
        count: usize,
    );
}

impl Kernel<Salsa, 3> for NeonV7 {
    fn xor_groups(self, stream: &Keystream<Salsa>, first: u64, groups: &mut [[Block; 3]]) {
        let (state, Salsa(rounds)) = (&stream.state, stream.rounds);
        // SAFETY: `self` exists, so the CPU has NEON. The pointer is to that many groups.
        unsafe { saltflat_neon_salsa20(state, rounds, first, groups.as_mut_ptr(), groups.len()) };
    }
}
