//! Five limbs in radix 2^51, over lanes with a 52-bit multiplier.
//!
//! A 52-bit factor has no room for a sum of 51-bit limbs, so a product starts by carrying both its
//! factors. It then need not carry its result: those limbs are below 250·2^51 < 2^59, and that is
//! the unit in which magnitudes count here.

#[cfg(kernel = "avx512")]
#[clippy::msrv = "1.89"]
mod avx512;

use saltflat_base::internal::{LaneBits, Lanes, Multiplier52, unroll, wrapped_token};

use crate::element::{Backend, Packed, repeat};

/// Field arithmetic over the lanes `I`.
#[derive(Clone, Copy, Debug)]
pub struct Ifma51<I>(pub I);

wrapped_token!(impl<I: Multiplier52> for Ifma51<I>);

type Limbs<I> = [<I as Lanes>::Vector; 5];

/// Repeats for each pair of limbs, from the top, since the upper columns have further to go.
macro_rules! each_pair {
    (|$i:ident, $j:ident| $body:expr) => {{
        unroll!($i in [4, 3, 2, 1, 0] {
            unroll!($j in [4, 3, 2, 1, 0] {
                $body;
            });
        });
    }};
}

impl<I: Multiplier52> Ifma51<I> {
    /// One round of parallel carries, which leaves any limbs below 2^51 + 19·2^13 < 2^51 + 2^18.
    #[inline(always)]
    fn factor(self, a: &Limbs<I>) -> Limbs<I> {
        let v = self.0;
        five!(|i| {
            let (own, excess) = (v.low_bits(a[i], 51), v.shr(a[(i + 4) % 5], 51));
            if i == 0 { v.mul_add_low(own, excess, v.splat(19)) } else { v.add(own, excess) }
        })
    }

    /// Brings down the upper columns, since 2^255 ≡ 19.
    #[inline(always)]
    fn fold(self, columns: &[I::Vector; 10]) -> Limbs<I> {
        let v = self.0;
        five!(|k| v.add(columns[k], v.times_19(columns[k + 5])))
    }

    /// a·b. A product's high half has weight 2^52, twice that of the next column.
    #[inline(always)]
    pub fn product<const SOON: bool>(self, a: &Limbs<I>, b: &Limbs<I>) -> Limbs<I> {
        let (v, a, b) = (self.0, self.factor(a), self.factor(b));
        let mut high = [v.splat(0); 10];
        each_pair!(|i, j| high[i + j + 1] = v.mul_add_high(high[i + j + 1], a[i], b[j]));
        self.fold(&self.twice_plus::<SOON>(
            &high,
            #[inline(always)]
            |sum| each_pair!(|i, j| sum[i + j] = v.mul_add_low(sum[i + j], a[i], b[j])),
        ))
    }

    /// a². A cross term counts double, and so does a high half: some count four times, some twice and
    /// some once.
    #[inline(always)]
    fn squared<const SOON: bool>(self, a: &Limbs<I>) -> Limbs<I> {
        let (v, a) = (self.0, self.factor(a));
        let mut high = [v.splat(0); 10];
        each_pair!(|i, j| if i < j {
            high[i + j + 1] = v.mul_add_high(high[i + j + 1], a[i], a[j]);
        });
        let half = self.twice_plus::<SOON>(
            &high,
            #[inline(always)]
            |sum| {
                each_pair!(|i, j| if i < j {
                    sum[i + j] = v.mul_add_low(sum[i + j], a[i], a[j]);
                } else if i == j {
                    sum[2 * i + 1] = v.mul_add_high(sum[2 * i + 1], a[i], a[i]);
                })
            },
        );
        self.fold(&self.twice_plus::<SOON>(
            &half,
            #[inline(always)]
            |sum| {
                unroll!(i in [4, 3, 2, 1, 0] {
                    sum[2 * i] = v.mul_add_low(sum[2 * i], a[i], a[i]);
                });
            },
        ))
    }

