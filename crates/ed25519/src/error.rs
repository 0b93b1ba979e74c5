//! Why a key, a signature or a request was refused.

use core::fmt;

use saltflat_base::LengthError;

/// Why a key, a signature or a request was refused.
///
/// ```
/// # mod saltflat { pub use saltflat_ed25519 as ed25519; }
/// use saltflat::ed25519::{Error, Signature, VerifyingKey};
///
/// let zeroed = VerifyingKey::from_bytes(&[0; 32])?;
/// let verdict = zeroed.verify(b"anything", &Signature::from_bytes(&[0; 64]));
/// assert_eq!(verdict, Err(Error::KeySmallOrder));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The signature is not valid for this key and message. No more is said on purpose.
    InvalidSignature,
    /// The public key's bytes encode no point.
    KeyNotOnCurve,
    /// The rules refuse a public key whose encoding is not canonical.
    KeyNotCanonical,
    /// The public key has small order, so it belongs to no secret. An all-zero key is one.
    KeySmallOrder,
    /// The public key lies outside the base point's subgroup, so it has no X25519 form.
    KeyMixedOrder,
    /// The public half of a key pair does not belong to its secret half.
    KeyMismatch,
    /// A context was longer than 255 bytes.
    ContextTooLong,
    /// Ed25519ctx was given an empty context, which RFC 8032 advises against and other libraries
    /// read as plain Ed25519.
    ContextEmpty,
    /// The second reading of a message differed from the first, so nothing was signed.
    MessageChanged,
    /// A slice had the wrong length.
    Length(LengthError),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InvalidSignature => "the signature is not valid",
            Self::KeyNotOnCurve => "the public key is not on the curve",
            Self::KeyNotCanonical => "the public key's encoding is not canonical",
            Self::KeySmallOrder => "the public key has small order",
            Self::KeyMixedOrder => "the public key has mixed order",
            Self::KeyMismatch => "the public half of the key pair does not match its secret half",
            Self::ContextTooLong => "the context is longer than 255 bytes",
            Self::ContextEmpty => "Ed25519ctx needs a context of at least one byte",
            Self::MessageChanged => "the message changed between its two readings",
            Self::Length(error) => return error.fmt(f),
        })
    }
}

impl core::error::Error for Error {}

impl From<LengthError> for Error {
    fn from(error: LengthError) -> Self {
        Self::Length(error)
    }
}
