//! Four elements in five AVX2 vectors. Between products a lane holds two limbs, the even one in its
//! low half, which halves the cost of sums and of moves between lanes.

use core::{arch::x86_64::*, mem::transmute};

use saltflat_base::internal::{Avx2, LaneBits, Lanes, Multiplier32, lane_operations, mask, opaque};

use super::{Radix25, p_limb};
use crate::element::{Backend, CoordinateLanes, Packed};

type V = __m256i;
type Limbs = [V; 5];

/// The vector with these values in its lanes.
macro_rules! vector {
    (|$lane:ident| $value:expr) => { transmute::<[u64; 4], V>(ten!($lane, $value, 0 1 2 3)) };
}

/// One limb to a lane. The even limbs keep the odd ones above them, where a product does not look.
#[inline(always)]
fn apart(_: Avx2, a: &Limbs) -> [V; 10] {
    // SAFETY: the token exists, so the CPU has AVX2.
    unsafe {
        ten!(|i| opaque(if i % 2 == 1 { _mm256_srli_epi64::<32>(a[i / 2]) } else { a[i / 2] }))
    }
}

/// Two limbs to a lane.
#[inline(always)]
fn together(_: Avx2, a: &[V; 10]) -> Limbs {
    // SAFETY: the token exists, so the CPU has AVX2.
    unsafe { five!(|i| opaque(_mm256_or_si256(a[2 * i], _mm256_slli_epi64::<32>(a[2 * i + 1])))) }
}

impl CoordinateLanes for Avx2 {
    type Limbs = Limbs;

    #[inline(always)]
    fn store(self, a: &Limbs) -> [Packed; 4] {
        let (apart, mut values) = (apart(self, a), [Packed::ZERO; 4]);
        Radix25(self).store(&ten!(|i| self.low_bits(apart[i], 32)), |i, value| values[i] = value);
        values
    }

    lane_operations! {
        unsafe this:
        fn zero() -> Limbs = [_mm256_setzero_si256(); 5];
        fn load(values: [&Packed; 4]) -> Limbs = together(this, &Radix25(this).load(|i| values[i]));
        fn shuffle(a: &Limbs, order: [u8; 4]) -> Limbs = {
            let words = vector!(|lane| (1 << 32) + 0x2_0000_0002 * u64::from(order[lane]));
            // Without the barrier, the compiler merges neighbouring shuffles into slower pairs.
            five!(|i| opaque(_mm256_permutevar8x32_epi32(a[i], words)))
        };
        fn blend(lanes: LaneBits, picked: &Limbs, otherwise: &Limbs) -> Limbs = {
            let mask = vector!(|lane| u64::from(lanes >> lane & 1).wrapping_neg());
            five!(|i| _mm256_blendv_epi8(otherwise[i], picked[i], mask))
        };
        fn select(bit: u32, picked: &Limbs, otherwise: &Limbs) -> Limbs = {
            let mask = opaque(_mm256_set1_epi64x(mask(bit) as i64));
            five!(|i| _mm256_blendv_epi8(otherwise[i], picked[i], mask))
        };
        fn negate(a: &Limbs, lanes: LaneBits, multiple: u8) -> Limbs = five!(|i| {
            // Flipping the bits of a limb x gives −1 − x, so the bias is the multiple of p plus one.
            let limb = |i| u64::from(u32::from(multiple) * p_limb(i) + 1);
            let (chosen, bias) = (|lane| u64::from(lanes >> lane & 1), limb(2 * i + 1) << 32 | limb(2 * i));
            let flipped = _mm256_xor_si256(a[i], vector!(|lane| chosen(lane) * u64::MAX));
            _mm256_add_epi32(flipped, vector!(|lane| chosen(lane) * bias))
        });
        fn add(a: &Limbs, b: &Limbs) -> Limbs = five!(|i| _mm256_add_epi32(a[i], b[i]));
        fn carry(a: &Limbs) -> Limbs = {
            // An even limb's excess goes to the odd limb above it in the same lane, and an odd limb's
            // to the even limb of the next vector. Either way it changes halves.
            let widths = _mm256_set1_epi64x(25 << 32 | 26);
            let excess = five!(|i| _mm256_shuffle_epi32::<0xb1>(_mm256_srlv_epi32(a[i], widths)));
            five!(|i| {
                let below = if i == 0 { this.times_19_narrow(excess[4]) } else { excess[i - 1] };
                let own = _mm256_and_si256(a[i], _mm256_set1_epi64x(0x01ff_ffff_03ff_ffff));
                _mm256_add_epi32(own, _mm256_blend_epi32::<0xaa>(below, excess[i]))
            })
        };
        fn mul(a: &Limbs, b: &Limbs) -> Limbs =
            together(this, &Radix25(this).mul_soon(&apart(this, a), &apart(this, b)));
        fn square(a: &Limbs) -> Limbs = together(this, &Radix25(this).square(&apart(this, a)));
    }
}
