//! Eight 64-bit AVX-512 lanes with the IFMA multiplier.

use core::arch::{asm, x86_64::*};

use super::{
    avx2::{Avx2, packed, vector},
    ifma::Ifma,
    radix25::Lanes,
};
use crate::{backend::LaneBits, packed::Packed};

/// Proof that the CPU has AVX-512 F, VL and IFMA, and all that came before them.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(pub(super) Avx2);

impl Avx512 {
    /// The token, if this CPU earns it.
    #[inline]
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(present, "avx512f", "avx512vl", "avx512ifma", "bmi2");
        Avx2::detect().filter(|_| present::get()).map(Self)
    }
}

/// Whether this is AMD's family 26, which CPUID gives as 15 + 11.
#[inline]
pub fn is_zen_5(_: Avx512) -> bool {
    #[cold]
    #[allow(unused_unsafe, reason = "later compilers call CPUID safe")]
    fn ask() -> bool {
        // SAFETY: every x86-64 has these two leaves.
        let [vendor, version] = unsafe { [__cpuid(0).ebx, __cpuid(1).eax] };
        vendor.to_le_bytes() == *b"Auth" && (version >> 8 & 0xf, version >> 20 & 0xff) == (15, 11)
    }
    // An SGX enclave may not ask.
    !cfg!(target_env = "sgx") && cached!(ask())
}

type V = __m512i;

/// [`ct::barrier`](crate::ct::barrier) for a vector register.
#[inline]
#[target_feature(enable = "avx512f")]
fn opaque(mut value: V) -> V {
    // SAFETY: the assembly is a comment.
    unsafe {
        asm!("/* {0} */", inout(zmm_reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}

/// Transposes the 4×4 words in each half of the vectors.
#[inline]
#[target_feature(enable = "avx512f")]
fn transpose([a, b, c, d]: [V; 4]) -> [V; 4] {
    let (ab_even, ab_odd) = (_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
    let (cd_even, cd_odd) = (_mm512_unpacklo_epi64(c, d), _mm512_unpackhi_epi64(c, d));
    let low = _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13);
    let high = _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15);
    [
        _mm512_permutex2var_epi64(ab_even, low, cd_even),
        _mm512_permutex2var_epi64(ab_odd, low, cd_odd),
        _mm512_permutex2var_epi64(ab_even, high, cd_even),
        _mm512_permutex2var_epi64(ab_odd, high, cd_odd),
    ]
}

impl Ifma for Avx512 {
    const COUNT: usize = 8;
    type Vector = V;

    #[inline(never)] // On `enter`, this would be lost.
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512vl,avx512ifma,bmi2")]
        fn enter<R>(f: impl FnOnce() -> R) -> R {
            f()
        }
        // SAFETY: `self` exists, so the CPU has these instructions.
        unsafe { enter(f) }
    }

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [V; 4] {
        let mut rows = [self.splat(0); 4];
        unroll!(i in [0, 1, 2, 3] {
            let (low, high) = (vector(lane(i)), vector(lane(i + 4)));
            // SAFETY: `self` exists, so the CPU has AVX-512.
            rows[i] = unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) };
        });
        // SAFETY: as above.
        unsafe { transpose(rows) }
    }

    #[inline(always)]
    fn store(self, words: [V; 4], mut lane: impl FnMut(usize, Packed)) {
        // SAFETY: `self` exists, so the CPU has AVX-512.
        let rows = unsafe { transpose(words) };
        unroll!(i in [0, 1, 2, 3] {
            // SAFETY: as above.
            let [low, high] = unsafe {
                [_mm512_castsi512_si256(rows[i]), _mm512_extracti64x4_epi64::<1>(rows[i])]
            };
            lane(i, packed(low));
            lane(i + 4, packed(high));
        });
    }

    #[inline(always)]
    fn scan<const N: usize>(
        self,
        first: &[Packed; N],
        rest: &[[Packed; N]],
        index: u32,
    ) -> [Packed; N] {
        self.0.scan(first, rest, index)
    }

    lane_operations! {
        unsafe:
        fn splat(value: u64) -> V = _mm512_set1_epi64(value as i64);
        fn add(a: V, b: V) -> V = _mm512_add_epi64(a, b);
        fn sub(a: V, b: V) -> V = _mm512_sub_epi64(a, b);
        fn shl(a: V, count: u32) -> V = _mm512_sllv_epi64(a, _mm512_set1_epi64(count.into()));
        fn shr(a: V, count: u32) -> V = _mm512_srlv_epi64(a, _mm512_set1_epi64(count.into()));
        fn low_bits(a: V, count: u32) -> V =
            _mm512_and_si512(a, _mm512_set1_epi64((1 << count) - 1));
        fn settled(a: V) -> V = opaque(a);
        fn mul_add_low(sum: V, a: V, b: V) -> V = _mm512_madd52lo_epu64(sum, a, b);
        fn mul_add_high(sum: V, a: V, b: V) -> V = _mm512_madd52hi_epu64(sum, a, b);
        fn mask(bits: LaneBits) -> V = {
            // Each lane's own bit goes to the top, and from there everywhere.
            let up = _mm512_setr_epi64(63, 62, 61, 60, 59, 58, 57, 56);
            let bits = opaque(_mm512_set1_epi32(bits as i32));
            opaque(_mm512_srai_epi64::<63>(_mm512_sllv_epi64(bits, up)))
        };
        fn select(mask: V, picked: V, otherwise: V) -> V =
            _mm512_ternarylogic_epi64::<0xca>(mask, picked, otherwise);
    }
}
