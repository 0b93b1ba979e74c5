//! Eight blocks at a time.

use core::{arch::x86_64::*, mem::transmute, ptr::read_volatile};

use saltflat_base::internal::{Avx2, lane_operations, opaque_in_place};

use super::{
    rounds::{Arx, Block},
    words::{Words, byte_rotation},
};

type V = __m256i;

impl Arx for Avx2 {
    type Vector = V;

    lane_operations! {
        unsafe:
        fn add(a: V, b: V) -> V = _mm256_add_epi32(a, b);
        fn xor_rotated<BITS>(a: V, b: V) -> V =
            opaque_in_place(_mm256_xor_si256(a, rotate::<BITS>(b)));
        fn rotated_xor<BITS>(a: V, b: V) -> V =
            opaque_in_place(rotate::<BITS>(_mm256_xor_si256(a, b)));
    }
}

/// Rotates each word left. By whole bytes that is one shuffle.
#[inline]
#[target_feature(enable = "avx2")]
fn rotate<const BITS: i32>(a: V) -> V {
    if BITS % 8 == 0 {
        // If the compiler saw the order, it would trade this shuffle for two or four others.
        // SAFETY: a reference is valid for reading, and any 32 bytes are a valid vector.
        let order =
            unsafe { read_volatile(const { &transmute::<[u8; 32], V>(byte_rotation(BITS)) }) };
        return _mm256_shuffle_epi8(a, order);
    }
    let right = _mm256_srlv_epi32(a, _mm256_set1_epi32(32 - BITS));
    _mm256_or_si256(_mm256_slli_epi32::<BITS>(a), right)
}

impl Words<8> for Avx2 {
    lane_operations! {
        unsafe:
        fn splat(word: u32) -> V = _mm256_set1_epi32(word as i32);
        fn lanes(word: impl Fn(u32) -> u32) -> V = transmute::<[u32; 8], V>(
            [word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)]
        );
    }

    #[inline(always)]
    fn xor_into(self, x: &[V; 16], blocks: &mut [Block; 8]) {
        // SAFETY: `self` exists, so the CPU has AVX2. Each pointer is to 32 bytes of a block, and
        // the loads and stores need no alignment.
        unsafe {
            for half in 0..2 {
                let x = &x[8 * half..];
                let low = transpose([x[0], x[1], x[2], x[3]]);
                let high = transpose([x[4], x[5], x[6], x[7]]);
                for i in 0..4 {
                    let first = _mm256_permute2x128_si256::<0x20>(low[i], high[i]);
                    let second = _mm256_permute2x128_si256::<0x31>(low[i], high[i]);
                    for (block, stream) in [(i, first), (i + 4, second)] {
                        let bytes = blocks[block][32 * half..][..32].as_mut_ptr().cast::<V>();
                        bytes.write_unaligned(_mm256_xor_si256(bytes.read_unaligned(), stream));
                    }
                }
            }
        }
    }
}

/// Transposes the 4×4 words in each half of the vectors.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose([a, b, c, d]: [V; 4]) -> [V; 4] {
    let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
    [
        _mm256_unpacklo_epi64(ab_low, cd_low),
        _mm256_unpackhi_epi64(ab_low, cd_low),
        _mm256_unpacklo_epi64(ab_high, cd_high),
        _mm256_unpackhi_epi64(ab_high, cd_high),
    ]
}
