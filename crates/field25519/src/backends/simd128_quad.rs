//! Four elements in ten WebAssembly vectors, one limb of each in a vector's four words. Products
//! take them two at a time.

use core::{arch::wasm32::*, mem::transmute};

use super::{
    radix25::{Lanes, Radix25, p_limb, ten},
    simd128::Simd128,
};
use crate::{backend::LaneBits, ct, element::Fe, four::Quad, packed::Packed};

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

/// A `Four` has checked the magnitudes.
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

impl Quad for Simd128 {
    type Limbs = Limbs;

    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        Lanes::outline(self, f)
    }

    #[inline(always)]
    fn share<R>(self, f: impl FnOnce() -> R) -> R {
        Lanes::outline(self, f)
    }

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
        fn permute(a: &Limbs, order: [u8; 4]) -> Limbs = {
            let bytes = vector!(|lane| 0x0302_0100 + 0x0404_0404 * u32::from(order[lane]));
            ten!(|i| u8x16_swizzle(a[i], bytes))
        };
        fn blend(lanes: LaneBits, picked: &Limbs, otherwise: &Limbs) -> Limbs = ten!(|i| {
            vector!(|lane| words(if lanes >> lane & 1 == 1 { picked[i] } else { otherwise[i] })[lane])
        });
        fn select(bit: u32, picked: &Limbs, otherwise: &Limbs) -> Limbs = {
            let mask = u32x4_splat(ct::mask(bit) as u32);
            *Pair::select(mask, &pair(*picked), &pair(*otherwise)).within(1)
        };
        fn negate(a: &Limbs, lanes: LaneBits, multiple: u8) -> Limbs = ten!(|i| {
            // Flipping a limb's bits gives −1 less it.
            let flipped = v128_xor(a[i], vector!(|lane| (lanes >> lane & 1) * u32::MAX));
            u32x4_add(flipped, vector!(|lane| (lanes >> lane & 1) * (u32::from(multiple) * p_limb(i) + 1)))
        });
        fn add(a: &Limbs, b: &Limbs) -> Limbs = ten!(|i| u32x4_add(a[i], b[i]));
        fn carry(a: &Limbs) -> Limbs = ten!(|i| {
            let excess = u32x4_shr(a[(i + 9) % 10], 25 + i as u32 % 2);
            let own = v128_and(a[i], u32x4_splat((1 << (26 - i % 2)) - 1));
            u32x4_add(own, if i == 0 { Self.times_19(excess) } else { excess })
        });
    }
}
