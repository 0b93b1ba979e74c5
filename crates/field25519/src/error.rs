//! The errors that all the key types share.

use core::{error::Error, fmt};

/// A slice had the wrong length for a fixed-size type.
///
/// ```
/// # use saltflat_field25519::LengthError;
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

/// The operating system's random number generator failed.
///
/// ```
/// # use saltflat_field25519::RandomError;
/// fn report(error: RandomError) {
///     eprintln!("no key was made: {error}");
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RandomError {
    os_code: Option<i64>,
}

impl fmt::Display for RandomError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the system's random number generator failed")?;
        self.os_code.map_or(Ok(()), |code| write!(f, " (OS error {code})"))
    }
}

impl Error for RandomError {}

/// Fills `bytes` from the operating system's generator.
#[cfg(all(feature = "getrandom", any(unix, windows, target_os = "wasi")))]
pub fn system_random(bytes: &mut [u8]) -> Result<(), RandomError> {
    getrandom::fill(bytes)
        .map_err(|error| RandomError { os_code: error.raw_os_error().map(i64::from) })
}
