//! The system's random number generator.

use core::{error::Error, fmt};

/// The operating system's random number generator failed.
///
/// ```
/// # use saltflat_base as saltflat;
/// use saltflat::RandomError;
///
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
#[cfg(os_random)]
pub fn system_random(bytes: &mut [u8]) -> Result<(), RandomError> {
    getrandom::fill(bytes)
        .map_err(|error| RandomError { os_code: error.raw_os_error().map(i64::from) })
}

/// Fills `bytes` from the JavaScript host's generator.
#[cfg(js_random)]
pub fn system_random(bytes: &mut [u8]) -> Result<(), RandomError> {
    saltflat_js_random::fill(bytes).map_err(|_| RandomError { os_code: None })
}
