//! The error that all fixed-size types share.

use core::{error::Error, fmt};

/// A slice had the wrong length for a fixed-size type.
///
/// ```
/// # use saltflat_base as saltflat;
/// use saltflat::LengthError;
///
/// fn explain(error: LengthError) -> &'static str {
///     if error.actual() < error.expected() { "cut short" } else { "too long" }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthError {
    expected: usize,
    actual: usize,
}

impl LengthError {
    /// The number of bytes that the type has.
    pub fn expected(&self) -> usize {
        self.expected
    }

    /// The number of bytes that were given.
    pub fn actual(&self) -> usize {
        self.actual
    }
}

impl fmt::Display for LengthError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {} bytes, got {}", self.expected, self.actual)
    }
}

impl Error for LengthError {}

/// Borrows a slice as an array.
pub fn sized<const N: usize>(bytes: &[u8]) -> Result<&[u8; N], LengthError> {
    bytes.try_into().map_err(|_| LengthError { expected: N, actual: bytes.len() })
}
