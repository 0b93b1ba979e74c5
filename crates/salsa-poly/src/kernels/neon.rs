//! Thirteen blocks at a time on AArch64: eight in NEON, and five on the integer unit, which would
//! otherwise idle (the NEON paper, section 3).

use core::{
    arch::{aarch64::*, asm},
    hint::black_box,
};

use saltflat_base::internal::{Cpu, Neon, lane_operations, unroll};
use zeroize::{Zeroize, Zeroizing};

use super::{Kernel, Portable};
use crate::rounds::{Block, ROTATIONS, State, Words, input, positions, step, xor_blocks};

/// Takes any number of blocks, and gives each unit the share that it is fastest at.
#[derive(Clone, Copy)]
pub struct BothUnits;

impl saltflat_base::internal::Token for BothUnits {}

impl Kernel for BothUnits {
    const BLOCKS: usize = 1;

    fn xor_blocks(self, state: &State, rounds: u32, first: u64, blocks: &mut [Block]) {
        // An in-order core loses more to the spills than it gains from the second unit.
        let count = if Cpu::get().in_order_core { 0 } else { blocks.len() / 13 };
        let (groups, rest) = blocks.split_at_mut(13 * count);
        if !groups.is_empty() {
            xor_groups(state, rounds, first, groups.as_chunks_mut().0);
        }
        let counter = first.wrapping_add(groups.len() as u64);
        let (fours, rest) = rest.split_at_mut(rest.len() / 4 * 4);
        if !fours.is_empty() {
            xor_blocks(Neon, state, rounds, counter, fours);
        }
        if !rest.is_empty() {
            xor_blocks(Portable, state, rounds, counter.wrapping_add(fours.len() as u64), rest);
        }
    }
}

/// The words of thirteen blocks: two sets of four in lanes, and five apart.
struct Group {
    sets: [[V; 16]; 2],
    singles: [State; 5],
}

impl Group {
    /// Gives the blocks the numbers from `first` on.
    #[inline(always)]
    fn number(&mut self, state: &State, first: u64) {
        unroll!(i in [0, 1] {
            let words = input(Neon, state, first.wrapping_add(4 * i as u64));
            self.sets[i][8..10].copy_from_slice(&words[8..10]);
        });
        unroll!(i in [0, 1, 2, 3, 4] {
            let words = input(Portable, state, first.wrapping_add(8 + i as u64));
            self.singles[i][8..10].copy_from_slice(&words[8..10]);
        });
    }
}

#[inline(never)]
fn xor_groups(state: &State, rounds: u32, first: u64, groups: &mut [[Block; 13]]) {
    let mut inputs = Group { sets: [input(Neon, state, 0); 2], singles: [*state; 5] };
    let mut singles = Zeroizing::new([[0; 16]; 5]);
    for (done, blocks) in (0..).step_by(13).zip(groups) {
        inputs.number(state, first.wrapping_add(done));
        xor_group(&inputs, rounds, &mut singles, blocks);
    }
    inputs.sets.zeroize();
    inputs.singles.zeroize();
}

/// A step takes four times as long in NEON, which has no rotation. So while the two sets go through
/// their rounds, the integer unit takes the singles through theirs, one after another.
#[inline(never)]
fn xor_group(inputs: &Group, rounds: u32, singles: &mut [State; 5], blocks: &mut [Block; 13]) {
    let mut sets = inputs.sets;
    let (mut single, mut done, mut left) = (inputs.singles[0], 0_usize, rounds / 2);
    for _ in 0..rounds / 2 {
        // Two rounds of each set are sixteen steps, and each part takes three or four of them.
        unroll!(part in [0, 1, 2, 3, 4] {
            unroll!(i in [0, 1, 2, 3] {
                let turn = 3 * part + i;
                if i < 3 || part == 4 {
                    vector_step(&mut sets[turn % 2], turn / 2);
                }
                step(Portable, &mut single, 2 * i);
                step(Portable, &mut single, 2 * i + 1);
            });
            left -= 1;
            if left == 0 {
                unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                    singles[done.min(4)][i] = single[i];
                    single[i] = inputs.singles[(done + 1).min(4)][i];
                });
                (done, left) = (done + 1, rounds / 2);
            }
        });
    }
    // Read anew, the inputs need no registers during the rounds.
    let inputs = black_box(inputs);
    unroll!(i in [0, 1] {
        finish(Neon, &sets[i], &inputs.sets[i], &mut blocks[4 * i..]);
    });
    unroll!(i in [0, 1, 2, 3, 4] {
        finish(Portable, &singles[i], &inputs.singles[i], &mut blocks[8 + i..]);
    });
}

