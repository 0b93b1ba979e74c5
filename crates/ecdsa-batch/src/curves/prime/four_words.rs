//! A field of 256 bits, in Montgomery form with four words. Elements are always reduced.
//!
//! RustCrypto's are generic and constant-time, and batches run at about half the speed on them.

use core::marker::PhantomData;
use core::ops::{Add, Mul, Neg, Sub};

use crypto_bigint::U256;
use crypto_bigint::modular::{ConstMontyForm, ConstMontyParams};
use saltflat_base::internal::tuned_product;

use super::parameters::PrimeField;
use crate::math::{Field, Uint};

/// Lowest first.
pub type Words = [u64; 4];

/// A prime p ≡ 3 modulo 4 whose top 32 bits are set, and what depends on its shape.
pub trait Modulus: ConstMontyParams<{ U256::LIMBS }> {
    const P: Words;

    /// One round of Montgomery's reduction: adds the multiple of p that clears the lowest word, and
    /// drops that word.
    fn reduce_word(low: Words) -> Words;
    /// The power (p + 1)/4, which is a root of any square.
    fn root(square: Fe<Self>) -> Fe<Self>;
}

/// The same representation in crypto-bigint, which does whatever is not a hot spot.
type Generic<M> = ConstMontyForm<M, { U256::LIMBS }>;

#[derive(Clone, Copy)]
pub struct Fe<M>(Words, PhantomData<M>);

#[inline(always)]
pub fn add_words(a: Words, b: Words) -> (Words, bool) {
    let (mut sum, mut carry) = ([0; 4], false);
    for i in 0..4 {
        let (word, first) = a[i].overflowing_add(b[i]);
        let (word, second) = word.overflowing_add(carry.into());
        (sum[i], carry) = (word, first | second);
    }
    (sum, carry)
}

#[inline(always)]
pub fn sub_words(a: Words, b: Words) -> (Words, bool) {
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
pub fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    let sum = u128::from(a) * u128::from(b) + u128::from(c) + u128::from(d);
    (sum as u64, (sum >> 64) as u64)
}

/// The halves of a·b. Nearly every x86-64 has a kernel that is used instead.
#[cfg_attr(target_arch = "x86_64", cold, inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
fn plain_product(a: Words, b: Words) -> [Words; 2] {
    let mut wide = [0; 8];
    for i in 0..4 {
        let mut carry = 0;
        for j in 0..4 {
            (wide[i + j], carry) = multiply_add(a[i], b[j], wide[i + j], carry);
        }
        wide[i + 4] = carry;
    }
    [wide.as_chunks().0[0], wide.as_chunks().0[1]]
}

/// Likewise for a².
#[cfg_attr(target_arch = "x86_64", cold, inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
fn plain_square(a: Words) -> [Words; 2] {
    let mut cross = [0; 8];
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
    [wide.as_chunks().0[0], wide.as_chunks().0[1]]
}

impl<M: Modulus> Fe<M> {
    const fn new(words: Words) -> Self {
        Self(words, PhantomData)
    }

    /// Reduces a value below 2p, given as four words and a carry.
    ///
    /// The carry is set about half the time, so p is subtracted under a mask instead of after a
    /// branch that would be mispredicted. A value without a carry reaches p at most about once in 2^32
    /// times, so there a branch is cheap.
    #[inline(always)]
    fn from_sum((words, carry): (Words, bool)) -> Self {
        let words = sub_words(words, Self::p_if(carry)).0;
        if words[3] >= M::P[3] {
            return Self::from_near_p(words);
        }
        Self::new(words)
    }

    #[inline(always)]
    fn from_near_p(words: Words) -> Self {
        let (difference, borrow) = sub_words(words, M::P);
        Self::new(if borrow { words } else { difference })
    }

    #[inline(always)]
    fn p_if(condition: bool) -> Words {
        let mask = u64::from(condition).wrapping_neg();
        M::P.map(|word| word & mask)
    }

