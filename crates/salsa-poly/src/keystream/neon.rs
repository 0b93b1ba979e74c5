//! Four blocks at a time.

use core::arch::aarch64::*;

use saltflat_base::internal::{Neon, lane_operations, unroll};

use super::{
    rounds::{Arx, Block},
    words::{Words, byte_rotation},
};

type V = uint32x4_t;

impl Arx for Neon {
    type Vector = V;

    lane_operations! {
        unsafe:
        fn add(a: V, b: V) -> V = vaddq_u32(a, b);
        fn xor_rotated<BITS>(a: V, b: V) -> V = veorq_u32(a, rotate::<BITS>(b));
        fn rotated_xor<BITS>(a: V, b: V) -> V = rotate::<BITS>(veorq_u32(a, b));
    }
}

/// Rotates each word left. By whole bytes that is one shuffle.
#[inline(always)]
pub fn rotate<const BITS: i32>(a: V) -> V {
    // SAFETY: the target has NEON, and the order has the 16 bytes that are loaded.
    unsafe {
        if BITS % 8 == 0 {
            let order = vld1q_u8(const { byte_rotation::<16>(BITS) }.as_ptr());
            return vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), order));
        }
        // A negative count shifts to the right.
        vsliq_n_u32::<BITS>(vshlq_u32(a, vdupq_n_s32(BITS - 32)), a)
    }
}

impl Words<4> for Neon {
    lane_operations! {
        unsafe:
        fn splat(word: u32) -> V = vdupq_n_u32(word);
        fn lanes(word: impl Fn(u32) -> u32) -> V =
            core::mem::transmute::<[u32; 4], V>([0, 1, 2, 3].map(word));
    }

    #[inline(always)]
    fn xor_into(self, x: &[V; 16], blocks: &mut [Block; 4]) {
        unroll!(quarter in [0, 1, 2, 3] {
            let [a, b, c, d] = [0, 1, 2, 3].map(|i| x[4 * quarter + i]);
            // SAFETY: the target has NEON. Each pointer is to 16 bytes of a block, and the loads and
            // stores need no alignment.
            unsafe {
                let (ac, bd) = (vzipq_u32(a, c), vzipq_u32(b, d));
                let (low, high) = (vzipq_u32(ac.0, bd.0), vzipq_u32(ac.1, bd.1));
                for (block, stream) in blocks.iter_mut().zip([low.0, low.1, high.0, high.1]) {
                    let bytes = block[16 * quarter..][..16].as_mut_ptr();
                    vst1q_u8(bytes, veorq_u8(vld1q_u8(bytes), vreinterpretq_u8_u32(stream)));
                }
            }
        });
    }
}
