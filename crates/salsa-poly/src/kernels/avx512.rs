//! Sixteen blocks at a time.

use core::arch::x86_64::*;

use saltflat_base::internal::{Avx512, lane_operations, unroll};

use crate::rounds::{Block, Words};

type V = __m512i;

impl Words for Avx512 {
    const BLOCKS: usize = 16;
    type Vector = V;

    lane_operations! {
        unsafe:
        fn splat(word: u32) -> V = _mm512_set1_epi32(word as i32);
        fn lanes(word: impl Fn(u32) -> u32) -> V =
            core::mem::transmute::<[u32; 16], V>(core::array::from_fn(|i| word(i as u32)));
        fn add(a: V, b: V) -> V = _mm512_add_epi32(a, b);
        fn xor_rotated(a: V, b: V, count: u32) -> V =
            _mm512_xor_si512(a, _mm512_rolv_epi32(b, _mm512_set1_epi32(count as i32)));
    }

    #[inline(always)]
    fn xor_into(self, x: &[V; 16], blocks: &mut [Block]) {
        let (streams, blocks) = (transpose(self, x), &mut blocks[..16]);
        unroll!(i in [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15] {
            xor_block(self, &mut blocks[i], streams[i]);
        });
    }
}

/// XORs a group into the next sixteen of `blocks`. If they run out, it returns the stream's next block.
#[inline(always)]
pub fn xor_some<'a>(
    w: Avx512,
    x: &[V; 16],
    blocks: &mut impl Iterator<Item = &'a mut Block>,
) -> Option<Block> {
    let streams = transpose(w, x);
    unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
        match blocks.next() {
            Some(block) => xor_block(w, block, streams[i]),
            // SAFETY: both types are 64 bytes, of any bits.
            None => return Some(unsafe { core::mem::transmute::<V, Block>(streams[i]) }),
        }
    });
    None
}

/// A group whose first eight blocks are these. Its others are no key stream.
#[inline(always)]
pub fn widen(w: Avx512, x: &[__m256i; 16]) -> [V; 16] {
    let mut wide = [Words::splat(w, 0); 16];
    for i in 0..16 {
        // SAFETY: the token exists, so the CPU has AVX-512.
        wide[i] = unsafe { _mm512_zextsi256_si512(x[i]) };
    }
    wide
}

#[inline(always)]
fn xor_block(_: Avx512, block: &mut Block, stream: V) {
    let bytes = block.as_mut_ptr().cast::<V>();
    // SAFETY: the token exists, so the CPU has AVX-512. The pointer is to a whole block, and the
    // load and the store need no alignment.
    unsafe { bytes.write_unaligned(_mm512_xor_si512(bytes.read_unaligned(), stream)) }
}

/// Turns a vector for each word into one for each block.
#[inline(always)]
fn transpose(_: Avx512, x: &[V; 16]) -> [V; 16] {
    let (mut blocks, x) = (*x, x.as_chunks().0);
    // SAFETY: the token exists, so the CPU has AVX-512.
    unsafe {
        let [a, b, c, d] = [words(x[0]), words(x[1]), words(x[2]), words(x[3])];
        unroll!(i in [0, 1, 2, 3] {
            [blocks[i], blocks[4 + i], blocks[8 + i], blocks[12 + i]] =
                quarters([a[i], b[i], c[i], d[i]]);
        });
    }
    blocks
}

/// Transposes the 4×4 words in each quarter of the vectors.
#[inline]
#[target_feature(enable = "avx512f")]
fn words([a, b, c, d]: [V; 4]) -> [V; 4] {
    let (ab_low, ab_high) = (_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
    let (cd_low, cd_high) = (_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
    [
        _mm512_unpacklo_epi64(ab_low, cd_low),
        _mm512_unpackhi_epi64(ab_low, cd_low),
        _mm512_unpacklo_epi64(ab_high, cd_high),
        _mm512_unpackhi_epi64(ab_high, cd_high),
    ]
}

/// Transposes the 4×4 quarters of the vectors.
#[inline]
#[target_feature(enable = "avx512f")]
fn quarters([a, b, c, d]: [V; 4]) -> [V; 4] {
    let (ab_low, ab_high) =
        (_mm512_shuffle_i32x4::<0x44>(a, b), _mm512_shuffle_i32x4::<0xee>(a, b));
    let (cd_low, cd_high) =
        (_mm512_shuffle_i32x4::<0x44>(c, d), _mm512_shuffle_i32x4::<0xee>(c, d));
    [
        _mm512_shuffle_i32x4::<0x88>(ab_low, cd_low),
        _mm512_shuffle_i32x4::<0xdd>(ab_low, cd_low),
        _mm512_shuffle_i32x4::<0x88>(ab_high, cd_high),
        _mm512_shuffle_i32x4::<0xdd>(ab_high, cd_high),
    ]
}
