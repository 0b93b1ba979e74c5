//! Limbs of 44, 44 and 42 bits, for lanes with a 52×52-bit multiplier.

use saltflat_base::internal::{Multiplier52, Row, unroll};

use super::{lanes::Layout, serial::Residue};

/// The layout over the lanes `L`.
#[derive(Clone, Copy)]
pub struct Radix44<L>(pub L);

saltflat_base::wrapped_token!(impl<L: Multiplier52> for Radix44<L>);

impl<L: Multiplier52> Radix44<L> {
    /// The limbs of low + high·2^64 + top·2^128.
    #[inline(always)]
    fn split(self, low: L::Vector, high: L::Vector, top: L::Vector) -> [L::Vector; 3] {
        let v = self.0;
        [
            v.low_bits(low, 44),
            v.low_bits(v.add(v.shr(low, 44), v.shl(high, 20)), 44),
            v.add(v.shr(high, 24), v.shl(top, 40)),
        ]
    }
}

impl<L: Multiplier52> Layout for Radix44<L> {
    const COUNT: usize = L::COUNT;
    const FEWEST_BLOCKS: usize = 4 * L::COUNT;
    type Limbs = [L::Vector; 3];
    /// The limbs, and twenty times each for the terms that wrap: 2^132 ≡ 20.
    type Factor = [Self::Limbs; 2];

    #[inline(always)]
    fn load<'a>(
        self,
        pairs: impl Fn(usize) -> &'a Row,
        tops: impl Fn(usize) -> &'a Row,
    ) -> [Self::Limbs; 2] {
        // The lanes' order does not matter, and in this one eight lanes load whole vectors.
        let order = |lane: usize| if L::COUNT == 8 { lane % 4 * 2 + lane / 4 } else { lane };
        let words = self.0.load(|lane| pairs(order(lane)));
        let tops = self.0.load(|lane| tops(order(lane)));
        [self.split(words[0], words[1], tops[0]), self.split(words[2], words[3], tops[1])]
    }

    #[inline(always)]
    fn factor(self, limbs: &Self::Limbs) -> Self::Factor {
        let (v, mut wrapped) = (self.0, *limbs);
        unroll!(i in [1, 2] {
            wrapped[i] = v.mul_add_low(v.splat(0), limbs[i], v.splat(20));
        });
        [*limbs, wrapped]
    }

    /// The limbs of h + a are below 2^45.1, 2^45.1 and 2^43, and a factor's below 2^44.1, 2^44.1
    /// and 2^42.4. So the top column's high half is below 2^38.5 and the others' below 2^43, and
    /// they fit 52 bits once scaled. No column passes 2^56, and one round of carries leaves each limb
    /// within 2^16 of its width.
    #[inline(always)]
    fn step(
        self,
        h: &Self::Limbs,
        [a, b]: &[Self::Limbs; 2],
        [x, y]: &[Self::Factor; 2],
    ) -> Self::Limbs {
        let v = self.0;
        let (mut low, mut high) = ([v.splat(0); 3], [v.splat(0); 3]);
        // b does not wait for the last step's carries, so it goes first.
        unroll!(term in [0, 1, 2, 3, 4, 5] {
            let i = term % 3;
            let (limb, factor) = if term < 3 { (b[i], y) } else { (v.add(h[i], a[i]), x) };
            unroll!(k in [0, 1, 2] {
                let factor = factor[usize::from(i > k)][(k + 3 - i) % 3];
                low[k] = v.mul_add_low(low[k], limb, factor);
                high[k] = v.mul_add_high(high[k], limb, factor);
            });
        });
        // A high half has 2^8 times the next limb's weight, and the last one 2^140 ≡ 5·2^10.
        let c0 = v.mul_add_low(low[0], high[2], v.splat(5 << 10));
        let c1 = v.mul_add_low(low[1], high[0], v.splat(1 << 8));
        let c2 = v.mul_add_low(low[2], high[1], v.splat(1 << 8));
        [
            v.mul_add_low(v.low_bits(c0, 44), v.shr(c2, 42), v.splat(5)),
            v.add(v.low_bits(c1, 44), v.shr(c0, 44)),
            v.add(v.low_bits(c2, 42), v.shr(c1, 44)),
        ]
    }

    #[inline(always)]
    fn total(self, h: &Self::Limbs) -> Residue {
        let mut sums = [0; 3];
        self.0.store([h[0], h[1], h[2], h[2]], |_, lane| {
            sums.iter_mut().zip(lane).for_each(|(sum, word)| *sum += word);
        });
        Residue::from_limbs(sums, 44)
    }
}
