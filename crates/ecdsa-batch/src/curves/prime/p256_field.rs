//! P-256's field, in Montgomery form with four words. Elements are always reduced.
//!
//! RustCrypto's is generic and constant-time, and batches run at about half the speed on it.

use core::ops::{Add, Mul, Neg, Sub};

use crypto_bigint::{U256, const_monty_params, modular::ConstMontyForm};

use super::parameters::PrimeField;
use crate::math::{Field, Uint};

const_monty_params!(
    Modulus,
    U256,
    "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff"
);

/// The same representation in crypto-bigint, which does whatever is not a hot spot.
type Generic = ConstMontyForm<Modulus, { U256::LIMBS }>;
type Words = [u64; 4];

/// 2^256 − 2^224 + 2^192 + 2^96 − 1.
const P: Words = [u64::MAX, u64::MAX >> 32, 0, (u64::MAX << 32) + 1];

#[derive(Clone, Copy)]
pub struct Fe(Words);

#[inline(always)]
fn add_words(a: Words, b: Words) -> (Words, bool) {
    let (mut sum, mut carry) = ([0; 4], false);
    for i in 0..4 {
        let (word, first) = a[i].overflowing_add(b[i]);
        let (word, second) = word.overflowing_add(carry.into());
        (sum[i], carry) = (word, first | second);
    }
    (sum, carry)
}

#[inline(always)]
fn sub_words(a: Words, b: Words) -> (Words, bool) {
    let (mut difference, mut borrow) = ([0; 4], false);
    for i in 0..4 {
        let (word, first) = a[i].overflowing_sub(b[i]);
        let (word, second) = word.overflowing_sub(borrow.into());
        (difference[i], borrow) = (word, first | second);
    }
    (difference, borrow)
}

/// The low and the high word of ab + c + d.
#[inline(always)]
fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    let sum = u128::from(a) * u128::from(b) + u128::from(c) + u128::from(d);
    (sum as u64, (sum >> 64) as u64)
}

impl Fe {
    /// Reduces a value below 2p, given as four words and a carry.
    ///
    /// The carry is set about half the time, so p is subtracted under a mask instead of after a
    /// branch that would be mispredicted. A value without a carry reaches p only about once in 2^32
    /// times, so there a branch is cheap.
    #[inline(always)]
    fn from_sum((words, carry): (Words, bool)) -> Self {
        let words = sub_words(words, Self::p_if(carry)).0;
        if words[3] >= P[3] {
            return Self::from_near_p(words);
        }
        Self(words)
    }

    #[cold]
    fn from_near_p(words: Words) -> Self {
        let (difference, borrow) = sub_words(words, P);
        Self(if borrow { words } else { difference })
    }

    #[inline(always)]
    fn p_if(condition: bool) -> Words {
        let mask = u64::from(condition).wrapping_neg();
        [mask, mask >> 32, 0, mask & P[3]]
    }

    /// Montgomery's reduction: divides a product by 2^256 modulo p, one word in each round.
    ///
    /// p = −1 + 2^96 + 2^192·P₃, where P₃ is its top word. Adding m·p, for the low word m, clears
    /// that word. After the division by 2^64, what it added is m·2^32 + 2^128·m·P₃.
    #[inline(always)]
    fn reduce(wide: [u64; 8]) -> Self {
        let mut low = [wide[0], wide[1], wide[2], wide[3]];
        for _ in 0..4 {
            let m = low[0];
            let (third, fourth) = multiply_add(m, P[3], 0, 0);
            low = add_words([low[1], low[2], low[3], 0], [m << 32, m >> 32, third, fourth]).0;
        }
        Self::from_sum(add_words(low, [wide[4], wide[5], wide[6], wide[7]]))
    }

    fn from_generic(element: Generic) -> Self {
        let bytes = element.as_montgomery().to_le_bytes();
        Self(core::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i])))
    }

    fn to_generic(self) -> Generic {
        Generic::from_montgomery(U256::from_le_slice(self.0.map(u64::to_le_bytes).as_flattened()))
    }
}

