//! Why a box or a stream refused.

use core::fmt;

use saltflat_base::RandomError;

/// Why a box or a stream refused.
///
/// ```
/// # mod saltflat { pub use saltflat_salsa_poly as nacl; }
/// use saltflat::nacl::{Error, SecretBox, Tag};
///
/// let (secretbox, forged) = (SecretBox::new(&[7; 32]), Tag::from([0; 16]));
/// let result = secretbox.decrypt_in_place_detached(&[0; 24], &mut [1, 2, 3], &forged);
/// assert_eq!(result, Err(Error::Decryption));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The box is forged, damaged, cut short or for another key. No more is said on purpose.
    Decryption,
    /// The peer's public key has low order, so anyone could compute the shared key.
    LowOrder,
    /// The call would pass byte 2^64 of the key stream.
    EndOfStream,
    /// No random nonce or key could be drawn.
    Random(RandomError),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Decryption => "decryption failed",
            Self::LowOrder => "the peer's public key has low order",
            Self::EndOfStream => "the key stream ends at byte 2^64",
            Self::Random(error) => return error.fmt(f),
        })
    }
}

impl core::error::Error for Error {}

impl From<RandomError> for Error {
    fn from(error: RandomError) -> Self {
        Self::Random(error)
    }
}
