//! Four blocks at a time.

use core::arch::wasm32::*;

use saltflat_base::internal::{Simd128, lane_operations};

use super::{
    rounds::{Arx, Block},
    words::{Words, byte_rotation},
};

impl Arx for Simd128 {
    type Vector = v128;

    lane_operations! {
        fn add(a: v128, b: v128) -> v128 = u32x4_add(a, b);
        fn xor_rotated<BITS>(a: v128, b: v128) -> v128 = v128_xor(a, rotate::<BITS>(b));
        fn rotated_xor<BITS>(a: v128, b: v128) -> v128 = rotate::<BITS>(v128_xor(a, b));
    }
}

/// Rotates each word left. By whole bytes that is one shuffle.
#[inline(always)]
fn rotate<const BITS: i32>(a: v128) -> v128 {
    if BITS % 8 == 0 {
        // SAFETY: both are 16 bytes, for which any bits are valid.
        let order =
            unsafe { core::mem::transmute::<[u8; 16], v128>(const { byte_rotation(BITS) }) };
        return u8x16_swizzle(a, order);
    }
    v128_or(u32x4_shl(a, BITS as u32), u32x4_shr(a, 32 - BITS as u32))
}

impl Words<4> for Simd128 {
    lane_operations! {
        fn splat(word: u32) -> v128 = u32x4_splat(word);
        fn lanes(word: impl Fn(u32) -> u32) -> v128 = u32x4(word(0), word(1), word(2), word(3));
    }

    #[inline(always)]
    fn xor_into(self, words: &[v128; 16], blocks: &mut [Block; 4]) {
        for (quarter, words) in words.as_chunks().0.iter().enumerate() {
            for (block, stream) in blocks.iter_mut().zip(transpose(*words)) {
                let bytes = block[16 * quarter..][..16].as_mut_ptr().cast::<v128>();
                // SAFETY: the pointer is to 16 bytes of a block, and these need no alignment.
                unsafe { v128_store(bytes, v128_xor(v128_load(bytes), stream)) };
            }
        }
    }
}

#[inline(always)]
fn transpose([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let (ab_low, ab_high) = (u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<2, 6, 3, 7>(a, b));
    let (cd_low, cd_high) = (u32x4_shuffle::<0, 4, 1, 5>(c, d), u32x4_shuffle::<2, 6, 3, 7>(c, d));
    [
        u64x2_shuffle::<0, 2>(ab_low, cd_low),
        u64x2_shuffle::<1, 3>(ab_low, cd_low),
        u64x2_shuffle::<0, 2>(ab_high, cd_high),
        u64x2_shuffle::<1, 3>(ab_high, cd_high),
    ]
}
