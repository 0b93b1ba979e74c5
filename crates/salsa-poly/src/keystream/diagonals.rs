//! Two blocks at a time on x86-64, for when the wait for one block is what counts.
//!
//! Each half of four vectors holds a block. The vectors are the words a, b, c and d of a round, and
//! the four lanes of a half are its four quarter-rounds. That takes a quarter of the instructions
//! that a block in each lane does, and a few shuffles between rounds.

use core::arch::x86_64::*;

use saltflat_base::internal::{
    Avx2, lane_operations, opaque_in_place, outline, unroll, wrapped_token,
};

use super::{
    kernel::Kernel,
    rounds::{Arx, Block, Keystream, Quarters, Rounds},
    words::{Words, feed_forward},
};

type V = __m256i;

/// The kernel. Its rounds run on `A`, and its shuffles on AVX2.
#[derive(Clone, Copy)]
pub struct Diagonals<A>(pub A, pub Avx2);

wrapped_token!(impl<A: Arx> for Diagonals<A>);

/// AVX2 with the shortest wait. It has no rotation, so each of two shifts goes in when it is ready.
#[derive(Clone, Copy)]
pub struct TwoShifts(pub Avx2);

wrapped_token!(impl for TwoShifts);

impl Arx for TwoShifts {
    type Vector = V;

    lane_operations! {
        unsafe this:
        fn add(a: V, b: V) -> V = _mm256_add_epi32(a, b);
        fn xor_rotated<BITS>(a: V, b: V) -> V = {
            // The shift that is needed first must come first, in case both get the same port.
            let left = _mm256_slli_epi32::<BITS>(b);
            let right = _mm256_srlv_epi32(b, _mm256_set1_epi32(32 - BITS));
            _mm256_xor_si256(opaque_in_place(_mm256_xor_si256(a, left)), right)
        };
        fn rotated_xor<BITS>(a: V, b: V) -> V = this.0.rotated_xor::<BITS>(a, b);
    }
}

/// The order in memory, as if it were a round: vector i is the block's row i.
const ROWS: Quarters = [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]];

impl<R: Rounds, A: Arx<Vector = V>> Kernel<R, 2> for Diagonals<A> {
    #[inline(always)]
    fn xor_groups(self, stream: &Keystream<R>, first: u64, groups: &mut [[Block; 2]]) {
        let Self(a, w) = self;
        outline!(a, {
            for (first, blocks) in (first..).step_by(2).zip(groups) {
                let mut rows = [w.splat(0); 4];
                unroll!(row in [0, 1, 2, 3] {
                    rows[row] = w.lanes(#[inline(always)] |lane| {
                        let number = first + u64::from(lane / 4);
                        match 4 * row + lane as usize % 4 {
                            position if position == R::COUNTER => number as u32,
                            position if Some(position) == R::COUNTER_HIGH => (number >> 32) as u32,
                            position => stream.state[position],
                        }
                    });
                });
                let mut x = rearrange(w, rows, const { sources(ROWS, R::QUARTERS[0]) });
                for _ in 0..stream.rounds.count() / 2 {
                    round::<R, A>(a, &mut x);
                    x = rearrange(w, x, const { sources(R::QUARTERS[0], R::QUARTERS[1]) });
                    round::<R, A>(a, &mut x);
                    x = rearrange(w, x, const { sources(R::QUARTERS[1], R::QUARTERS[0]) });
                }
                x = rearrange(w, x, const { sources(R::QUARTERS[0], ROWS) });
                xor_into(w, feed_forward(a, x, &rows), blocks);
            }
        });
    }
}

#[inline(always)]
fn round<R: Rounds, A: Arx>(a: A, x: &mut [A::Vector; 4]) {
    unroll!(step in [0, 1, 2, 3] {
        R::step(a, x, [0, 1, 2, 3], step);
    });
}

/// For each vector and each of its lanes, the vector and the lane that its word comes from.
type Sources = [[(usize, i32); 4]; 4];

/// How to go from one order of the words to another.
const fn sources(from: Quarters, to: Quarters) -> Sources {
    let (mut place_of_word, mut sources) = ([(0, 0); 16], [[(0, 0); 4]; 4]);
    let mut i = 0;
    while i < 16 {
        place_of_word[from[i % 4][i / 4]] = (i / 4, (i % 4) as i32);
        i += 1;
    }
    while i > 0 {
        i -= 1;
        sources[i / 4][i % 4] = place_of_word[to[i % 4][i / 4]];
    }
    sources
}

/// Moves the words of both blocks. `sources` is a constant, so the compiler drops every shuffle and
/// blend that changes nothing: between two rounds, three shuffles remain.
#[inline(always)]
fn rearrange(_: Avx2, x: [V; 4], sources: Sources) -> [V; 4] {
    let mut moved = x;
    unroll!(i in [0, 1, 2, 3] {
        let [(a, lane_a), (b, lane_b), (c, lane_c), (d, lane_d)] = sources[i];
        // SAFETY: the token exists, so the CPU has AVX2.
        moved[i] = unsafe {
            let lanes = _mm256_broadcastsi128_si256(_mm_setr_epi32(lane_a, lane_b, lane_c, lane_d));
            let mut y = x;
            unroll!(j in [0, 1, 2, 3] {
                y[j] = _mm256_castps_si256(_mm256_permutevar_ps(_mm256_castsi256_ps(x[j]), lanes));
            });
            let low = _mm256_blend_epi32::<0b1010_1010>(y[a], y[b]);
            let high = _mm256_blend_epi32::<0b1010_1010>(y[c], y[d]);
            _mm256_blend_epi32::<0b1100_1100>(low, high)
        };
    });
    moved
}

/// XORs the low halves of the rows into the first block, and the high halves into the second.
#[inline(always)]
fn xor_into(_: Avx2, rows: [V; 4], blocks: &mut [Block; 2]) {
    unroll!(half in [0, 1] {
        let (a, b) = (rows[2 * half], rows[2 * half + 1]);
        // SAFETY: the token exists, so the CPU has AVX2. Each pointer is to 32 bytes of a block, and
        // the loads and stores need no alignment.
        unsafe {
            let low = _mm256_permute2x128_si256::<0x20>(a, b);
            let high = _mm256_permute2x128_si256::<0x31>(a, b);
            for (block, stream) in blocks.iter_mut().zip([low, high]) {
                let bytes = block[32 * half..].as_mut_ptr().cast::<V>();
                bytes.write_unaligned(_mm256_xor_si256(bytes.read_unaligned(), stream));
            }
        }
    });
}
