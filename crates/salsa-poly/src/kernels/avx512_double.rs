//! Thirty-two blocks at a time, where sixteen would leave the vector units waiting half the time.

use core::{arch::x86_64::__m512i, hint::black_box};

use saltflat_base::internal::{Avx512, Cpu, outline, unroll, wipe};

use super::avx512::xor_some;
use crate::{
    keystream::xor,
    rounds::{Block, State, Words, input, update},
};

type Group = [__m512i; 16];

/// Two groups side by side.
#[derive(Clone, Copy)]
pub struct Double(Avx512);

saltflat_base::wrapped_token!(impl for Double);

impl Double {
    /// The bytes that it makes at once.
    pub const BYTES: usize = 2048;

    /// The kernel, if this CPU gains by it on so many bytes of stream: more than one group's.
    #[inline]
    pub fn for_length(length: usize) -> Option<Self> {
        (length > Self::BYTES / 2 && Cpu::get().slow_vector_add)
            .then(|| Cpu::get().avx512)?
            .map(Self)
    }

    /// XORs the stream from block `number` on into `first` and then `rest`, until one group would
    /// do for what is left. Returns that, and the number of its first block.
    ///
    /// With the first block apart, a box's message can lie where it is.
    pub fn xor<'a>(
        self,
        state: &State,
        rounds: u32,
        number: u64,
        first: &'a mut Block,
        rest: &'a mut [u8],
    ) -> (u64, &'a mut [u8]) {
        let w = self.0;
        outline!(w, {
            let (mut number, mut first, mut rest) = (number, first, rest);
            loop {
                let mut x = [input(w, state, number), input(w, state, number + 16)];
                // With two rounds apart, what does not depend on the counter is computed only once.
                self.permute(&mut x, 2);
                self.permute(&mut x, rounds - 2);

                let (now, later) = rest.split_at_mut(rest.len().min(Self::BYTES - 64));
                let (blocks, tail) = now.as_chunks_mut();
                // Reading the state again is cheaper than the spills that would keep the input.
                if let Some(mut last) = self.xor_into(x, black_box(state), number, first, blocks) {
                    xor(tail, &last);
                    wipe(&mut last);
                    // Nothing is left. Leaving here spares the loop its spills around those calls.
                    return (number + 32, later);
                }
                number += 32;
                if later.len() <= Self::BYTES / 2 {
                    return (number, later);
                }
                (first, rest) = later.split_first_chunk_mut().expect("more than a group is left");
            }
        })
    }

    /// The groups fill the registers. Finishing each quarter-round in turn spills fewest.
    #[inline(always)]
    fn permute(self, [a, b]: &mut [Group; 2], rounds: u32) {
        for _ in 0..rounds / 2 {
            unroll!(quarter in [0, 1, 2, 3, 4, 5, 6, 7] {
                unroll!(step in [0, 1, 2, 3] {
                    update(self.0, a, quarter / 4 * 4 + step, quarter % 4);
                    update(self.0, b, quarter / 4 * 4 + step, quarter % 4);
                });
            });
        }
    }

    /// Adds the input to `x`, and XORs that into `first` and `others`. If there are fewer than 31 of
    /// those, it returns the stream's next block.
    #[inline(always)]
    fn xor_into(
        self,
        mut x: [Group; 2],
        state: &State,
        number: u64,
        first: &mut Block,
        others: &mut [Block],
    ) -> Option<Block> {
        let (w, mut blocks) = (self.0, [first].into_iter().chain(others));
        unroll!(half in [0, 1] {
            let input = input(w, state, number + 16 * half as u64);
            for i in 0..16 {
                x[half][i] = w.add(x[half][i], input[i]);
            }
            if let Some(last) = xor_some(w, &x[half], &mut blocks) {
                return Some(last);
            }
        });
        None
    }
}
