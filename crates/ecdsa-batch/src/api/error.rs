//! Why items fail.

use alloc::vec::Vec;
use core::fmt;

/// Why one item fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The key is neither a SEC1 point of this curve's size nor an SPKI in DER that holds one.
    KeyEncoding,
    /// The key is not on the curve, or is outside its subgroup of prime order.
    KeyNotInGroup,
    /// The signature has the wrong length, or is not strict DER.
    SignatureEncoding,
    /// The digest has fewer than 20 bytes.
    ShortDigest,
    /// s is above half the group order, and the verifier was told to refuse that.
    HighS,
    /// The signature does not verify.
    Invalid,
    /// The key is an SPKI that names another curve or algorithm, or does not name its curve.
    KeyCurve,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::KeyEncoding => {
                "the public key is not a SEC1 point of this curve's size, bare or in an SPKI"
            }
            Self::KeyCurve => "the public key is an SPKI that does not name this curve",
            Self::KeyNotInGroup => "the public key is not a point of the curve's group",
            Self::SignatureEncoding => "the signature has the wrong length or is not strict DER",
            Self::ShortDigest => "the digest has fewer than 20 bytes",
            Self::HighS => "the signature has a high s",
            Self::Invalid => "the signature is not valid",
        })
    }
}

impl core::error::Error for Cause {}

/// The positions of the items that fail, each with its cause.
pub type Failures = Vec<(usize, Cause)>;

/// The items of a batch that failed. All the others are valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) invalid: Vec<usize>,
    pub(crate) causes: Vec<Cause>,
}

impl Error {
    /// The indices of the bad items, ascending. Never empty.
    pub fn invalid(&self) -> &[usize] {
        &self.invalid
    }

    /// Why each item in [`invalid`](Self::invalid) failed, in the same order.
    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    /// The index of each bad item with its cause, in ascending order.
    pub fn failures(&self) -> impl Iterator<Item = (usize, Cause)> {
        self.invalid.iter().copied().zip(self.causes.iter().copied())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (index, cause) = (self.invalid[0], self.causes[0]);
        match self.invalid.len() {
            1 => write!(f, "item {index} of the batch failed: {cause}"),
            count => write!(f, "{count} items of the batch failed, first item {index}: {cause}"),
        }
    }
}

impl core::error::Error for Error {}
