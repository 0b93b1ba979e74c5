//! One or two blocks on x86-64, where the latency of a round is what counts.

use core::arch::x86_64::*;

use saltflat_base::internal::{Avx2, opaque_in_place, outline, unroll};

use super::Kernel;
use crate::rounds::{Block, ROTATIONS, State, Words};

type V = __m256i;

/// One block in each half of four vectors, with a quarter-round in each word. Two blocks then take
/// a quarter of the instructions that eight do.
#[derive(Clone, Copy)]
pub struct Diagonals(pub Avx2);

saltflat_base::wrapped_token!(impl for Diagonals);

impl Diagonals {
    /// Runs `f` in its own function, and tells it whether it has AVX-512's rotation.
    #[inline(always)]
    fn enter(self, f: impl FnOnce(bool)) {
        match super::widest() {
            Some(avx512) => outline!(avx512, f(true)),
            None => outline!(self, f(false)),
        }
    }

    #[inline(always)]
    fn permute_rows(self, rows: [V; 4], rounds: u32, rotates: bool) -> [V; 4] {
        let w = self.0;
        // SAFETY: `self` exists, so the CPU has AVX2.
        unsafe {
            let mut x = skew(rows, 1);
            for _ in 0..rounds {
                unroll!(step in [0, 1, 2, 3] {
                    let sum = w.add(x[step], x[(step + 3) % 4]);
                    let left = _mm256_sllv_epi32(sum, w.splat(ROTATIONS[step]));
                    let right = _mm256_srlv_epi32(sum, w.splat(32 - ROTATIONS[step]));
                    let word = &mut x[(step + 1) % 4];
                    *word = if rotates {
                        _mm256_xor_si256(*word, _mm256_or_si256(left, right))
                    } else {
                        // Latency is all that counts here, and each shift can go in once it is ready.
                        _mm256_xor_si256(opaque_in_place(_mm256_xor_si256(*word, left)), right)
                    };
                });
                // Transposes the block, so that the next round is on columns again.
                x = [
                    x[0],
                    _mm256_shuffle_epi32::<0x39>(x[3]),
                    _mm256_shuffle_epi32::<0x4e>(x[2]),
                    _mm256_shuffle_epi32::<0x93>(x[1]),
                ];
            }
            skew(x, 3)
        }
    }

    /// Twenty rounds on one block, for a caller that has AVX-512's rotation.
    #[inline(always)]
    pub fn permute(self, state: &mut State) {
        // SAFETY: `self` exists, so the CPU has AVX2. A row is four words, of any bits.
        unsafe {
            let mut rows = [self.0.splat(0); 4];
            unroll!(row in [0, 1, 2, 3] {
                rows[row] = _mm256_zextsi128_si256(_mm_loadu_si128(state[4 * row..].as_ptr().cast()));
            });
            let rows = self.permute_rows(rows, 20, true);
            unroll!(row in [0, 1, 2, 3] {
                _mm_storeu_si128(state[4 * row..].as_mut_ptr().cast(), _mm256_castsi256_si128(rows[row]));
            });
        }
    }
}

impl Kernel for Diagonals {
    const BLOCKS: usize = 2;

    #[inline(always)]
    fn xor_blocks(self, state: &State, rounds: u32, first: u64, blocks: &mut [Block]) {
        let w = self.0;
        // SAFETY: `self` exists, so the CPU has AVX2. Each pointer is to 32 bytes of a block, and
        // the loads and stores need no alignment.
        self.enter(#[inline(always)] |rotates| unsafe {
            for (pair, blocks) in (0..).zip(blocks.as_chunks_mut::<2>().0) {
                let mut rows = [w.splat(0); 4];
                unroll!(row in [0, 1, 2, 3] {
                    rows[row] = w.lanes(#[inline(always)] |lane| {
                        let counter = first.wrapping_add(2 * pair + u64::from(lane / 4));
                        match 4 * row + lane as usize % 4 {
                            8 => counter as u32,
                            9 => (counter >> 32) as u32,
                            word => state[word],
                        }
                    });
                });
                let x = self.permute_rows(rows, rounds, rotates);
                unroll!(half in [0, 1] {
                    let (a, b) = (w.add(x[2 * half], rows[2 * half]), w.add(x[2 * half + 1], rows[2 * half + 1]));
                    let streams = [_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b)];
                    for (block, stream) in blocks.iter_mut().zip(streams) {
                        let bytes = block[32 * half..].as_mut_ptr().cast::<V>();
                        bytes.write_unaligned(_mm256_xor_si256(bytes.read_unaligned(), stream));
                    }
                });
            }
        });
    }
}

/// Word j of vector i comes from vector i + `slope`·j: 1 turns rows into diagonals, and 3 back.
#[inline]
#[target_feature(enable = "avx2")]
fn skew(x: [V; 4], slope: usize) -> [V; 4] {
    let mut skewed = x;
    unroll!(i in [0, 1, 2, 3] {
        let low = _mm256_blend_epi32::<0xaa>(x[i], x[(i + slope) % 4]);
        let high = _mm256_blend_epi32::<0xaa>(x[(i + 2 * slope) % 4], x[(i + 3 * slope) % 4]);
        skewed[i] = _mm256_blend_epi32::<0xcc>(low, high);
    });
    skewed
}
