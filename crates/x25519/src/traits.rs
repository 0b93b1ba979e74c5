//! Other crates' traits, each under its feature.

#[cfg(feature = "pkcs8_0_11")]
mod pkcs8 {
    use crate::{PublicKey, StaticSecret};

    saltflat_base::pkcs8_traits!(StaticSecret, PublicKey, public_key, "1.3.101.110");
}

#[cfg(feature = "serde_1")]
pub mod serde {
    use crate::{PublicKey, StaticSecret};

    saltflat_base::serde_traits!(StaticSecret; PublicKey: 32);
}
