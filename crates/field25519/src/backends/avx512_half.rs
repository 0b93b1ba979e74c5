//! Four 64-bit lanes with the IFMA multiplier. More ports take 256-bit vectors than 512-bit ones,
//! so work that cannot fill eight lanes is faster here.

use core::arch::x86_64::*;

use super::{
    avx2::opaque,
    avx512::Avx512,
    ifma::Ifma,
    ifma51::Ifma51,
    radix25::{Lanes, five},
};
use crate::{
    backend::{Backend, LaneBits, MAX_MAGNITUDE},
    four::Quad,
    packed::Packed,
};

/// The lower half of [`Avx512`].
#[derive(Clone, Copy, Debug)]
pub struct Half(pub Avx512);

type V = __m256i;
type Limbs = [V; 5];

impl Ifma for Half {
    const COUNT: usize = 4;
    type Vector = V;

    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        self.0.outline(f)
    }

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [V; 4] {
        Lanes::load(self.0.0, lane)
    }

    #[inline(always)]
    fn store(self, words: [V; 4], lane: impl FnMut(usize, Packed)) {
        Lanes::store(self.0.0, words, lane);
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
        unsafe this:
        fn splat(value: u64) -> V = _mm256_set1_epi64x(value as i64);
        fn add(a: V, b: V) -> V = _mm256_add_epi64(a, b);
        fn sub(a: V, b: V) -> V = _mm256_sub_epi64(a, b);
        fn shl(a: V, count: u32) -> V = this.0.0.shl(a, count);
        fn shr(a: V, count: u32) -> V = this.0.0.shr(a, count);
        fn low_bits(a: V, count: u32) -> V = this.0.0.low_bits(a, count);
        fn settled(a: V) -> V = opaque(a);
        fn mul_add_low(sum: V, a: V, b: V) -> V = _mm256_madd52lo_epu64(sum, a, b);
        fn mul_add_high(sum: V, a: V, b: V) -> V = _mm256_madd52hi_epu64(sum, a, b);
        fn mask(bits: LaneBits) -> V = this.0.0.mask(bits);
        fn select(mask: V, picked: V, otherwise: V) -> V =
            _mm256_ternarylogic_epi64::<0xca>(mask, picked, otherwise);
    }
}

impl Quad for Ifma51<Half> {
    const MAX_FACTOR_MAGNITUDE: u8 = MAX_MAGNITUDE;
    type Limbs = Limbs;

    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        self.0.outline(f)
    }

    #[inline(always)]
    fn store(self, a: &Limbs) -> [Packed; 4] {
        let mut values = [Packed::ZERO; 4];
        Backend::store(self, a, |i, value| values[i] = value);
        values
    }

    lane_operations! {
        unsafe this:
        fn zero() -> Limbs = [_mm256_setzero_si256(); 5];
        fn load(values: [&Packed; 4]) -> Limbs = Backend::load(this, |i| values[i]);
        fn permute(a: &Limbs, order: [u8; 4]) -> Limbs = {
            let order = _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(i32::from_le_bytes(order)));
            five!(|i| _mm256_permutexvar_epi64(order, a[i]))
        };
        fn blend(lanes: LaneBits, picked: &Limbs, otherwise: &Limbs) -> Limbs =
            five!(|i| _mm256_mask_blend_epi64(lanes as u8, otherwise[i], picked[i]));
        fn select(bit: u32, picked: &Limbs, otherwise: &Limbs) -> Limbs = {
            let mask = opaque(_mm256_set1_epi64x(crate::ct::mask(bit) as i64));
            Backend::select(this, mask, picked, otherwise)
        };
        fn negate(a: &Limbs, lanes: LaneBits, magnitude: u8) -> Limbs =
            this.blend(lanes, &this.negated(a, magnitude), a);
        fn add(a: &Limbs, b: &Limbs) -> Limbs = Backend::add(this, a, b);
        fn carry(a: &Limbs) -> Limbs = Backend::carry(this, a);
        fn mul(a: &Limbs, b: &Limbs) -> Limbs = Backend::mul(this, a, b);
        fn square(a: &Limbs) -> Limbs = Backend::square(this, a);
    }
}
