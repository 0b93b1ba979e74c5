//! The rows of the comparison, one module for each family.
//!
//! `cargo xtask bench` compiles them a second time, against the last release. A row that needs a newer
//! call goes under `#[cfg(not(feature = "on-release"))]`, and is then reported without a gain.

#[cfg(feature = "curve25519-peers")]
mod batch;
#[cfg(feature = "edwards-peers")]
mod beside_dalek;
#[cfg(feature = "chacha-peers")]
mod chacha;
#[cfg(feature = "ecdsa-peers")]
mod ecdsa;
#[cfg(feature = "curve25519-peers")]
mod ed25519;
#[cfg(feature = "edwards-peers")]
mod edwards;
#[cfg(target_feature = "avx512ifma")]
mod ifma;
mod methods;
#[cfg(feature = "nacl-peers")]
mod nacl;
#[cfg(feature = "edwards-peers")]
mod ristretto;
#[cfg(feature = "curve25519-peers")]
mod x25519;

use crate::row::Row;

/// Rows that belong together.
#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    /// Otherwise it runs only when a filter starts with its name.
    pub by_default: bool,
    pub rows: fn() -> Vec<Row>,
}

/// Every family that this build has, in the order of the table.
pub const FAMILIES: &[Family] = &[
    #[cfg(feature = "curve25519-peers")]
    ed25519::FAMILY,
    #[cfg(feature = "curve25519-peers")]
    batch::FAMILY,
    #[cfg(feature = "curve25519-peers")]
    x25519::FAMILY,
    #[cfg(feature = "edwards-peers")]
    edwards::FAMILY,
    #[cfg(feature = "edwards-peers")]
    ristretto::FAMILY,
    #[cfg(feature = "nacl-peers")]
    nacl::FAMILY,
    #[cfg(feature = "chacha-peers")]
    chacha::FAMILY,
    #[cfg(feature = "ecdsa-peers")]
    ecdsa::FAMILY,
    #[cfg(target_feature = "avx512ifma")]
    ifma::FAMILY,
    methods::FAMILY,
    #[cfg(feature = "ecdsa-peers")]
    ecdsa::paper::FAMILY,
];
