//! Ten limbs in radix 2^25.5 (the Curve25519 paper, section 4), over any kind of integer lanes.
//!
//! Limb i has weight 2^⌈25.5·i⌉, so even limbs hold 26 bits and odd ones 25. At magnitude 3,
//! 19 times a limb still fits 32 bits; at magnitudes 8 and 3, a column of the product is below
//! 124.5·25·2^52 < 2^64.

use crate::{
    backend::{Backend, LaneBits},
    outline,
    packed::Packed,
};

/// Integer lanes with a 32×32→64-bit multiplication: all that an instruction set has to supply.
///
/// Like a [`Backend`], a value of this type proves that the CPU has the instructions.
pub trait Lanes: Copy {
    /// The number of lanes.
    const COUNT: usize;
    /// 32 bits in each lane. No operation below is asked to overflow them.
    type Narrow: Copy;
    /// 64 bits in each lane.
    type Wide: Copy;

    /// See [`Backend::outline`].
    fn outline<R>(self, f: impl FnOnce() -> R) -> R;
    /// Word i of the result holds word i of each `lane(_)`.
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [Self::Wide; 4];
    /// The inverse of `load`.
    fn store(self, words: [Self::Wide; 4], lane: impl FnMut(usize, Packed));
    /// See [`Backend::scan`].
    #[inline(always)]
    fn scan<const N: usize>(
        self,
        first: &[Packed; N],
        rest: &[[Packed; N]],
        index: u32,
    ) -> [Packed; N] {
        Packed::scan(first, rest, index)
    }

    /// `value` in every lane.
    fn splat(self, value: u32) -> Self::Narrow;
    /// a + b.
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    /// a − b.
    fn sub(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    /// 19·a.
    fn times_19(self, a: Self::Narrow) -> Self::Narrow;
    /// All ones in the lanes whose bit is set. The bits may be secret.
    fn mask(self, bits: LaneBits) -> Self::Narrow;
    /// `picked` in the mask's lanes and `otherwise` in the rest.
    fn select(
        self,
        mask: Self::Narrow,
        picked: Self::Narrow,
        otherwise: Self::Narrow,
    ) -> Self::Narrow;

    /// `*a`, for an operand that a product reads ten times. With few registers, read it anew.
    #[inline(always)]
    fn operand(self, a: &Self::Narrow) -> Self::Narrow {
        *a
    }
    /// `a`, computed here and not where it is next used, for lanes whose compiler would move it.
    #[inline(always)]
    fn settled(self, a: Self::Wide) -> Self::Wide {
        a
    }
    /// [`Radix25::columns`], or the same numbers by a way that suits these lanes better.
    #[inline(always)]
    fn columns(self, a: &[Self::Narrow; 10], b: &[Self::Narrow; 10]) -> [Self::Wide; 10] {
        Radix25(self).columns(a, b)
    }
    /// a·b.
    fn mul(self, a: Self::Narrow, b: Self::Narrow) -> Self::Wide;
    /// sum + a·b.
    fn mul_add(self, sum: Self::Wide, a: Self::Narrow, b: Self::Narrow) -> Self::Wide;
    /// The same value, in 64 bits.
    fn widen(self, a: Self::Narrow) -> Self::Wide;
    /// The same value, which fits 32 bits.
    fn narrow(self, a: Self::Wide) -> Self::Narrow;

    /// a + b, which fits.
    fn add_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide;
    /// 19·a, as 16 + 2 + 1.
    #[inline(always)]
    fn times_19_wide(self, a: Self::Wide) -> Self::Wide {
        self.add_wide(self.shl(a, 4), self.add_wide(self.shl(a, 1), a))
    }
    /// a << count, losing the top bits. Like those below, `count` is a constant once inlined.
    fn shl(self, a: Self::Wide, count: u32) -> Self::Wide;
    /// a >> count.
    fn shr(self, a: Self::Wide, count: u32) -> Self::Wide;
    /// The lowest `count` bits of a.
    fn low_bits(self, a: Self::Wide, count: u32) -> Self::Wide;
}

/// Field arithmetic over the lanes `L`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Radix25<L>(pub L);

/// Builds an array of ten, unrolled.
macro_rules! ten {
    (|$i:ident| $limb:expr) => { ten!($i, $limb, 0 1 2 3 4 5 6 7 8 9) };
    ($i:ident, $limb:expr, $($index:literal)+) => { [$({ let $i: usize = $index; $limb }),+] };
}
pub(super) use ten;

/// Builds an array of five, unrolled.
macro_rules! five {
    (|$i:ident| $limb:expr) => { $crate::backends::radix25::ten!($i, $limb, 0 1 2 3 4) };
}
pub(super) use five;

/// Evaluates a step that has many callers. WebAssembly is downloaded, so there they share one copy.
macro_rules! shared {
    ($backend:expr, $step:expr) => {{
        #[cfg(target_family = "wasm")]
        let result = outline!($backend, $step);
        #[cfg(not(target_family = "wasm"))]
        let result = $step;
        result
    }};
}

/// The same for a short step, which in lanes would cost less than its call.
macro_rules! linear {
    ($backend:expr, $step:expr) => {
        if L::COUNT > 1 { $step } else { shared!($backend, $step) }
    };
}

/// The position of limb i's lowest bit.
#[inline(always)]
const fn offset(i: usize) -> u32 {
    (51 * i as u32).div_ceil(2)
}

/// The number of bits in limb i.
#[inline(always)]
const fn width(i: usize) -> u32 {
    26 - (i as u32 & 1)
}

/// Limb i of p.
#[inline(always)]
pub const fn p_limb(i: usize) -> u32 {
    (1 << width(i)) - if i == 0 { 19 } else { 1 }
}

impl<L: Lanes> Radix25<L> {
    /// Cuts four words into limbs.
    #[inline(always)]
    fn unpack(self, words: &[L::Wide; 4]) -> [L::Narrow; 10] {
        let v = self.0;
        shared!(
            self,
            ten!(|i| {
                let (word, shift) = (offset(i) as usize / 64, offset(i) % 64);
                let mut limb = v.shr(words[word], shift);
                if shift + width(i) > 64 {
                    limb = v.add_wide(limb, v.shl(words[word + 1], 64 - shift));
                }
                // The last limb keeps bit 255.
                v.narrow(if i < 9 { v.low_bits(limb, width(i)) } else { limb })
            })
        )
    }

