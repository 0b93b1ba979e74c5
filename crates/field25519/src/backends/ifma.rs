//! Lanes with a 52×52-bit multiplier, as AVX-512 IFMA has, and a model of one in plain integers.

use crate::{backend::LaneBits, ct, packed::Packed};

/// Lanes of 64 bits whose low 52 can be multiplied. A value proves that the CPU has the instructions.
pub trait Ifma: Copy {
    /// The number of lanes.
    const COUNT: usize;
    /// 64 bits in each lane. No operation below is asked to overflow them.
    type Vector: Copy;

    /// See [`Backend::outline`](crate::backend::Backend::outline).
    fn outline<R>(self, f: impl FnOnce() -> R) -> R;
    /// Word i of the result holds word i of each `lane(_)`.
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [Self::Vector; 4];
    /// The inverse of `load`.
    fn store(self, words: [Self::Vector; 4], lane: impl FnMut(usize, Packed));

    /// See [`Backend::scan`](crate::backend::Backend::scan).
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
    fn splat(self, value: u64) -> Self::Vector;
    /// a + b.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a − b.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a << count, losing the top bits. Like those below, `count` is a constant once inlined.
    fn shl(self, a: Self::Vector, count: u32) -> Self::Vector;
    /// a >> count.
    fn shr(self, a: Self::Vector, count: u32) -> Self::Vector;
    /// The lowest `count` bits of a.
    fn low_bits(self, a: Self::Vector, count: u32) -> Self::Vector;
    /// `a`, hidden from a compiler that would merge the steps around it into a slow product.
    #[inline(always)]
    fn settled(self, a: Self::Vector) -> Self::Vector {
        a
    }
    /// 19·a, as 16 + 2 + 1.
    #[inline(always)]
    fn times_19(self, a: Self::Vector) -> Self::Vector {
        self.add(self.settled(self.shl(a, 4)), self.add(self.settled(self.add(a, a)), a))
    }
    /// sum + (a·b mod 2^52), for a and b below 2^52.
    fn mul_add_low(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// sum + ⌊a·b / 2^52⌋, for a and b below 2^52.
    fn mul_add_high(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// All ones in the lanes whose bit is set. The bits may be secret.
    fn mask(self, bits: LaneBits) -> Self::Vector;
    /// `picked` in the mask's lanes and `otherwise` in the rest.
    fn select(
        self,
        mask: Self::Vector,
        picked: Self::Vector,
        otherwise: Self::Vector,
    ) -> Self::Vector;
}

/// IFMA lanes, if this build and this CPU have them.
#[inline]
pub fn ifma_lanes() -> Option<impl Ifma> {
    #[cfg(kernel = "avx512")]
    return super::avx512::Avx512::detect();
    #[cfg(not(kernel = "avx512"))]
    None::<IfmaModel>
}

/// One lane in plain integers, so that tests reach the IFMA formulas on any CPU. Unlike the
/// hardware, which drops bits silently, it asserts that factors fit.
#[derive(Clone, Copy, Debug)]
pub struct IfmaModel;

fn product(a: u64, b: u64) -> u128 {
    debug_assert!(a >> 52 == 0 && b >> 52 == 0, "a factor has more than 52 bits");
    u128::from(a) * u128::from(b)
}

impl Ifma for IfmaModel {
    const COUNT: usize = 1;
    type Vector = u64;

    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [u64; 4] {
        lane(0).0
    }

    fn store(self, words: [u64; 4], mut lane: impl FnMut(usize, Packed)) {
        lane(0, Packed(words));
    }

    lane_operations! {
        fn splat(value: u64) -> u64 = value;
        fn add(a: u64, b: u64) -> u64 = a + b;
        fn sub(a: u64, b: u64) -> u64 = a - b;
        fn shl(a: u64, count: u32) -> u64 = a << count;
        fn shr(a: u64, count: u32) -> u64 = a >> count;
        fn low_bits(a: u64, count: u32) -> u64 = a & ((1 << count) - 1);
        fn mul_add_low(sum: u64, a: u64, b: u64) -> u64 = sum + (product(a, b) % (1 << 52)) as u64;
        fn mul_add_high(sum: u64, a: u64, b: u64) -> u64 = sum + (product(a, b) >> 52) as u64;
        fn mask(bits: LaneBits) -> u64 = ct::mask(bits);
        fn select(mask: u64, picked: u64, otherwise: u64) -> u64 =
            otherwise ^ ((otherwise ^ picked) & mask);
    }
}
