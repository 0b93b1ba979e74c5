//! One block at a time, in plain integers.

use saltflat_base::internal::{Token, lane_operations};

use super::{
    rounds::{Arx, Block},
    words::Words,
};

/// Runs anywhere.
#[derive(Clone, Copy)]
pub struct Portable;

impl Token for Portable {}

impl Arx for Portable {
    type Vector = u32;

    lane_operations! {
        fn add(a: u32, b: u32) -> u32 = a.wrapping_add(b);
        fn xor_rotated<BITS>(a: u32, b: u32) -> u32 = a ^ b.rotate_left(BITS as u32);
        fn rotated_xor<BITS>(a: u32, b: u32) -> u32 = (a ^ b).rotate_left(BITS as u32);
    }
}

impl Words<1> for Portable {
    lane_operations! {
        fn splat(word: u32) -> u32 = word;
        fn lanes(word: impl Fn(u32) -> u32) -> u32 = word(0);
    }

    #[inline(always)]
    fn xor_into(self, words: &[u32; 16], [block]: &mut [Block; 1]) {
        for (bytes, word) in block.as_chunks_mut().0.iter_mut().zip(words) {
            *bytes = (u32::from_le_bytes(*bytes) ^ word).to_le_bytes();
        }
    }
}
