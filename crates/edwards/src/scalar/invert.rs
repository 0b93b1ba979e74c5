//! Inverting scalars, in constant time.

use saltflat_field25519::internal::{Invertible, invert_batch};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::{Scalar, uint::U256};

impl Scalar {
    /// The inverse, or zero for zero.
    #[must_use]
    pub fn invert(&self) -> Self {
        inverse(self)
    }

    /// Replaces each scalar by its inverse, in about three products each. A zero stays zero, and does
    /// not disturb the others.
    #[doc(alias = "batch_invert", alias = "invert_batch")]
    pub fn invert_many(scalars: &mut [Self]) {
        /// The scalars that share an inversion.
        const BLOCK: usize = 64;
        let mut inverses = Zeroizing::new([Self::ZERO; BLOCK]);
        for block in scalars.chunks_mut(BLOCK) {
            let inverses = &mut inverses[..block.len()];
            invert_batch(inverses, |i| &block[i]);
            block.copy_from_slice(inverses);
        }
    }
}

/// By division steps, which want a long multiplication in constant time.
#[cfg(not(short_mul))]
fn inverse(scalar: &Scalar) -> Scalar {
    use saltflat_field25519::internal::safegcd::{self, Modulus};

    struct Order;

    impl Modulus for Order {
        const LIMBS: [i64; 5] = safegcd::split(&super::ORDER.to_row());
    }
    Scalar(super::reduce_once(&U256::from_row(&safegcd::invert::<Order>(&scalar.0.to_row()))))
}

/// By Fermat's ℓ − 2, a public exponent, with every power scaled by 2^256.
#[cfg(short_mul)]
fn inverse(scalar: &Scalar) -> Scalar {
    use super::{ORDER, R2, montgomery_mul};

    let (exponent, _) = ORDER.sub(&U256::new(0, 2));
    let (base, mut power) = (montgomery_mul(&scalar.0, &R2), montgomery_mul(&Scalar::ONE.0, &R2));
    for position in (0..253).rev() {
        power = montgomery_mul(&power, &power);
        if exponent.word_at(position) & 1 == 1 {
            power = montgomery_mul(&power, &base);
        }
    }
    Scalar(montgomery_mul(&power, &Scalar::ONE.0))
}

impl Invertible for Scalar {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn unless_zero(&self, then: &Self, otherwise: &Self) -> Self {
        Self(U256::select(self.ct_eq(&Self::ZERO).unwrap_u8().into(), &otherwise.0, &then.0))
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn inverse(&self) -> Self {
        inverse(self)
    }
}
