//! Making a file appear whole or not at all, even if the command is killed while it writes.

mod interim;
#[cfg(target_os = "linux")]
mod unnamed;

use std::io;
use std::path::Path;

pub use self::interim::{Existing, folder};

/// Creates `path` from `parts`. On Unix its permissions are `mode`, less the umask.
pub fn create(path: &Path, parts: &[&[u8]], mode: u32, existing: Existing) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if let Some(file) = unnamed::Unnamed::open(folder(path), mode) {
        return file.complete(path, parts, existing);
    }
    interim::create(path, parts, mode, existing)
}