    /// Carries limbs, and joins them into four words.
    #[inline(always)]
    fn pack(self, a: &[L::Narrow; 10]) -> [L::Wide; 4] {
        let v = self.0;
        shared!(self, {
            let mut limbs = ten!(|i| v.widen(a[i]));
            unroll!(i in [9, 0, 1, 2, 3, 4, 5, 6, 7, 8] {
                self.carry_limb(&mut limbs, i);
            });
            let mut words = [v.widen(v.splat(0)); 4];
            unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
                let (word, shift) = (offset(i) as usize / 64, offset(i) % 64);
                words[word] = v.add_wide(words[word], v.shl(limbs[i], shift));
                if shift + width(i) > 64 {
                    words[word + 1] = v.shr(limbs[i], 64 - shift);
                }
            });
            words
        })
    }

    /// Moves the excess of limb i into the next limb, or from the last into the first.
    #[inline(always)]
    fn carry_limb(self, limbs: &mut [L::Wide; 10], i: usize) {
        let v = self.0;
        let mut excess = v.shr(limbs[i], width(i));
        if i == 9 {
            // 2^255 ≡ 19. The excess can pass 32 bits, so it cannot be multiplied.
            excess = v.times_19_wide(excess);
        }
        limbs[i] = v.low_bits(limbs[i], width(i));
        limbs[(i + 1) % 10] = v.add_wide(limbs[(i + 1) % 10], excess);
    }

    /// Carries 64-bit columns in two interleaved chains. Only limbs 1 and 5 end above their
    /// widths, by less than 2^18.
    #[inline(always)]
    fn reduce(self, mut columns: [L::Wide; 10]) -> [L::Narrow; 10] {
        unroll!(i in [0, 4, 1, 5, 2, 6, 3, 7, 4, 8, 9, 0] {
            self.carry_limb(&mut columns, i);
        });
        ten!(|i| self.0.narrow(columns[i]))
    }

    /// The columns of a·b, in a hundred products.
    #[inline(always)]
    pub fn columns(self, a: &[L::Narrow; 10], b: &[L::Narrow; 10]) -> [L::Wide; 10] {
        let v = self.0;
        let wrapped = ten!(|j| if j > 0 { v.times_19(v.operand(&b[j])) } else { b[j] });
        let mut columns = ten!(|j| v.mul(a[0], v.operand(&b[j])));
        unroll!(i in [1, 2, 3, 4, 5, 6, 7, 8, 9] {
            // Two odd limbs' weights multiply to twice their column's.
            let doubled = v.add(a[i], a[i]);
            unroll!(j in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
                let left = if i & j & 1 == 1 { doubled } else { a[i] };
                let right = v.operand(if i + j >= 10 { &wrapped[j] } else { &b[j] });
                columns[(i + j) % 10] = v.mul_add(columns[(i + j) % 10], left, right);
            });
        });
        columns
    }
}

