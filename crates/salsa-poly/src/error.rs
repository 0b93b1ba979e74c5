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
    /// The call would pass the end of the key stream: byte 2^64 of Salsa20's, or 2^38 of ChaCha20's.
    EndOfStream,
    /// No random nonce or key could be drawn.
    Random(RandomError),
    /// A secretstream ended before its final chunk.
    Truncated,
    /// A secretstream went on after its final chunk.
    AfterFinal,
    /// An authentic chunk of a secretstream has none of the four tags.
    UnknownTag,
    /// A buffer for a secretstream's chunk is shorter than the 17 bytes that every chunk adds.
    NoRoom,
    /// A secretstream's `Reader` could not open the first chunk. That is `Decryption` with one more
    /// possible cause: the stream was written with another chunk size.
    FirstChunk,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Decryption => "decryption failed",
            Self::LowOrder => "the peer's public key has low order",
            Self::EndOfStream => "the key stream ends at byte 2^64, or 2^38 for ChaCha20",
            Self::Truncated => "the stream was cut off before its final chunk",
            Self::AfterFinal => "the stream goes on after its final chunk",
            Self::UnknownTag => "the chunk's tag is not message, push, rekey or final",
            Self::NoRoom => "the buffer has no room for the 17 bytes that a chunk adds",
            Self::FirstChunk => {
                "decryption failed at the first chunk: check the key and the chunk size"
            }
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
