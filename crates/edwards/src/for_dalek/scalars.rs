//! Scalars that need not be reduced.

use saltflat_field25519::internal::{Invertible, invert_batch};

use crate::scalar::{ORDER, Scalar, uint::U256};

/// ℓ.
pub const ORDER_BYTES: [u8; 32] = const_bytes(&Scalar(ORDER));

/// Takes a number below 2^255 as it is.
///
/// Scalars multiply rightly with it, and so do points of any order, except by `mul_base` and
/// `BasepointTable`. A sum or difference is corrected by at most one ℓ. Reduce it for all else.
#[inline]
pub fn unreduced(bytes: &[u8; 32]) -> Scalar {
    Scalar(U256::from_bytes(bytes))
}

/// `Scalar::to_bytes` for constants.
pub const fn const_bytes(scalar: &Scalar) -> [u8; 32] {
    let (row, mut bytes, mut i) = (scalar.0.to_row(), [0; 32], 0);
    while i < 32 {
        bytes[i] = (row[i / 8] >> (i % 8 * 8)) as u8;
        i += 1;
    }
    bytes
}

/// Half of a scalar: itself if it is even and else itself plus ℓ, shifted.
pub fn halve(scalar: &Scalar) -> Scalar {
    let even = scalar.0.add(&U256::select(scalar.0.0[0] as u32, &ORDER, &U256::ZERO));
    Scalar(U256(core::array::from_fn(|i| {
        even.word_at(1 + (i * size_of_val(&even.0[0]) * 8) as i32)
    })))
}

/// Writes each scalar's inverse, and returns the product of those. If one scalar is zero, all are.
pub fn invert_all(scalars: &[Scalar], inverses: &mut [Scalar]) -> Scalar {
    let product = invert_batch(inverses, |i| &scalars[i]);
    let one = scalars.iter().fold(Scalar::ONE, |one, each| each.unless_zero(&one, &Scalar::ZERO));
    for inverse in inverses {
        *inverse = one.unless_zero(inverse, &Scalar::ZERO);
    }
    one.unless_zero(&product, &Scalar::ZERO)
}
