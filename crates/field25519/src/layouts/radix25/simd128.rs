//! Four elements in ten WebAssembly vectors, one limb of each in a vector's four words. Products
//! take them two at a time.

use core::{arch::wasm32::*, mem::transmute};

use saltflat_base::internal::{LaneBits, Multiplier32, Simd128, lane_operations, mask};

use super::{Radix25, p_limb};
use crate::element::{CoordinateLanes, Fe, Packed, TwoLanes};

type Limbs = [v128; 10];
type Pair = Fe<Radix25<Simd128>>;

/// The vector with these values in its words.
macro_rules! vector {
    (|$lane:ident| $value:expr) => {{
        let [a, b, c, d] = ten!($lane, $value, 0 1 2 3);
        u32x4(a, b, c, d)
    }};
}

#[inline(always)]
fn words(vector: v128) -> [u32; 4] {
    // SAFETY: both are 16 bytes, for which any bits are valid.
    unsafe { transmute(vector) }
}

/// Claims magnitude 1: `Coordinates` has already checked the true ones.
#[inline(always)]
fn pair(limbs: Limbs) -> Pair {
    Fe::new(Radix25(Simd128), limbs, 1)
}

#[inline(never)]
fn apart(a: &Limbs) -> [Pair; 2] {
    [pair(*a), pair(ten!(|i| u64x2_shuffle::<1, 1>(a[i], a[i])))]
}

#[inline(never)]
fn together(low: &Pair, high: &Pair) -> Limbs {
    ten!(|i| u64x2_shuffle::<0, 2>(low.within(1)[i], high.within(1)[i]))
}

impl CoordinateLanes for Simd128 {
    type Limbs = Limbs;

    #[inline(never)]
    fn load(self, values: [&Packed; 4]) -> Limbs {
        let half = |first: usize| Fe::load(Radix25(self), |lane| values[first + lane]);
        together(&half(0), &half(2))
    }

    #[inline(never)]
    fn store(self, a: &Limbs) -> [Packed; 4] {
        let mut values = [Packed::ZERO; 4];
        for (pair, values) in apart(a).iter().zip(values.as_chunks_mut::<2>().0) {
            pair.store(|lane, value| values[lane] = value);
        }
        values
    }

    #[inline(never)]
    fn mul(self, a: &Limbs, b: &Limbs) -> Limbs {
        let (a, b) = (apart(a), apart(b));
        together(&(&a[0] * &b[0]), &(&a[1] * &b[1]))
    }

    #[inline(always)]
    fn square(self, a: &Limbs) -> Limbs {
        let [low, high] = &apart(a);
        together(&low.square(), &high.square())
    }

    lane_operations! {
        fn zero() -> Limbs = [u32x4_splat(0); 10];
        fn shuffle(a: &Limbs, order: [u8; 4]) -> Limbs = {
            let bytes = vector!(|lane| 0x0302_0100 + 0x0404_0404 * u32::from(order[lane]));
            ten!(|i| u8x16_swizzle(a[i], bytes))
        };
        fn blend(lanes: LaneBits, picked: &Limbs, otherwise: &Limbs) -> Limbs = ten!(|i| {
            vector!(|lane| words(if lanes >> lane & 1 == 1 { picked[i] } else { otherwise[i] })[lane])
        });
        fn select(bit: u32, picked: &Limbs, otherwise: &Limbs) -> Limbs = {
            let mask = u32x4_splat(mask(bit) as u32);
            *Pair::select(mask, &pair(*picked), &pair(*otherwise)).within(1)
        };
        fn negate(a: &Limbs, lanes: LaneBits, multiple: u8) -> Limbs = ten!(|i| {
            // Flipping the bits of a limb x gives −1 − x, so the bias is the multiple of p plus one.
            let flipped = v128_xor(a[i], vector!(|lane| (lanes >> lane & 1) * u32::MAX));
            u32x4_add(flipped, vector!(|lane| (lanes >> lane & 1) * (u32::from(multiple) * p_limb(i) + 1)))
        });
        fn add(a: &Limbs, b: &Limbs) -> Limbs = ten!(|i| u32x4_add(a[i], b[i]));
        fn carry(a: &Limbs) -> Limbs = ten!(|i| {
            let excess = u32x4_shr(a[(i + 9) % 10], 25 + i as u32 % 2);
            let own = v128_and(a[i], u32x4_splat((1 << (26 - i % 2)) - 1));
            u32x4_add(own, if i == 0 { Self.times_19_narrow(excess) } else { excess })
        });
    }
}

impl TwoLanes for Radix25<Simd128> {
    #[inline(always)]
    fn firsts(self, a: &[v128; 10], b: &[v128; 10]) -> [v128; 10] {
        ten!(|i| u32x4_shuffle::<0, 4, 1, 5>(a[i], b[i]))
    }

    #[inline(always)]
    fn seconds(self, a: &[v128; 10], b: &[v128; 10]) -> [v128; 10] {
        ten!(|i| u32x4_shuffle::<1, 5, 0, 4>(a[i], b[i]))
    }
}