impl<L: Lanes> Backend for Radix25<L> {
    const LANES: usize = L::COUNT;
    type Limbs = [L::Narrow; 10];
    type Mask = L::Narrow;

    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        self.0.outline(f)
    }

    #[inline(always)]
    fn product<R>(self, f: impl FnOnce() -> R) -> R {
        self.0.outline(f)
    }

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> Self::Limbs {
        self.unpack(&self.0.load(lane))
    }

    #[inline(always)]
    fn store(self, a: &Self::Limbs, lane: impl FnMut(usize, Packed)) {
        self.0.store(self.pack(a), lane);
    }

    #[inline(always)]
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        linear!(self, ten!(|i| self.0.add(a[i], b[i])))
    }

    #[inline(always)]
    fn sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        let v = self.0;
        linear!(
            self,
            ten!(|i| {
                // Adding 2p keeps every limb positive.
                v.sub(v.add(a[i], v.splat(2 * p_limb(i))), b[i])
            })
        )
    }

    #[inline(always)]
    fn carry(self, a: &Self::Limbs) -> Self::Limbs {
        outline!(self, self.reduce(ten!(|i| self.0.widen(a[i]))))
    }

    #[inline(always)]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.reduce(self.0.columns(a, b))
    }

    #[inline(always)]
    fn mul_small(self, a: &Self::Limbs, small: u32) -> Self::Limbs {
        let v = self.0;
        outline!(self, self.reduce(ten!(|i| v.mul(a[i], v.splat(small)))))
    }

    #[inline(always)]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        let v = self.0;
        let wrapped = ten!(|j| if j >= 5 { v.times_19(a[j]) } else { a[j] });
        let doubled = v.add(a[0], a[0]);
        let mut columns = ten!(|j| v.mul(if j == 0 { a[0] } else { doubled }, a[j]));
        unroll!(i in [1, 2, 3, 4, 5, 6, 7, 8, 9] {
            let doubled = v.add(a[i], a[i]);
            let multiples = [a[i], doubled, v.add(doubled, doubled)];
            unroll!(j in [1, 2, 3, 4, 5, 6, 7, 8, 9] {
                if i <= j {
                    // Doubled once for a cross term, and once more for two odd limbs.
                    let left = multiples[usize::from(i < j) + (i & j & 1)];
                    let right = if i + j >= 10 { wrapped[j] } else { a[j] };
                    columns[(i + j) % 10] = v.mul_add(columns[(i + j) % 10], left, right);
                }
            });
        });
        self.reduce(columns)
    }

    #[inline(always)]
    fn mask(self, bits: LaneBits) -> Self::Mask {
        self.0.mask(bits)
    }

    #[inline(always)]
    fn select(
        self,
        mask: Self::Mask,
        picked: &Self::Limbs,
        otherwise: &Self::Limbs,
    ) -> Self::Limbs {
        linear!(self, ten!(|i| self.0.select(mask, picked[i], otherwise[i])))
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
