//! GF(2^m) in a polynomial basis. Elements are always reduced.

use core::marker::PhantomData;
use core::ops::{Add, Mul, Neg, Sub};

use super::clmul;
use super::parameters::Parameters;
use crate::math::{Field, Uint};

/// The coefficients, lowest first. The top word is not full.
pub struct Binary<P, const N: usize>([u64; N], PhantomData<P>);

impl<P: Parameters, const N: usize> Binary<P, N> {
    /// The bits in use in the top word.
    const TOP: u32 = P::DEGREE % 64;

    pub fn bit(self, position: u32) -> bool {
        (self.0[position as usize / 64] >> (position % 64)) & 1 == 1
    }

    /// The trace: self + self² + self⁴ + …, with m terms. It is 0 or 1 and is linear, so it is the
    /// sum of a few fixed bits.
    pub fn trace(self) -> bool {
        P::TRACE_BITS.iter().fold(false, |sum, &position| sum ^ self.bit(position))
    }

    /// A z with z² + z = self, which exists when the trace is 0. It is the half-trace,
    /// self + self⁴ + self¹⁶ + …, with (m + 1)/2 terms. The other solution is z + 1.
    pub fn solve_quadratic(self) -> Option<Self> {
        let half_trace = || (0..P::DEGREE / 2).fold(self, |sum, _| sum.square_times(2) + self);
        (!self.trace()).then(half_trace)
    }

    /// Replaces x^m by the polynomial's low terms, from the top word down.
    #[inline(always)]
    fn reduce([mut low, mut high]: [[u64; N]; 2]) -> Self {
        // Word i of `high` starts at x^(64(N + i)) = x^m·x^(64 − TOP)·x^(64i), so it folds into words
        // i and i + 1. Each exponent plus 64 − TOP is below 64, so the fold fits 128 bits.
        let fold = |word: u64, offset: u32| {
            let term = |sum, exponent| sum ^ (u128::from(word) << (exponent + offset));
            let sum = P::LOW_TERMS.into_iter().fold(0, term);
            (sum as u64, (sum >> 64) as u64)
        };
        for i in (0..N).rev() {
            let (here, above) = fold(high[i], 64 - Self::TOP);
            low[i] ^= here;
            *low.get_mut(i + 1).unwrap_or(&mut high[0]) ^= above;
        }
        low[0] ^= fold(low[N - 1] >> Self::TOP, 0).0;
        low[N - 1] &= (1 << Self::TOP) - 1;
        Self(low, PhantomData)
    }
}

impl<P: Parameters, const N: usize> Field for Binary<P, N> {
    const ZERO: Self = Self([0; N], PhantomData);
    const ONE: Self = {
        let mut one = Self::ZERO;
        one.0[0] = 1;
        one
    };

    fn from_uint(integer: &Uint) -> Option<Self> {
        let bytes = integer.to_le_bytes();
        let words = core::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        (integer.bit_width_vartime() <= P::DEGREE).then_some(Self(words, PhantomData))
    }

    fn to_uint(self) -> Uint {
        let mut bytes = [0; Uint::BYTES];
        bytes[..8 * N].copy_from_slice(self.0.map(u64::to_le_bytes).as_flattened());
        Uint::from_le_slice(&bytes)
    }

    #[inline(never)]
    fn square(self) -> Self {
        Self::reduce(clmul::square(&self.0))
    }

    /// Itoh and Tsujii's chain to the power 2^m − 2.
    fn invert(self) -> Option<Self> {
        // `power` is self^(2^ones − 1), while `ones` runs through the leading bits of m − 1.
        let (mut power, target) = (self, P::DEGREE - 1);
        for position in (0..target.ilog2()).rev() {
            power = power.square_times(target >> (position + 1)) * power;
            if (target >> position) & 1 == 1 {
                power = power.square() * self;
            }
        }
        (!self.is_zero()).then(|| power.square())
    }
}

impl<P: Parameters, const N: usize> Mul for Binary<P, N> {
    type Output = Self;
    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        Self::reduce(clmul::product(&self.0, &other.0))
    }
}

#[allow(clippy::suspicious_arithmetic_impl, reason = "in characteristic 2, + and − are both xor")]
impl<P, const N: usize> Add for Binary<P, N> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] ^ other.0[i]), PhantomData)
    }
}

impl<P, const N: usize> Sub for Binary<P, N> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.add(other)
    }
}

impl<P, const N: usize> Neg for Binary<P, N> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self
    }
}

// Deriving these would demand them of `P` too.
impl<P, const N: usize> Copy for Binary<P, N> {}

impl<P, const N: usize> Clone for Binary<P, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, const N: usize> PartialEq for Binary<P, N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a == b)
    }
}