impl PartialEq for Fe {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (0..4).all(|i| self.0[i] == other.0[i])
    }
}

impl Add for Fe {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_sum(add_words(self.0, other.0))
    }
}

impl Sub for Fe {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let (difference, borrow) = sub_words(self.0, other.0);
        Self(add_words(difference, Self::p_if(borrow)).0)
    }
}

impl Neg for Fe {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul for Fe {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let mut wide = [0; 8];
        for i in 0..4 {
            let mut carry = 0;
            for j in 0..4 {
                (wide[i + j], carry) = multiply_add(self.0[i], other.0[j], wide[i + j], carry);
            }
            wide[i + 4] = carry;
        }
        Self::reduce(wide)
    }
}

impl Field for Fe {
    const ZERO: Self = Self([0; 4]);
    /// 2^256 − p.
    const ONE: Self = Self([P[0].wrapping_neg(), !P[1], !P[2], !P[3]]);

    fn from_uint(integer: &Uint) -> Option<Self> {
        Generic::from_uint(integer).map(Self::from_generic)
    }

    fn to_uint(self) -> Uint {
        self.to_generic().to_uint()
    }

    #[inline]
    fn square(self) -> Self {
        let (a, mut cross) = (self.0, [0; 8]);
        for i in 0..3 {
            let mut carry = 0;
            for j in i + 1..4 {
                (cross[i + j], carry) = multiply_add(a[i], a[j], cross[i + j], carry);
            }
            cross[i + 4] = carry;
        }
        let doubled = |i: usize| (cross[i] << 1) | if i == 0 { 0 } else { cross[i - 1] >> 63 };
        let (mut wide, mut carry) = ([0; 8], false);
        for i in 0..4 {
            let (low, high) = multiply_add(a[i], a[i], doubled(2 * i), carry.into());
            wide[2 * i] = low;
            (wide[2 * i + 1], carry) = doubled(2 * i + 1).overflowing_add(high);
        }
        Self::reduce(wide)
    }

    fn invert(self) -> Option<Self> {
        Field::invert(self.to_generic()).map(Self::from_generic)
    }
}

impl PrimeField for Fe {
    /// The power (p + 1)/4 = (((2^32 − 1)·2^32 + 1)·2^96 + 1)·2^94.
    fn sqrt(self) -> Option<Self> {
        let ones = [1, 2, 4, 8, 16].iter().fold(self, |power, &n| power.square_times(n) * power);
        let root = ((ones.square_times(32) * self).square_times(96) * self).square_times(94);
        (root.square() == self).then_some(root)
    }

    fn is_square(self) -> bool {
        // The Montgomery factor 2^256 is a square, so it does not change the Jacobi symbol.
        let value = self.to_generic().to_montgomery();
        value.jacobi_symbol_vartime(&Generic::MODULUS).is_one().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_crypto_bigint_where_carries_are_extreme() {
        let mut random = testkit::Seeded(256);
        let mut element = || {
            let mut word = |i: usize| {
                [0, 1, u64::MAX, P[i], P[i].wrapping_sub(1), random.word()][random.below(6)]
            };
            Fe::from_near_p([word(0), word(1), word(2), word(3)])
        };
        assert!(Fe::ONE.to_generic() == Generic::ONE);
        for round in 0..50_000 {
            let (a, b) = (element(), element());
            let (x, y) = (a.to_generic(), b.to_generic());
            let ours = [a + b, a - b, -a, a * b, a.square()];
            assert_eq!(ours.map(Fe::to_generic), [x + y, x - y, -x, x * y, x * x]);
            if round < 200 && !a.is_zero() {
                assert_eq!(a.sqrt().is_some(), a.is_square());
                assert!(a.square().sqrt().is_some_and(|root| root == a || root == -a));
            }
        }
    }
}
