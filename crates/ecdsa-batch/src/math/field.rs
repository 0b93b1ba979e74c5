//! What coordinates and scalars have in common.

use alloc::vec::Vec;
use core::ops::{Add, Mul, Neg, Sub};

use crypto_bigint::modular::{ConstMontyForm, ConstMontyParams};

use super::digits::Uint;

/// A finite field: a curve's coordinates, or its scalars modulo the group order.
pub trait Field:
    Copy
    + PartialEq
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + 'static
{
    const ZERO: Self;
    const ONE: Self;

    /// `None` unless the integer is the canonical form of an element.
    fn from_uint(integer: &Uint) -> Option<Self>;
    fn to_uint(self) -> Uint;
    fn square(self) -> Self;
    /// `None` for zero.
    fn invert(self) -> Option<Self>;

    /// The product, in line if it is short enough. A call returns it through memory in words, and
    /// copying it from there in vectors stalls, so the innermost loops use this.
    #[inline(always)]
    fn mul_in_line(self, other: Self) -> Self {
        self * other
    }

    /// The same for the square.
    #[inline(always)]
    fn square_in_line(self) -> Self {
        self.square()
    }

    #[inline]
    fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    #[inline]
    fn double(self) -> Self {
        self + self
    }

    /// Squares it `count` times.
    #[inline]
    fn square_times(self, count: u32) -> Self {
        (0..count).fold(self, |power, _| power.square())
    }
}

/// Inverts nonzero elements by Montgomery's trick: one inversion, and three products for each.
pub fn invert_all<F: Field>(values: &mut [F]) {
    if values.is_empty() {
        return;
    }
    let mut before = Vec::with_capacity(values.len());
    let mut product = F::ONE;
    for &value in values.iter() {
        before.push(product);
        product = product * value;
    }
    let mut inverse = product.invert().expect("no factor is zero");
    for (value, before) in values.iter_mut().zip(before).rev() {
        (*value, inverse) = (inverse * before, inverse * *value);
    }
}

/// The scalars of every curve.
impl<M: ConstMontyParams<LIMBS>, const LIMBS: usize> Field for ConstMontyForm<M, LIMBS> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn from_uint(integer: &Uint) -> Option<Self> {
        let modulus: Uint = Self::MODULUS.as_ref().resize();
        integer.cmp_vartime(&modulus).is_lt().then(|| Self::new(&integer.resize()))
    }

    fn to_uint(self) -> Uint {
        self.retrieve().resize()
    }

    fn square(self) -> Self {
        self * self
    }

    fn invert(self) -> Option<Self> {
        self.invert_vartime().into()
    }
}