    /// Montgomery's reduction: divides a product by 2^256 modulo p, one word in each round.
    #[inline(always)]
    fn reduce([mut low, high]: [Words; 2]) -> Self {
        for _ in 0..4 {
            low = M::reduce_word(low);
        }
        Self::from_sum(add_words(low, high))
    }

    fn from_generic(element: Generic<M>) -> Self {
        let bytes = element.as_montgomery().to_le_bytes();
        Self::new(core::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i])))
    }

    fn to_generic(self) -> Generic<M> {
        Generic::from_montgomery(U256::from_le_slice(self.0.map(u64::to_le_bytes).as_flattened()))
    }
}

impl<M: Modulus> PartialEq for Fe<M> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (0..4).all(|i| self.0[i] == other.0[i])
    }
}

impl<M: Modulus> Add for Fe<M> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_sum(add_words(self.0, other.0))
    }
}

impl<M: Modulus> Sub for Fe<M> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let (difference, borrow) = sub_words(self.0, other.0);
        Self::new(add_words(difference, Self::p_if(borrow)).0)
    }
}

impl<M: Modulus> Neg for Fe<M> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<M: Modulus> Mul for Fe<M> {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        self.mul_in_line(other)
    }
}

impl<M: Modulus> Field for Fe<M> {
    const ZERO: Self = Self::new([0; 4]);
    /// 2^256 − p.
    const ONE: Self = Self::new([M::P[0].wrapping_neg(), !M::P[1], !M::P[2], !M::P[3]]);

    fn from_uint(integer: &Uint) -> Option<Self> {
        Generic::from_uint(integer).map(Self::from_generic)
    }

    fn to_uint(self) -> Uint {
        self.to_generic().to_uint()
    }

    #[inline(always)]
    fn mul_in_line(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self::reduce(tuned_product(&a, Some(&b)).unwrap_or_else(|| plain_product(a, b)))
    }

    #[inline]
    fn square(self) -> Self {
        self.square_in_line()
    }

    #[inline(always)]
    fn square_in_line(self) -> Self {
        Self::reduce(tuned_product(&self.0, None).unwrap_or_else(|| plain_square(self.0)))
    }

    fn invert(self) -> Option<Self> {
        Field::invert(self.to_generic()).map(Self::from_generic)
    }
}

impl<M: Modulus> PrimeField for Fe<M> {
    fn sqrt(self) -> Option<Self> {
        let root = M::root(self);
        (root.square() == self).then_some(root)
    }

    fn is_square(self) -> bool {
        // The Montgomery factor 2^256 is a square, so it does not change the Jacobi symbol.
        let value = self.to_generic().to_montgomery();
        value.jacobi_symbol_vartime(&Generic::<M>::MODULUS).is_one().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_crypto_bigint_where_carries_are_extreme() {
        agrees::<super::super::moduli::P256>();
        agrees::<super::super::moduli::Secp256k1>();
    }

    fn agrees<M: Modulus>() {
        let mut random = testkit::Seeded(256);
        let mut element = || {
            let mut word = |i: usize| {
                [0, 1, u64::MAX, M::P[i], M::P[i].wrapping_sub(1), random.word()][random.below(6)]
            };
            Fe::<M>::from_near_p([word(0), word(1), word(2), word(3)])
        };
        assert!(Fe::<M>::ONE.to_generic() == Generic::ONE);
        for round in 0..50_000 {
            let (a, b) = (element(), element());
            let (x, y) = (a.to_generic(), b.to_generic());
            let ours = [a + b, a - b, -a, a * b, a.square()];
            assert_eq!(ours.map(Fe::to_generic), [x + y, x - y, -x, x * y, x * x]);
            assert!(Fe::reduce(plain_product(a.0, b.0)) == a * b);
            assert!(Fe::reduce(plain_square(a.0)) == a.square());
            if round < 200 && !a.is_zero() {
                assert_eq!(a.sqrt().is_some(), a.is_square());
                assert!(a.square().sqrt().is_some_and(|root| root == a || root == -a));
            }
        }
    }
}
