//! serde's traits, and the modules for dalek's forms.

use crate::{Signature, SigningKey, VerifyingKey};

saltflat_base::serde_traits! {
    SigningKey(32, Form::Bytes, Form::Bytes);
    VerifyingKey(32, Form::Bytes, Form::Bytes),
    Signature(64, Form::Tuple(&[]), Form::UpperHex)
}

saltflat_base::serde_dalek_module! {
    /// Keys and signatures as ed25519-dalek 2 and ed25519 2 store them: name this module in
    /// `#[serde(with = "…")]`.
    serde_dalek_2, DALEK_2
}

saltflat_base::serde_dalek_module! {
    /// Keys and signatures as ed25519-dalek 3 and ed25519 3 store them: name this module in
    /// `#[serde(with = "…")]`.
    serde_dalek_3, DALEK_3
}
