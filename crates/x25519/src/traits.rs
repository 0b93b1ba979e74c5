//! Other crates' traits, each under its feature.

#[cfg(feature = "pkcs8_0_11")]
mod pkcs8 {
    use crate::{PublicKey, StaticSecret};

    saltflat_base::pkcs8_traits!(StaticSecret, PublicKey, public_key, "1.3.101.110");
}

#[cfg(feature = "serde_1")]
pub mod serde {
    use crate::{PublicKey, StaticSecret};

    const SECRET: Form = Form::Tuple(&["StaticSecret"]);
    const PUBLIC: Form = Form::Tuple(&["PublicKey", "MontgomeryPoint"]);

    saltflat_base::serde_traits!(StaticSecret(32, SECRET, SECRET); PublicKey(32, PUBLIC, PUBLIC));

    saltflat_base::serde_dalek_module! {
        /// Keys as x25519-dalek 2 and 3 store them: name this module in `#[serde(with = "…")]`.
        serde_dalek, DALEK_3
    }
}
