//! The Koblitz curves of FIPS 186-4.

use super::group::Koblitz;

#[cfg(feature = "k283")]
pub type K283 = Koblitz<k283_curve::Constants, 5>;
#[cfg(feature = "k571")]
pub type K571 = Koblitz<k571_curve::Constants, 9>;

#[cfg(feature = "k283")]
mod k283_curve {
    use crypto_bigint::{U320, const_monty_params, modular::ConstMontyForm};

    use crate::curves::koblitz::parameters::Parameters;
    use crate::math::{Uint, uint_from_hex as hex};

    const_monty_params!(
        Order,
        U320,
        "0000000001ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61"
    );

    pub struct Constants;

    impl Parameters for Constants {
        type Scalar = ConstMontyForm<Order, { U320::LIMBS }>;
        const ORDER: Uint = Self::Scalar::MODULUS.as_ref().resize();
        const GENERATOR: [Uint; 2] = [
            hex("503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836"),
            hex("1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259"),
        ];
        const DEGREE: u32 = 283;
        const LOW_TERMS: [u32; 4] = [12, 7, 5, 0];
        const TRACE_BITS: &[u32] = &[0, 271];
    }
}

#[cfg(feature = "k571")]
mod k571_curve {
    use crypto_bigint::{U576, const_monty_params, modular::ConstMontyForm};

    use crate::curves::koblitz::parameters::Parameters;
    use crate::math::{Uint, uint_from_hex as hex};

    const_monty_params!(
        Order,
        U576,
        "020000000000000000000000000000000000000000000000000000000000000000000000\
         131850e1f19a63e4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001"
    );

    pub struct Constants;

    impl Parameters for Constants {
        type Scalar = ConstMontyForm<Order, { U576::LIMBS }>;
        const ORDER: Uint = Self::Scalar::MODULUS.as_ref().resize();
        const GENERATOR: [Uint; 2] = [
            hex("26eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca443709584\
             93b205e647da304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c8972"),
            hex("349dc807f4fbf374f4aeade3bca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0\
             ac44aea74fbebbb9f772aedcb620b01a7ba7af1b320430c8591984f601cd4c143ef1c7a3"),
        ];
        const DEGREE: u32 = 571;
        const LOW_TERMS: [u32; 4] = [10, 5, 2, 0];
        const TRACE_BITS: &[u32] = &[0, 561, 569];
    }
}
