//! What callers pass in and get back.

mod error;
mod format;
pub mod key;
mod parsed;

pub use error::Error;
pub use format::Format;
pub use key::{Key, Kind};
pub use parsed::Parsed;

/// The most bytes that are read as a key file: 1 MiB.
pub const MAX_FILE_LEN: usize = 1 << 20;

/// Bytes that may be secret. Give one its full capacity at once: growing leaves a copy behind.
pub type Bytes = zeroize::Zeroizing<alloc::vec::Vec<u8>>;
