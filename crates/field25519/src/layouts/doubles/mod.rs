//! Six signed limbs in doubles: the Curve25519 paper's idea (section 4), on fused multiply-add.
//!
//! A limb carries its own weight. Limb i is a multiple of 2^e(i), where e(i) = ⌈42.5·i⌉, and at
//! magnitude m it is at most m·(1 + 2^−7)·2^(e(i + 1) − 1) in size. Every value on the way is an
//! integer below 2^600, so none is subnormal or infinite.
//!
//! Only one kind of step rounds. The doubles around 1.5·2^(52 + e) are 2^e apart, so adding that
//! *anchor* rounds a value to a multiple of 2^e. All others are exact: `tests/doubles.rs` proves it.

#[cfg(kernel = "fused")]
mod simd128;

use saltflat_base::internal::{
    Constant, FusedMultiplier, LaneBits, outline, unroll, wrapped_token,
};

use crate::element::{Backend, Packed};

/// Field arithmetic over the lanes `L`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Doubles<L>(pub L);

wrapped_token!(impl<L: FusedMultiplier> for Doubles<L>);

/// e(i), for a limb or for a column of a product. e(6 + i) = 255 + e(i).
#[inline(always)]
pub const fn offset(i: usize) -> u32 {
    (85 * i as u32).div_ceil(2)
}

