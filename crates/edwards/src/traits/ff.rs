//! The traits of `ff` 0.14, for scalars.

use group_0_14::ff::{Field, FromUniformBytes, PrimeField, helpers};
use saltflat_base::internal::rand_core::TryRng;
use subtle::{Choice, CtOption};

use crate::scalar::{Scalar, prime_field};

impl Field for Scalar {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::generate_with(|bytes| rng.try_fill_bytes(bytes))
    }

    fn square(&self) -> Self {
        self * self
    }

    fn double(&self) -> Self {
        self + self
    }

    fn invert(&self) -> CtOption<Self> {
        CtOption::new(Self::invert(self), !self.is_zero())
    }

    fn sqrt_ratio(numerator: &Self, denominator: &Self) -> (Choice, Self) {
        // `ff`'s own helper branches on the verdicts. The root of unity is no square, so one of these
        // two has a root.
        let ratio = numerator * Self::invert(denominator);
        let (root, other) = (ratio.sqrt(), (ratio * Self::ROOT_OF_UNITY).sqrt());
        let defined = numerator.is_zero() | !denominator.is_zero();
        (root.is_some() & defined, root.unwrap_or(other.unwrap_or(Self::ZERO)))
    }

    fn sqrt(&self) -> CtOption<Self> {
        helpers::sqrt_tonelli_shanks(self, prime_field::SQRT_EXPONENT)
    }
}

impl PrimeField for Scalar {
    type Repr = [u8; 32];

    const MODULUS: &str = prime_field::MODULUS;
    const NUM_BITS: u32 = prime_field::BITS;
    const CAPACITY: u32 = prime_field::BITS - 1;
    const TWO_INV: Self = prime_field::HALF;
    const MULTIPLICATIVE_GENERATOR: Self = prime_field::GENERATOR;
    const S: u32 = prime_field::S;
    const ROOT_OF_UNITY: Self = prime_field::ROOT_OF_UNITY;
    const ROOT_OF_UNITY_INV: Self = prime_field::ROOT_OF_UNITY_INV;
    const DELTA: Self = prime_field::DELTA;

    fn from_u128(value: u128) -> Self {
        Self::from_u128(value)
    }

    fn from_repr(bytes: [u8; 32]) -> CtOption<Self> {
        Self::from_canonical_bytes(&bytes)
    }

    fn to_repr(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn is_odd(&self) -> Choice {
        (self.to_bytes()[0] & 1).into()
    }
}

impl FromUniformBytes<64> for Scalar {
    fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        Self::from_bytes_mod_order_wide(bytes)
    }
}
