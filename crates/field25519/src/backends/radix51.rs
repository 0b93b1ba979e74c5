//! The `u64` backend: five limbs in radix 2^51 (the Ed25519 paper, section 3).

use crate::{
    backend::{Backend, LaneBits, repeat},
    ct,
    packed::Packed,
};

type Limbs = [u64; 5];

const LOW_51: u64 = (1 << 51) - 1;

/// Portable 64-bit arithmetic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Radix51;

impl Backend for Radix51 {
    const LANES: usize = 1;
    type Limbs = Limbs;
    type Mask = u64;

    #[inline(never)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> Limbs {
        let [a, b, c, d] = lane(0).0;
        [
            a & LOW_51,
            (a >> 51 | b << 13) & LOW_51,
            (b >> 38 | c << 26) & LOW_51,
            (c >> 25 | d << 39) & LOW_51,
            d >> 12,
        ]
    }

    #[inline(always)]
    fn store(self, limbs: &Limbs, mut lane: impl FnMut(usize, Packed)) {
        let mut limbs = *limbs;
        limbs[0] += 19 * (limbs[4] >> 51);
        limbs[4] &= LOW_51;
        unroll!(i in [0, 1, 2, 3] {
            limbs[i + 1] += limbs[i] >> 51;
            limbs[i] &= LOW_51;
        });
        let [a, b, c, d, e] = limbs;
        lane(0, Packed([a | b << 51, b >> 13 | c << 38, c >> 26 | d << 25, d >> 39 | e << 12]));
    }

    #[inline(always)]
    fn add(self, a: &Limbs, b: &Limbs) -> Limbs {
        each(|i| a[i] + b[i])
    }

    #[inline(always)]
    fn sub(self, a: &Limbs, b: &Limbs) -> Limbs {
        // Adding 2p keeps every limb positive.
        each(|i| a[i] + 2 * (LOW_51 - if i == 0 { 18 } else { 0 }) - b[i])
    }

    #[inline(always)]
    fn carry(self, a: &Limbs) -> Limbs {
        each(|i| (a[i] & LOW_51) + if i == 0 { 19 * (a[4] >> 51) } else { a[i - 1] >> 51 })
    }

    #[inline]
    fn mul(self, a: &Limbs, b: &Limbs) -> Limbs {
        let mut columns = [0; 5];
        unroll!(k in [0, 1, 2, 3, 4] {
            unroll!(i in [0, 1, 2, 3, 4] {
                // 2^255 ≡ 19 brings the upper half of the product down.
                let j = (k + 5 - i) % 5;
                columns[k] += wide(a[i], if i > k { 19 * b[j] } else { b[j] });
            });
        });
        reduce(&columns)
    }

    #[inline]
    fn mul_small(self, a: &Limbs, small: u32) -> Limbs {
        reduce(&each(|i| wide(a[i], small.into())))
    }

    #[inline]
    fn square(self, a: &Limbs) -> Limbs {
        square(a)
    }

    #[inline(always)]
    fn square_times(self, a: &Limbs, times: u32) -> Limbs {
        repeat(self, a, times, square)
    }

    #[inline(always)]
    fn mask(self, bits: LaneBits) -> u64 {
        ct::mask(bits)
    }

    #[inline(always)]
    fn select(self, mask: u64, picked: &Limbs, otherwise: &Limbs) -> Limbs {
        ct::select(mask, picked, otherwise)
    }
}

#[inline(always)]
fn each<T>(limb: impl Fn(usize) -> T) -> [T; 5] {
    [limb(0), limb(1), limb(2), limb(3), limb(4)]
}

#[inline(always)]
fn wide(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

#[inline(always)]
fn square(a: &Limbs) -> Limbs {
    let mut columns = [0; 5];
    unroll!(k in [0, 1, 2, 3, 4] {
        unroll!(i in [0, 1, 2, 3, 4] {
            let j = (k + 5 - i) % 5;
            if i <= j {
                let left = if i < j { 2 * a[i] } else { a[i] };
                columns[k] += wide(left, if i > k { 19 * a[j] } else { a[j] });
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
fn reduce(columns: &[u128; 5]) -> Limbs {
    let high = each(|i| (columns[i] >> 51) as u64);
    let carried = |i| if i == 0 { 19 * high[4] } else { high[i - 1] };
    Radix51.carry(&each(|i| (columns[i] as u64 & LOW_51) + carried(i)))
}
