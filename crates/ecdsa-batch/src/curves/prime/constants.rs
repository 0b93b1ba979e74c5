//! The prime curves of FIPS 186-4 and SEC 2.

use super::group::Prime;

#[cfg(feature = "p256")]
pub type P256 = Prime<p256_curve::Constants>;
#[cfg(feature = "p521")]
pub type P521 = Prime<p521_curve::Constants>;
#[cfg(feature = "secp256k1")]
pub type Secp256k1 = Prime<secp256k1_curve::Constants>;

#[cfg(feature = "p256")]
mod p256_curve {
    use crypto_bigint::{U256, const_monty_params, modular::ConstMontyForm};

    use crate::curves::prime::{four_words::Fe, moduli, parameters::Parameters};
    use crate::math::{Uint, uint_from_hex as hex};

    const_monty_params!(
        Order,
        U256,
        "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551"
    );

    pub struct Constants;

    impl Parameters for Constants {
        type F = Fe<moduli::P256>;
        type Scalar = ConstMontyForm<Order, { U256::LIMBS }>;
        const ORDER: Uint = Self::Scalar::MODULUS.as_ref().resize();
        const GENERATOR: [Uint; 2] = [
            hex("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"),
            hex("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5"),
        ];
        const A_IS_ZERO: bool = false;
        const B: Uint = hex("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b");
    }
}

#[cfg(feature = "p521")]
mod p521_curve {
    use crypto_bigint::{U576, const_monty_params, modular::ConstMontyForm};

    use crate::curves::prime::{p521_field::Fe, parameters::Parameters};
    use crate::math::{Uint, uint_from_hex as hex};

    const_monty_params!(
        Order,
        U576,
        "00000000000001ffffffffffffffffffffffffffffffffffffffffffffffffffffffffff\
         fffffffa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409"
    );

    pub struct Constants;

    impl Parameters for Constants {
        type F = Fe;
        type Scalar = ConstMontyForm<Order, { U576::LIMBS }>;
        const ORDER: Uint = Self::Scalar::MODULUS.as_ref().resize();
        const GENERATOR: [Uint; 2] = [
            hex("c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af60\
             6b4d3dbaa14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66"),
            hex("11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17\
             273e662c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650"),
        ];
        const A_IS_ZERO: bool = false;
        const B: Uint = hex("51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b48991\
             8ef109e156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00");
    }
}

#[cfg(feature = "secp256k1")]
mod secp256k1_curve {
    use crypto_bigint::{U256, const_monty_params, modular::ConstMontyForm};

    use crate::curves::prime::{four_words::Fe, moduli, parameters::Parameters};
    use crate::math::{Endomorphism, Uint, uint_from_hex as hex};

    const_monty_params!(
        Order,
        U256,
        "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"
    );

    pub struct Constants;

    impl Parameters for Constants {
        type F = Fe<moduli::Secp256k1>;
        type Scalar = ConstMontyForm<Order, { U256::LIMBS }>;
        const ORDER: Uint = Self::Scalar::MODULUS.as_ref().resize();
        const GENERATOR: [Uint; 2] = [
            hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
            hex("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"),
        ];
        const A_IS_ZERO: bool = true;
        const B: Uint = hex("7");
        const ENDOMORPHISM: Option<Endomorphism> = Some(Endomorphism {
            beta: hex("7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee"),
            lambda: hex("5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72"),
            a: hex("3086d221a7d46bcde86c90e49284eb15"),
            b: hex("e4437ed6010e88286f547fa90abfe4c3"),
        });
    }
}
