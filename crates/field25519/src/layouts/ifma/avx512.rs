//! A point's coordinates in four IFMA lanes.

use saltflat_base::internal::{
    Avx512Half, LaneBits, avx512_intrinsics::*, lane_operations, mask, opaque,
};

use super::Ifma51;
use crate::element::{Backend, CoordinateLanes, MAX_MAGNITUDE, Packed};

type Limbs = [__m256i; 5];

impl CoordinateLanes for Ifma51<Avx512Half> {
    const MAX_FACTOR_MAGNITUDE: u8 = MAX_MAGNITUDE;
    type Limbs = Limbs;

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
        fn shuffle(a: &Limbs, order: [u8; 4]) -> Limbs = {
            let order = _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(i32::from_le_bytes(order)));
            five!(|i| _mm256_permutexvar_epi64(order, a[i]))
        };
        fn blend(lanes: LaneBits, picked: &Limbs, otherwise: &Limbs) -> Limbs =
            five!(|i| _mm256_mask_blend_epi64(lanes as u8, otherwise[i], picked[i]));
        fn select(bit: u32, picked: &Limbs, otherwise: &Limbs) -> Limbs = {
            let mask = opaque(_mm256_set1_epi64x(mask(bit) as i64));
            Backend::select(this, mask, picked, otherwise)
        };
        fn negate(a: &Limbs, lanes: LaneBits, magnitude: u8) -> Limbs =
            this.blend(lanes, &this.negated(a, magnitude), a);
        fn add(a: &Limbs, b: &Limbs) -> Limbs = Backend::add(this, a, b);
        fn carry(a: &Limbs) -> Limbs = Backend::carry(this, a);
        fn mul(a: &Limbs, b: &Limbs) -> Limbs = this.product::<true>(a, b);
        fn square(a: &Limbs) -> Limbs = this.squared::<true>(a);
    }
}
