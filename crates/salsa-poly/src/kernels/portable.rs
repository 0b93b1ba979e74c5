//! One block at a time, in plain integers.

use crate::rounds::{Block, Words};

/// Runs anywhere.
#[derive(Clone, Copy)]
pub struct Portable;

impl saltflat_base::internal::Token for Portable {}

impl Words for Portable {
    const BLOCKS: usize = 1;
    type Vector = u32;

    #[inline(always)]
    fn splat(self, word: u32) -> u32 {
        word
    }

    #[inline(always)]
    fn lanes(self, word: impl Fn(u32) -> u32) -> u32 {
        word(0)
    }

    #[inline(always)]
    fn add(self, a: u32, b: u32) -> u32 {
        a.wrapping_add(b)
    }

    #[inline(always)]
    fn xor_rotated(self, a: u32, b: u32, count: u32) -> u32 {
        a ^ b.rotate_left(count)
    }

    #[inline(always)]
    fn xor_into(self, words: &[u32; 16], blocks: &mut [Block]) {
        for (bytes, word) in blocks.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(words) {
            *bytes = (u32::from_le_bytes(*bytes) ^ word).to_le_bytes();
        }
    }
}
