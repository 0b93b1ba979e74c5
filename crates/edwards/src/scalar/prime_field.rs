//! The constants that the `ff` crate asks of a prime field. ℓ − 1 = 2^`S`·t, where t is odd.

use super::{Scalar, uint::U256};

/// ℓ, as text.
pub const MODULUS: &str = "0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed";
/// The bits in ℓ.
pub const BITS: u32 = 253;
/// The factors of 2 in ℓ − 1.
pub const S: u32 = 2;
/// (t − 1)/2, lowest word first.
pub const SQRT_EXPONENT: [u64; 4] = [0xcb024c634b9eba7d, 0x029bdf3bd45ef39a, 0, 1 << 57];
/// 1/2.
pub const HALF: Scalar = Scalar(U256::new(1 << 123, 0x0a6f7cef517bce6b2c09318d2e7ae9f7));
/// The least generator of the nonzero scalars.
pub const GENERATOR: Scalar = Scalar::from_u128(2);
/// The generator to the power 2^`S`.
pub const DELTA: Scalar = Scalar::from_u128(16);
/// The generator to the power t: a square root of −1.
pub const ROOT_OF_UNITY: Scalar =
    Scalar(U256::new(0x094a7310e07981e77d3d6d60abc1c27a, 0x0ef0565342ce83febe8775dfebbe07d4));
/// Its inverse.
pub const ROOT_OF_UNITY_INV: Scalar =
    Scalar(U256::new(0x06b58cef1f867e1882c2929f543e3d86, 0x05eea38b602918d7998aed3a7137cc19));