/// Adds the input to the permuted words, and XORs the result into the first blocks.
#[inline(always)]
fn finish<W: Words>(w: W, x: &[W::Vector; 16], input: &[W::Vector; 16], blocks: &mut [Block]) {
    let mut words = *x;
    for i in 0..16 {
        words[i] = w.add(words[i], input[i]);
    }
    w.xor_into(&words, &mut blocks[..W::BLOCKS]);
}

type V = uint32x4_t;

/// Calls `$macro!` with the rotation of a step as a literal.
macro_rules! with_rotation {
    ($count:expr, $macro:ident) => {
        match $count {
            7 => $macro!(7),
            9 => $macro!(9),
            13 => $macro!(13),
            18 => $macro!(18),
            _ => unreachable!("Salsa20 has no other rotation"),
        }
    };
}

/// [`step`] in assembly. Left to itself the compiler rotates with a slower instruction, and moves
/// all the vector work of a loop behind the integer work.
#[inline(always)]
fn vector_step(x: &mut [V; 16], number: usize) {
    let ([t0, a0, b0], [t1, a1, b1]) = (positions(number, 0), positions(number, 1));
    let ([t2, a2, b2], [t3, a3, b3]) = (positions(number, 2), positions(number, 3));
    macro_rules! rotating {
        ($count:literal) => {
            // SAFETY: the target has NEON, and the block touches only the registers that it declares.
            unsafe {
                asm!(
                    "shl {r:v}.4s, {s0:v}.4s, {left}", "shl {q:v}.4s, {s1:v}.4s, {left}",
                    "sri {r:v}.4s, {s0:v}.4s, {right}", "sri {q:v}.4s, {s1:v}.4s, {right}",
                    "shl {s0:v}.4s, {s2:v}.4s, {left}", "shl {s1:v}.4s, {s3:v}.4s, {left}",
                    "sri {s0:v}.4s, {s2:v}.4s, {right}", "sri {s1:v}.4s, {s3:v}.4s, {right}",
                    "eor {x0:v}.16b, {x0:v}.16b, {r:v}.16b", "eor {x1:v}.16b, {x1:v}.16b, {q:v}.16b",
                    "eor {x2:v}.16b, {x2:v}.16b, {s0:v}.16b", "eor {x3:v}.16b, {x3:v}.16b, {s1:v}.16b",
                    s0 = inout(vreg) vaddq_u32(x[a0], x[b0]) => _,
                    s1 = inout(vreg) vaddq_u32(x[a1], x[b1]) => _,
                    s2 = in(vreg) vaddq_u32(x[a2], x[b2]), s3 = in(vreg) vaddq_u32(x[a3], x[b3]),
                    x0 = inout(vreg) x[t0], x1 = inout(vreg) x[t1],
                    x2 = inout(vreg) x[t2], x3 = inout(vreg) x[t3],
                    r = out(vreg) _, q = out(vreg) _, left = const $count, right = const 32 - $count,
                    options(nomem, nostack, preserves_flags),
                )
            }
        };
    }
    with_rotation!(ROTATIONS[number % 4], rotating);
}

impl Words for Neon {
    const BLOCKS: usize = 4;
    type Vector = V;

    lane_operations! {
        unsafe:
        fn splat(word: u32) -> V = vdupq_n_u32(word);
        fn lanes(word: impl Fn(u32) -> u32) -> V =
            core::mem::transmute::<[u32; 4], V>([0, 1, 2, 3].map(word));
        fn add(a: V, b: V) -> V = vaddq_u32(a, b);
        fn xor_rotated(a: V, b: V, count: u32) -> V = {
            macro_rules! rotated {
                ($count:literal) => { vsriq_n_u32::<{ 32 - $count }>(vshlq_n_u32::<$count>(b), b) };
            }
            veorq_u32(a, with_rotation!(count, rotated))
        };
    }

    #[inline(always)]
    fn xor_into(self, x: &[V; 16], blocks: &mut [Block]) {
        unroll!(quarter in [0, 1, 2, 3] {
            let [a, b, c, d] = [0, 1, 2, 3].map(|i| x[4 * quarter + i]);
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
    }
}
