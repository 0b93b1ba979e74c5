//! What the key types of all the crates have in common.

pub mod macros;
mod pkcs8;
#[cfg(feature = "serde_1")]
pub mod serde;
