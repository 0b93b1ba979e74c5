//! Other crates' traits, each under its feature.

#[cfg(feature = "pkcs8_0_11")]
mod pkcs8;
#[cfg(feature = "serde_1")]
pub mod serde;
#[cfg(feature = "signature_3")]
mod signature;
