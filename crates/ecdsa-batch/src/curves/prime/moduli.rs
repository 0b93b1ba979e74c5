//! The primes of P-256 and secp256k1.

use crypto_bigint::{U256, const_monty_params};

use super::four_words::{self, Fe, Modulus, Words, multiply_add};
use crate::math::Field;

#[cfg(feature = "p256")]
const_monty_params!(P256, U256, "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");

#[cfg(feature = "p256")]
impl Modulus for P256 {
    /// 2^256 − 2^224 + 2^192 + 2^96 − 1.
    const P: Words = [u64::MAX, u64::MAX >> 32, 0, (u64::MAX << 32) + 1];

    /// p = −1 + 2^96 + 2^192·P₃, where P₃ is its top word. Adding m·p, for the low word m, clears
    /// that word. After the division by 2^64, what it added is m·2^32 + 2^128·m·P₃.
    #[inline(always)]
    fn reduce_word([m, a, b, c]: Words) -> Words {
        let (third, fourth) = multiply_add(m, Self::P[3], 0, 0);
        four_words::add_words([a, b, c, 0], [m << 32, m >> 32, third, fourth]).0
    }

    /// (p + 1)/4 = (((2^32 − 1)·2^32 + 1)·2^96 + 1)·2^94.
    fn root(x: Fe<Self>) -> Fe<Self> {
        let ones = [1, 2, 4, 8, 16].iter().fold(x, |power, &n| power.square_times(n) * power);
        ((ones.square_times(32) * x).square_times(96) * x).square_times(94)
    }
}

#[cfg(feature = "secp256k1")]
const_monty_params!(
    Secp256k1,
    U256,
    "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f"
);

#[cfg(feature = "secp256k1")]
impl Modulus for Secp256k1 {
    /// 2^256 − c, where c = 2^32 + 977.
    const P: Words = [((1u64 << 32) + 977).wrapping_neg(), u64::MAX, u64::MAX, u64::MAX];

    /// If m·c has the same low word as the number, adding m·p = m·2^256 − m·c clears that word.
    #[inline(always)]
    fn reduce_word([low, a, b, c]: Words) -> Words {
        /// 1/c modulo 2^64.
        const INVERSE: u64 = 0xd838_091d_d225_3531;
        let m = low.wrapping_mul(INVERSE);
        let (_, high) = multiply_add(m, Self::P[0].wrapping_neg(), 0, 0);
        four_words::sub_words([a, b, c, m], [high, 0, 0, 0]).0
    }

    /// In binary, (p + 1)/4 is 223 ones, a zero, 22 ones, and 00001100. `xn` is the power with n ones.
    fn root(x: Fe<Self>) -> Fe<Self> {
        let x2 = x.square() * x;
        let x3 = x2.square() * x;
        let x5 = x3.square_times(2) * x2;
        let x11 = (x5.square_times(5) * x5).square() * x;
        let x22 = x11.square_times(11) * x11;
        let x44 = x22.square_times(22) * x22;
        let x88 = x44.square_times(44) * x44;
        let x223 = ((x88.square_times(88) * x88).square_times(44) * x44).square_times(3) * x3;
        ((x223.square_times(23) * x22).square_times(6) * x2).square_times(2)
    }
}
