//! RustCrypto's field of P-521, behind this crate's traits.

use core::ops::{Add, Mul, Neg, Sub};

use crypto_bigint::U576;
use p521::elliptic_curve::{ff, hazmat::FieldArithmetic};

use super::parameters::PrimeField;
use crate::math::{Field, Uint};

type Inner = <p521::NistP521 as FieldArithmetic>::FieldElement;

#[derive(Clone, Copy)]
pub struct Fe(Inner);

impl PartialEq for Fe {
    fn eq(&self, other: &Self) -> bool {
        (*self - *other).is_zero()
    }
}

impl Add for Fe {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Fe {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Fe {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul for Fe {
    type Output = Self;
    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }
}

impl Field for Fe {
    const ZERO: Self = Self(<Inner as ff::Field>::ZERO);
    const ONE: Self = Self(<Inner as ff::Field>::ONE);

    fn from_uint(integer: &Uint) -> Option<Self> {
        let mut repr = p521::FieldBytes::default();
        let bytes = integer.to_be_bytes();
        let (excess, bytes) = bytes.split_at(Uint::BYTES - repr.len());
        repr.copy_from_slice(bytes);
        let element = Option::from(<Inner as ff::PrimeField>::from_repr(repr));
        element.filter(|_| excess.iter().all(|&byte| byte == 0)).map(Self)
    }

    fn to_uint(self) -> Uint {
        crate::math::uint_from_bytes(&ff::PrimeField::to_repr(&self.0))
    }

    #[inline(never)]
    fn square(self) -> Self {
        Self(self.0.square())
    }

    fn invert(self) -> Option<Self> {
        Option::from(self.0.invert_vartime()).map(Self)
    }

    #[inline]
    fn is_zero(self) -> bool {
        self.0.is_zero().into()
    }
}

impl PrimeField for Fe {
    fn sqrt(self) -> Option<Self> {
        Option::from(ff::Field::sqrt(&self.0)).map(Self)
    }

    fn is_square(self) -> bool {
        let modulus: U576 = (-Self::ONE).to_uint().wrapping_add(&Uint::ONE).resize();
        let modulus = modulus.to_odd().expect("an odd prime");
        let value: U576 = self.to_uint().resize();
        value.jacobi_symbol_vartime(&modulus).is_one().into()
    }
}
