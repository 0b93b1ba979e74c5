//! The `--rules` argument of `verify` and `verify-batch`.

use clap::ValueEnum;
use saltflat::ed25519::Rules;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum RulesName {
    /// RFC 8032, but public keys of small order are refused
    Standard,
    /// RFC 8032, with the cofactored equation
    Rfc8032,
    /// Zcash's ZIP 215, as in ed25519-zebra
    Zip215,
    /// The proposal SIMD-0376, which accepts more than verify_strict does
    Simd0376,
    /// libsodium, and dalek's verify_strict
    Libsodium,
    /// OpenSSL, and dalek's verify
    Ref10,
}

impl From<RulesName> for Rules {
    fn from(name: RulesName) -> Self {
        match name {
            RulesName::Standard => Self::Standard,
            RulesName::Rfc8032 => Self::Rfc8032,
            RulesName::Zip215 => Self::Zip215,
            RulesName::Simd0376 => Self::Simd0376,
            RulesName::Libsodium => Self::Libsodium,
            RulesName::Ref10 => Self::Ref10,
        }
    }
}