const fn two_to(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// A table of constants, for each i from 0 to 11.
macro_rules! table {
    (|$i:ident| $value:expr) => {
        ten!($i, Constant([$value; 2]), 0 1 2 3 4 5 6 7 8 9 10 11)
    };
}

/// Anchor i rounds to a multiple of 2^e(i).
static ANCHORS: [Constant; 12] = table!(|i| 1.5 * two_to(52 + offset(i) as i32));
/// The lowest bit of power i's significand has the weight 2^e(i).
static POWERS: [Constant; 12] = table!(|i| two_to(52 + offset(i) as i32));
/// Power i, plus limb i of 8p = Σ 8·(2^e(i + 1) − 2^e(i)) − 8·18.
static LIFTED_POWERS: [Constant; 12] = table!(|i| {
    let (low, high) = (two_to(offset(i) as i32), two_to(offset(i + 1) as i32));
    two_to(52) * low + 8.0 * (high - low * if i == 0 { 19.0 } else { 1.0 })
});
/// 2^255 ≡ 19, so a multiple of 2^255 keeps its residue when multiplied by this.
static WRAP: Constant = Constant([19.0 * two_to(-255); 2]);

impl<L: FusedMultiplier> Doubles<L> {
    /// A sum of products, as a multiple of 2^e(k + 1) and the small rest.
    ///
    /// The running sum starts at the anchor, so each product adds its own rounded value to it. The
    /// product less that value has only 43 bits, and a second fused step gives it exactly.
    #[inline(always)]
    fn column(
        self,
        k: usize,
        factors: impl Fn(usize) -> Option<(L::Double, L::Double)>,
    ) -> (L::Double, L::Double) {
        let v = self.0;
        let anchor = v.constant(&ANCHORS[k + 1]);
        let (mut high, mut low) = (anchor, None);
        unroll!(i in [0, 1, 2, 3, 4, 5] {
            if let Some((a, b)) = factors(i) {
                let next = v.fused(a, b, high);
                let rest = v.fused(a, b, v.minus(high, next));
                (high, low) = (next, Some(match low { Some(low) => v.plus(low, rest), None => rest }));
            }
        });
        (v.minus(high, anchor), low.unwrap_or(anchor))
    }

    /// The limbs of a product, given the factors of term i of each column k.
    #[inline(always)]
    fn product(
        self,
        factors: impl Fn(usize, usize) -> Option<(L::Double, L::Double)>,
    ) -> [L::Double; 6] {
        let v = self.0;
        // Each limb is a column's rest and the high part of the column below. From 6 on they wrap.
        let columns =
            ten!(k, self.column(k, #[inline(always)] |i| factors(k, i)), 0 1 2 3 4 5 6 7 8 9 10);
        let limbs = ten!(k, match k {
            0 => columns[0].1,
            11 => columns[10].0,
            _ => v.plus(columns[k.min(10)].1, columns[k.max(1) - 1].0),
        }, 0 1 2 3 4 5 6 7 8 9 10 11);
        self.carried(&six!(|k| v.fused(limbs[k + 6], v.constant(&WRAP), limbs[k])))
    }

    /// Moves each limb's high part into the next, all at once. Limbs of 53 bits give magnitude 1.
    #[inline(always)]
    fn carried(self, a: &[L::Double; 6]) -> [L::Double; 6] {
        let v = self.0;
        let high = six!(|i| {
            let anchor = v.constant(&ANCHORS[i + 1]);
            v.minus(v.plus(a[i], anchor), anchor)
        });
        self.joined(&high, &six!(|i| v.minus(a[i], high[i])))
    }

    /// Adds the high part of each limb to the low part of the next.
    #[inline(always)]
    fn joined(self, high: &[L::Double; 6], low: &[L::Double; 6]) -> [L::Double; 6] {
        let v = self.0;
        six!(|i| match i {
            0 => v.fused(high[5], v.constant(&WRAP), low[0]),
            _ => v.plus(high[i - 1], low[i]),
        })
    }

    /// Cuts four words into limbs.
    #[inline(never)]
    fn unpack(self, rows: [&Packed; 2]) -> [L::Double; 6] {
        const { assert!(L::COUNT <= 2) };
        let v = self.0;
        let words = v.load(|lane| &rows[lane].0);
        self.carried(&six!(|i| {
            let (word, shift) = (offset(i) as usize / 64, offset(i) % 64);
            let width = offset(i + 1) - offset(i);
            let mut bits = v.shr(words[word], shift);
            if shift + width > 64 {
                bits = v.add(bits, v.shl(words[word + 1], 64 - shift));
            }
            // The last limb keeps bit 255.
            let bits = if i < 5 { v.low_bits(bits, width) } else { bits };
            let power = v.constant(&POWERS[i]);
            v.minus(v.with_significand(power, bits), power)
        }))
    }

    /// Makes the limbs positive by adding 8p, carries them as integers, and joins them into words.
    #[inline(never)]
    fn pack(self, a: &[L::Double; 6]) -> [L::Vector; 4] {
        // No value leaves the doubles in any other way.
        #[cfg(kernel = "fused")]
        simd128::stop_unless_fused();
        let v = self.0;
        let mut limbs = six!(|i| {
            v.significand(v.constant(&POWERS[i]), v.plus(a[i], v.constant(&LIFTED_POWERS[i])))
        });
        unroll!(i in [5, 0, 1, 2, 3, 4] {
            let width = offset(i + 1) - offset(i);
            let excess = v.shr(limbs[i], width);
            limbs[i] = v.low_bits(limbs[i], width);
            let next = (i + 1) % 6;
            limbs[next] = v.add(limbs[next], if i == 5 { v.times_19(excess) } else { excess });
        });
        let mut words = [limbs[0]; 4];
        unroll!(i in [1, 2, 3, 4, 5] {
            let (word, shift) = (offset(i) as usize / 64, offset(i) % 64);
            // Limb 3 starts its word.
            words[word] = if i == 3 { limbs[i] } else { v.add(words[word], v.shl(limbs[i], shift)) };
            if offset(i + 1) > 64 * (word as u32 + 1) {
                words[word + 1] = v.shr(limbs[i], 64 - shift);
            }
        });
        words
    }
}

impl<L: FusedMultiplier> Backend for Doubles<L> {
    const LANES: usize = L::COUNT;
    type Limbs = [L::Double; 6];
    type Mask = L::Mask;

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> Self::Limbs {
        self.unpack([lane(0), lane(L::COUNT - 1)])
    }

    #[inline(always)]
    fn store(self, a: &Self::Limbs, mut lane: impl FnMut(usize, Packed)) {
        self.0.store(
            self.pack(a),
            #[inline(always)]
            |i, words| lane(i, Packed(words)),
        );
    }

    #[inline(always)]
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        six!(|i| self.0.plus(a[i], b[i]))
    }

    #[inline(always)]
    fn sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        six!(|i| self.0.minus(a[i], b[i]))
    }

    #[inline(never)]
    fn carry(self, a: &Self::Limbs) -> Self::Limbs {
        self.carried(a)
    }

    #[inline(never)]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.product(
            #[inline(always)]
            |k, i| {
                (i <= k && k - i < 6).then(
                    #[inline(always)]
                    || (a[i], b[k - i]),
                )
            },
        )
    }

    #[inline(always)]
    fn mul_small(self, a: &Self::Limbs, small: u32) -> Self::Limbs {
        let v = self.0;
        outline!(self, {
            let small = v.integer(small);
            let parts = six!(|k| self.column(
                k,
                #[inline(always)]
                |i| (i == 0).then_some((a[k], small))
            ));
            self.joined(&six!(|i| parts[i].0), &six!(|i| parts[i].1))
        })
    }

    #[inline(never)]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        let doubled = self.add(a, a);
        self.product(
            #[inline(always)]
            |k, i| {
                let left = if 2 * i < k { doubled[i] } else { a[i] };
                (2 * i <= k && k - i < 6).then(
                    #[inline(always)]
                    || (left, a[k - i]),
                )
            },
        )
    }

    #[inline(always)]
    fn mask(self, bits: LaneBits) -> L::Mask {
        self.0.lane_mask(bits)
    }

    #[inline(always)]
    fn select(self, mask: L::Mask, picked: &Self::Limbs, otherwise: &Self::Limbs) -> Self::Limbs {
        six!(|i| self.0.pick(mask, picked[i], otherwise[i]))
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
