//! A block in each lane: sixteen vectors, of which each holds the same word of all the blocks.

use saltflat_base::internal::{outline, unroll};

use super::{
    kernel::Kernel,
    rounds::{Arx, Block, Keystream, Rounds},
};

/// Vectors of `BLOCKS` words. An instruction set that supplies this is a [`Kernel`].
pub trait Words<const BLOCKS: usize>: Arx {
    /// `word` in every lane.
    fn splat(self, word: u32) -> Self::Vector;
    /// Fills lane i from `word(i)`.
    fn lanes(self, word: impl Fn(u32) -> u32) -> Self::Vector;
    /// XORs lane i of the sixteen words, little-endian, into block i.
    fn xor_into(self, words: &[Self::Vector; 16], blocks: &mut [Block; BLOCKS]);
}

impl<R: Rounds, const BLOCKS: usize, W: Words<BLOCKS>> Kernel<R, BLOCKS> for W {
    #[inline(always)]
    fn xor_groups(self, stream: &Keystream<R>, first: u64, groups: &mut [[Block; BLOCKS]]) {
        outline!(self, {
            let mut number = first;
            for blocks in groups {
                let input = input(self, stream, number);
                number = number.wrapping_add(BLOCKS as u64);

                let mut x = input;
                // Only the block number differs between groups. With two rounds taken out of the
                // loop, the compiler computes the rest of them once, if it has 32 registers.
                let apart = if BLOCKS >= 16 { 2 } else { 0 };
                permute::<R, W>(self, &mut x, apart);
                // With 16 registers it spills less if it knows that the loop runs.
                let least = if BLOCKS == 8 { 2 } else { 0 };
                permute::<R, W>(self, &mut x, (stream.rounds.count() - apart).max(least));
                self.xor_into(&feed_forward(self, x, &input), blocks);
            }
        });
    }
}

/// The input of the blocks from number `first` on.
#[inline(always)]
pub fn input<R: Rounds, const BLOCKS: usize, W: Words<BLOCKS>>(
    w: W,
    stream: &Keystream<R>,
    first: u64,
) -> [W::Vector; 16] {
    let mut input = [w.splat(0); 16];
    for (vector, &word) in input.iter_mut().zip(&stream.state) {
        *vector = w.splat(word);
    }
    let (low, high) = (first as u32, (first >> 32) as u32);
    input[R::COUNTER] = w.lanes(|lane| low.wrapping_add(lane));
    if let Some(position) = R::COUNTER_HIGH {
        // Adding a small number carries out of a word just when the word's top bit goes from 1 to 0.
        let carry = |lane| (low & !low.wrapping_add(lane)) >> 31;
        input[position] = w.lanes(|lane| high.wrapping_add(carry(lane)));
    }
    input
}

/// Runs an even number of rounds.
#[inline(always)]
pub fn permute<R: Rounds, A: Arx>(a: A, x: &mut [A::Vector; 16], rounds: u32) {
    for _ in 0..rounds / 2 {
        unroll!(number in [0, 1, 2, 3, 4, 5, 6, 7] {
            step::<R, A>(a, x, number);
        });
    }
}

/// One of the eight steps of two rounds. It moves all four quarter-rounds on, since they do not wait
/// for each other.
#[inline(always)]
pub fn step<R: Rounds, A: Arx>(a: A, x: &mut [A::Vector; 16], number: usize) {
    unroll!(quarter in [0, 1, 2, 3] {
        R::step(a, x, R::QUARTERS[number / 4][quarter], number % 4);
    });
}

/// The key stream's words: the permuted ones plus the input, without which the rounds could be undone.
#[inline(always)]
pub fn feed_forward<A: Arx, const N: usize>(
    a: A,
    mut x: [A::Vector; N],
    input: &[A::Vector; N],
) -> [A::Vector; N] {
    for i in 0..N {
        x[i] = a.add(x[i], input[i]);
    }
    x
}

/// For each byte of a vector, the byte of its 16 that a rotation of all words by `bits` puts there.
#[allow(dead_code, reason = "only some targets have lanes")]
pub const fn byte_rotation<const N: usize>(bits: i32) -> [u8; N] {
    let (mut order, mut i) = ([0; N], 0);
    while i < N {
        order[i] = (i % 16 / 4 * 4 + (i + 4 - bits as usize / 8) % 4) as u8;
        i += 1;
    }
    order
}
