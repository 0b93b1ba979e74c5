//! Seventeen blocks at a time: one on the integer unit, which would idle, and sixteen in lanes.
//!
//! A box's stream starts with its Poly1305 key. Without the extra block, a message that just fills
//! some groups would take another for its last 32 bytes.

use core::{hint::black_box, slice};

use saltflat_base::internal::{Avx512, Cpu, outline, unroll, wipe};

use super::Portable;
use crate::rounds::{Block, State, Words, input, step};

type Group = [<Avx512 as Words>::Vector; 16];

/// One block beside a group.
#[derive(Clone, Copy)]
pub struct PlusOne(pub Avx512);

impl PlusOne {
    /// The bytes that it makes at once.
    pub const BYTES: usize = 17 * 64;

    /// The kernel, if so many bytes of stream end in the first block of a later group or half group.
    #[inline]
    pub fn for_length(length: usize) -> Option<Self> {
        (length > 1024 && (length - 1) % 512 < 64).then(|| Cpu::get().avx512)?.map(Self)
    }

    /// XORs the stream from block `number` on into `data`.
    pub fn xor(self, state: &State, rounds: u32, number: u64, data: &mut [u8; Self::BYTES]) {
        let (w, (first, others)) = (self.0, data.as_chunks_mut().0.split_at_mut(1));
        outline!(w, w.xor_into(&self.group(state, rounds, number, &mut first[0]), others));
    }

    /// XORs block `number` into `first`, and returns the words of the next sixteen.
    #[inline(always)]
    pub fn group(self, state: &State, rounds: u32, number: u64, first: &mut Block) -> Group {
        let w = self.0;
        let inputs = (input(Portable, state, number), input(w, state, number + 1));
        let (mut one, mut x) = inputs;
        for _ in 0..rounds / 2 {
            unroll!(number in [0, 1, 2, 3, 4, 5, 6, 7] {
                step(Portable, &mut one, number);
                step(w, &mut x, number);
            });
        }
        let mut words = [0; 16];
        unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            (words[i], x[i]) = (Portable.add(one[i], inputs.0[i]), w.add(x[i], inputs.1[i]));
        });
        // Seeing through this, the compiler would put the block together byte by byte.
        Portable.xor_into(black_box(&words), slice::from_mut(first));
        wipe(&mut words);
        x
    }
}