    /// Twice the columns, plus what `accumulate` adds. For a result that the next step waits for,
    /// `SOON` lets it start from zero without waiting for them, at the cost of one sum more.
    #[inline(always)]
    fn twice_plus<const SOON: bool>(
        self,
        columns: &[I::Vector; 10],
        accumulate: impl FnOnce(&mut [I::Vector; 10]),
    ) -> [I::Vector; 10] {
        let v = self.0;
        let twice = ten!(|k| v.add(columns[k], columns[k]));
        let mut sum = if SOON { [v.splat(0); 10] } else { twice };
        accumulate(&mut sum);
        if SOON { ten!(|k| v.add(sum[k], twice[k])) } else { sum }
    }

    /// −a, as `magnitude`·2^8·p − a, for an a of lesser magnitude.
    #[inline(always)]
    pub fn negated(self, a: &Limbs<I>, magnitude: u8) -> Limbs<I> {
        let v = self.0;
        five!(|i| {
            let p_limb = (1 << 51) - if i == 0 { 19 } else { 1 };
            v.sub(v.splat(u64::from(magnitude) * (p_limb << 8)), a[i])
        })
    }
}

impl<I: Multiplier52> Backend for Ifma51<I> {
    const LANES: usize = I::COUNT;
    type Limbs = Limbs<I>;
    type Mask = I::Vector;

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> Limbs<I> {
        let (v, words) = (self.0, self.0.load(|i| &lane(i).0));
        five!(|i| match i as u32 {
            0 => v.low_bits(words[0], 51),
            4 => v.shr(words[3], 12),
            n =>
                v.low_bits(v.add(v.shr(words[i - 1], 64 - 13 * n), v.shl(words[i % 4], 13 * n)), 51),
        })
    }

    #[inline(always)]
    fn store(self, a: &Limbs<I>, mut lane: impl FnMut(usize, Packed)) {
        let (v, mut limbs) = (self.0, self.factor(a));
        let mut words = [limbs[0]; 4];
        unroll!(i in [0, 1, 2, 3] {
            limbs[i + 1] = v.add(limbs[i + 1], v.shr(limbs[i], 51));
            let shift = 13 * i as u32;
            words[i] = v.add(v.shr(v.low_bits(limbs[i], 51), shift), v.shl(limbs[i + 1], 51 - shift));
        });
        v.store(
            words,
            #[inline(always)]
            |i, words| lane(i, Packed(words)),
        );
    }

    #[inline(always)]
    fn add(self, a: &Limbs<I>, b: &Limbs<I>) -> Limbs<I> {
        five!(|i| self.0.add(a[i], b[i]))
    }

    #[inline(always)]
    fn sub(self, a: &Limbs<I>, b: &Limbs<I>) -> Limbs<I> {
        self.add(a, &self.negated(b, 2))
    }

    #[inline(always)]
    fn carry(self, a: &Limbs<I>) -> Limbs<I> {
        self.factor(a)
    }

    #[inline(always)]
    fn mul(self, a: &Limbs<I>, b: &Limbs<I>) -> Limbs<I> {
        self.product::<false>(a, b)
    }

    #[inline(always)]
    fn mul_small(self, a: &Limbs<I>, small: u32) -> Limbs<I> {
        let (v, a, small) = (self.0, self.factor(a), self.0.splat(small.into()));
        five!(|k| {
            let high = v.mul_add_high(v.splat(0), a[(k + 4) % 5], small);
            let high = if k == 0 { v.times_19(high) } else { high };
            v.mul_add_low(v.add(high, high), a[k], small)
        })
    }

    #[inline(always)]
    fn square(self, a: &Limbs<I>) -> Limbs<I> {
        self.squared::<false>(a)
    }

    #[inline(always)]
    fn square_times(self, a: &Limbs<I>, times: u32) -> Limbs<I> {
        repeat(
            self,
            a,
            times,
            #[inline(always)]
            |a| self.squared::<true>(a),
        )
    }

    #[inline(always)]
    fn mask(self, bits: LaneBits) -> Self::Mask {
        self.0.mask(bits)
    }

    #[inline(always)]
    fn select(self, mask: Self::Mask, picked: &Limbs<I>, otherwise: &Limbs<I>) -> Limbs<I> {
        five!(|i| self.0.select(mask, picked[i], otherwise[i]))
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
}
