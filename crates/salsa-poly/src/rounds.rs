//! Salsa20's rounds, once, over a vector that holds the same word of several blocks.

use saltflat_base::internal::{Token, outline, unroll};

/// The sixteen input words of a block.
pub type State = [u32; 16];
/// The bytes of one block.
pub type Block = [u8; 64];

/// Lanes of 32-bit words. A value of this type proves that the CPU has the instructions.
pub trait Words: Token {
    /// The number of lanes, and so of blocks made at once.
    const BLOCKS: usize;
    /// One word in each lane.
    type Vector: Copy;

    /// `word` in every lane.
    fn splat(self, word: u32) -> Self::Vector;
    /// Fills lane i from `word(i)`.
    fn lanes(self, word: impl Fn(u32) -> u32) -> Self::Vector;
    /// The sum modulo 2^32.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a ⊕ (b rotated left by `count`, which is a constant once inlined).
    fn xor_rotated(self, a: Self::Vector, b: Self::Vector, count: u32) -> Self::Vector;
    /// XORs lane i of the sixteen words, little-endian, into block i of `BLOCKS`.
    fn xor_into(self, words: &[Self::Vector; 16], blocks: &mut [Block]);
}

/// The permutation: `rounds` rounds, an even number, on columns and rows in turn.
#[inline(always)]
pub fn permute<W: Words>(w: W, x: &mut [W::Vector; 16], rounds: u32) {
    for _ in 0..rounds / 2 {
        unroll!(number in [0, 1, 2, 3, 4, 5, 6, 7] {
            step(w, x, number);
        });
    }
}

/// One of the eight steps of two rounds. It takes four quarter-rounds side by side, so that
/// neighbours are independent.
#[inline(always)]
pub fn step<W: Words>(w: W, x: &mut [W::Vector; 16], number: usize) {
    unroll!(quarter in [0, 1, 2, 3] {
        update(w, x, number, quarter);
    });
}

/// One quarter-round's part in a step.
#[inline(always)]
pub fn update<W: Words>(w: W, x: &mut [W::Vector; 16], step: usize, quarter: usize) {
    let [to, a, b] = positions(step, quarter);
    x[to] = w.xor_rotated(x[to], w.add(x[a], x[b]), ROTATIONS[step % 4]);
}

/// How far each step of a round rotates.
pub const ROTATIONS: [u32; 4] = [7, 9, 13, 18];

/// The word that a step changes in one of the quarter-rounds, and the two that it adds for that.
#[inline(always)]
pub const fn positions(step: usize, quarter: usize) -> [usize; 3] {
    const COLUMNS: [[usize; 4]; 4] = [[0, 4, 8, 12], [5, 9, 13, 1], [10, 14, 2, 6], [15, 3, 7, 11]];
    const ROWS: [[usize; 4]; 4] = [[0, 1, 2, 3], [5, 6, 7, 4], [10, 11, 8, 9], [15, 12, 13, 14]];
    let words = if step < 4 { COLUMNS[quarter] } else { ROWS[quarter] };
    [words[(step + 1) % 4], words[step % 4], words[(step + 3) % 4]]
}

/// The input of the blocks from number `first` on, one in each lane.
#[inline(always)]
pub fn input<W: Words>(w: W, state: &State, first: u64) -> [W::Vector; 16] {
    let mut input = [w.splat(0); 16];
    for i in 0..16 {
        input[i] = w.splat(state[i]);
    }
    let (low, high) = (first as u32, (first >> 32) as u32);
    input[8] = w.lanes(|lane| low.wrapping_add(lane));
    // Adding a small number carries just when it clears the top bit.
    input[9] = w.lanes(|lane| high.wrapping_add((low & !low.wrapping_add(lane)) >> 31));
    input
}

/// XORs the key stream into `blocks`, a multiple of `W::BLOCKS`, from block number `first` on.
#[inline(always)]
pub fn xor_blocks<W: Words>(w: W, state: &State, rounds: u32, first: u64, blocks: &mut [Block]) {
    outline!(w, {
        let mut counter = first;
        for group in blocks.chunks_exact_mut(W::BLOCKS) {
            let input = input(w, state, counter);
            counter = counter.wrapping_add(W::BLOCKS as u64);

            let mut x = input;
            // With two rounds unrolled, what does not depend on the counter is computed only once.
            let unrolled = if W::BLOCKS >= 16 { 2 } else { 0 };
            permute(w, &mut x, unrolled);
            // AVX2 is short of registers, and spills less if the loop is known to run.
            let least = if W::BLOCKS == 8 { 2 } else { 0 };
            permute(w, &mut x, (rounds - unrolled).max(least));
            for i in 0..16 {
                x[i] = w.add(x[i], input[i]);
            }
            w.xor_into(&x, group);
        }
    });
}
