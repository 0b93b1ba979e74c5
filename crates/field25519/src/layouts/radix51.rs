//! The `u64` backend: five limbs in radix 2^51 (the Ed25519 paper, section 3).

use core::{
    marker::PhantomData,
    ops::{Add, BitAnd, BitOr, Mul, Shl, Shr, Sub},
};

use saltflat_base::internal::{LaneBits, Token, mask, select, unroll};

use crate::element::{Backend, Packed, repeat};

const LOW_51: u64 = (1 << 51) - 1;

/// A `u64`, or in the proof of the limb bounds, a range of them.
pub trait Limb:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitOr<Output = Self>
    + Mul<u64, Output = Self>
    + BitAnd<u64, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// A `u128`.
    type Wide: Copy + Default + Add<Output = Self::Wide>;

    /// A constant.
    fn constant(value: u64) -> Self;
    /// The words of an element.
    fn load(value: &Packed) -> [Self; 4];
    /// The element with these words.
    fn store(words: [Self; 4]) -> Packed;
    /// `picked` under a mask of ones, `otherwise` under a mask of zeros.
    fn select(mask: u64, picked: &[Self; 5], otherwise: &[Self; 5]) -> [Self; 5];
    /// The whole product.
    fn wide(self, other: Self) -> Self::Wide;
    /// The low 51 bits, and the rest, which must fit.
    fn split(wide: Self::Wide) -> [Self; 2];
}

impl Limb for u64 {
    type Wide = u128;

    #[inline(always)]
    fn constant(value: u64) -> u64 {
        value
    }

    #[inline(always)]
    fn load(value: &Packed) -> [u64; 4] {
        value.0
    }

    #[inline(always)]
    fn store(words: [u64; 4]) -> Packed {
        Packed(words)
    }

    #[inline(always)]
    fn select(mask: u64, picked: &[u64; 5], otherwise: &[u64; 5]) -> [u64; 5] {
        select(mask, picked, otherwise)
    }

    #[inline(always)]
    fn wide(self, other: u64) -> u128 {
        u128::from(self) * u128::from(other)
    }

    #[inline(always)]
    fn split(wide: u128) -> [u64; 2] {
        [wide as u64 & LOW_51, (wide >> 51) as u64]
    }
}

/// Portable 64-bit arithmetic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Radix51<L>(pub PhantomData<L>);

impl<L: Limb> Token for Radix51<L> {}

impl<L: Limb> Backend for Radix51<L> {
    const LANES: usize = 1;
    type Limbs = [L; 5];
    type Mask = u64;

    #[inline(always)]
    fn outline_if_long<R>(self, f: impl FnOnce() -> R) -> R {
        self.outline(f)
    }

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [L; 5] {
        let [a, b, c, d] = L::load(lane(0));
        [
            a & LOW_51,
            (a >> 51 | b << 13) & LOW_51,
            (b >> 38 | c << 26) & LOW_51,
            (c >> 25 | d << 39) & LOW_51,
            d >> 12,
        ]
    }

    #[inline(always)]
    fn store(self, limbs: &[L; 5], mut lane: impl FnMut(usize, Packed)) {
        let mut limbs = *limbs;
        (limbs[0], limbs[4]) = (limbs[0] + (limbs[4] >> 51) * 19, limbs[4] & LOW_51);
        unroll!(i in [0, 1, 2, 3] {
            (limbs[i + 1], limbs[i]) = (limbs[i + 1] + (limbs[i] >> 51), limbs[i] & LOW_51);
        });
        let [a, b, c, d, e] = limbs;
        lane(0, L::store([a | b << 51, b >> 13 | c << 38, c >> 26 | d << 25, d >> 39 | e << 12]));
    }

    #[inline(always)]
    fn add(self, a: &[L; 5], b: &[L; 5]) -> [L; 5] {
        each(|i| a[i] + b[i])
    }

    #[inline(always)]
    fn sub(self, a: &[L; 5], b: &[L; 5]) -> [L; 5] {
        // Adding 2p keeps every limb positive.
        each(|i| a[i] + L::constant(2 * (LOW_51 - if i == 0 { 18 } else { 0 })) - b[i])
    }

    #[inline(always)]
    fn carry(self, a: &[L; 5]) -> [L; 5] {
        carry(a)
    }

    #[inline(always)]
    fn mul(self, a: &[L; 5], b: &[L; 5]) -> [L; 5] {
        let mut columns = [L::Wide::default(); 5];
        unroll!(k in [0, 1, 2, 3, 4] {
            unroll!(i in [0, 1, 2, 3, 4] {
                // 2^255 ≡ 19 brings the upper half of the product down.
                let j = (k + 5 - i) % 5;
                columns[k] = columns[k] + a[i].wide(if i > k { b[j] * 19 } else { b[j] });
            });
        });
        reduce(&columns)
    }

    #[inline]
    fn mul_small(self, a: &[L; 5], small: u32) -> [L; 5] {
        reduce(&each(|i| a[i].wide(L::constant(small.into()))))
    }

    #[inline(always)]
    fn square(self, a: &[L; 5]) -> [L; 5] {
        square(a)
    }

    #[inline(always)]
    fn square_times(self, a: &[L; 5], times: u32) -> [L; 5] {
        repeat(self, a, times, square)
    }

    #[inline(always)]
    fn mask(self, bits: LaneBits) -> u64 {
        mask(bits)
    }

    #[inline(always)]
    fn select(self, mask: u64, picked: &[L; 5], otherwise: &[L; 5]) -> [L; 5] {
        L::select(mask, picked, otherwise)
    }
}

#[inline(always)]
fn each<T>(limb: impl Fn(usize) -> T) -> [T; 5] {
    [limb(0), limb(1), limb(2), limb(3), limb(4)]
}

#[inline(always)]
fn carry<L: Limb>(a: &[L; 5]) -> [L; 5] {
    each(|i| (a[i] & LOW_51) + if i == 0 { (a[4] >> 51) * 19 } else { a[i - 1] >> 51 })
}

#[inline(always)]
fn square<L: Limb>(a: &[L; 5]) -> [L; 5] {
    let mut columns = [L::Wide::default(); 5];
    unroll!(k in [0, 1, 2, 3, 4] {
        unroll!(i in [0, 1, 2, 3, 4] {
            let j = (k + 5 - i) % 5;
            if i <= j {
                let left = if i < j { a[i] * 2 } else { a[i] };
                columns[k] = columns[k] + left.wide(if i > k { a[j] * 19 } else { a[j] });
            }
        });
    });
    reduce(&columns)
}

/// Two rounds of parallel carries.
///
/// With magnitudes 8 and 3, a column is below 77·25·2^102 < 2^113, and the top one, which has no
/// factor 19 yet, below 5·25·2^102 < 2^109. So each first-round limb is below 2^63.
#[inline(always)]
fn reduce<L: Limb>(columns: &[L::Wide; 5]) -> [L; 5] {
    let parts = each(|i| L::split(columns[i]));
    carry(&each(|i| parts[i][0] + if i == 0 { parts[4][1] * 19 } else { parts[i - 1][1] }))
}
