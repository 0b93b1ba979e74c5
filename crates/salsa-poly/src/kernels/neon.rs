//! Five blocks at a time on AArch64: four in NEON, and one on the integer unit, which would
//! otherwise idle (the NEON paper, section 3).

use core::arch::aarch64::*;

use saltflat_field25519::internal::{Neon, lane_operations, unroll};

use super::Portable;
use crate::rounds::{Block, Words};

type V = (uint32x4_t, u32);

impl Words for Neon {
    const BLOCKS: usize = 5;
    type Vector = V;

    #[inline(never)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    lane_operations! {
        unsafe:
        fn splat(word: u32) -> V = (vdupq_n_u32(word), word);
        fn lanes(word: impl Fn(u32) -> u32) -> V =
            (core::mem::transmute::<[u32; 4], uint32x4_t>([0, 1, 2, 3].map(&word)), word(4));
        fn add(a: V, b: V) -> V = (vaddq_u32(a.0, b.0), a.1.wrapping_add(b.1));
        fn xor_rotated(a: V, b: V, count: u32) -> V = {
            let rotated = match count {
                7 => vsriq_n_u32::<25>(vshlq_n_u32::<7>(b.0), b.0),
                9 => vsriq_n_u32::<23>(vshlq_n_u32::<9>(b.0), b.0),
                13 => vsriq_n_u32::<19>(vshlq_n_u32::<13>(b.0), b.0),
                18 => vsriq_n_u32::<14>(vshlq_n_u32::<18>(b.0), b.0),
                _ => unreachable!("Salsa20 has no other rotation"),
            };
            (veorq_u32(a.0, rotated), a.1 ^ b.1.rotate_left(count))
        };
    }

    #[inline(always)]
    fn xor_into(self, x: &[V; 16], blocks: &mut [Block]) {
        unroll!(quarter in [0, 1, 2, 3] {
            let [a, b, c, d] = [0, 1, 2, 3].map(|i| x[4 * quarter + i].0);
            // SAFETY: the target has NEON. Each pointer is to 16 bytes of a block, and the loads and
            // stores need no alignment.
            unsafe {
                let (ac, bd) = (vzipq_u32(a, c), vzipq_u32(b, d));
                let (low, high) = (vzipq_u32(ac.0, bd.0), vzipq_u32(ac.1, bd.1));
                for (block, stream) in blocks[..4].iter_mut().zip([low.0, low.1, high.0, high.1]) {
                    let bytes = block[16 * quarter..][..16].as_mut_ptr();
                    vst1q_u8(bytes, veorq_u8(vld1q_u8(bytes), vreinterpretq_u8_u32(stream)));
                }
            }
        });
        Portable.xor_into(&x.map(|word| word.1), &mut blocks[4..5]);
    }
}
