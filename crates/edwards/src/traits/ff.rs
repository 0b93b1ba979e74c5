//! The traits of `ff` 0.14, for scalars.

use group_0_14::ff::{Field, FromUniformBytes, PrimeField, helpers};
use saltflat_base::internal::rand_core::TryRng;
use subtle::{Choice, CtOption};

use crate::scalar::{Scalar, uint::U256};

const fn scalar(high: u128, low: u128) -> Scalar {
    Scalar(U256::new(high, low))
}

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
        /// (t − 1)/2, where ℓ − 1 = 4t.
        const EXPONENT: [u64; 4] = [0xcb024c634b9eba7d, 0x029bdf3bd45ef39a, 0, 1 << 57];
        helpers::sqrt_tonelli_shanks(self, EXPONENT)
    }
}

impl PrimeField for Scalar {
    type Repr = [u8; 32];

    const MODULUS: &str = "0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed";
    const NUM_BITS: u32 = 253;
    const CAPACITY: u32 = 252;
    const TWO_INV: Self = scalar(1 << 123, 0x0a6f7cef517bce6b2c09318d2e7ae9f7);
    const MULTIPLICATIVE_GENERATOR: Self = scalar(0, 2);
    const S: u32 = 2;
    /// 2^t.
    const ROOT_OF_UNITY: Self =
        scalar(0x094a7310e07981e77d3d6d60abc1c27a, 0x0ef0565342ce83febe8775dfebbe07d4);
    const ROOT_OF_UNITY_INV: Self =
        scalar(0x06b58cef1f867e1882c2929f543e3d86, 0x05eea38b602918d7998aed3a7137cc19);
    /// 2^4.
    const DELTA: Self = scalar(0, 16);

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
