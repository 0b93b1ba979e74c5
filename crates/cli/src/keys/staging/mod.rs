//! Making a file appear whole or not at all, even if the command is killed while it writes.

mod access;
mod interim;
#[cfg(target_os = "linux")]
mod unnamed;

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

pub use self::access::Readers;
pub use self::interim::Existing;
use crate::identity::folder;

/// Creates `path` from `parts`. On success, both its contents and its name are on the disk.
pub fn create(
    path: &Path,
    parts: &[&[u8]],
    readers: Readers,
    existing: Existing,
) -> io::Result<()> {
    stage(path, parts, readers, existing)?;
    sync_name(path).map_err(|error| {
        io::Error::other(format!("it is in place, but a power cut could still lose it: {error}"))
    })
}

fn stage(path: &Path, parts: &[&[u8]], readers: Readers, existing: Existing) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if let Some(file) = unnamed::Unnamed::open(folder(path), readers.mode()) {
        return file.complete(path, parts, existing);
    }
    interim::create(path, parts, readers, existing)
}

fn sync_name(path: &Path) -> io::Result<()> {
    // Windows keeps a name among the file's own metadata.
    let holder = if cfg!(windows) {
        File::options().write(true).open(path)
    } else {
        File::open(folder(path))
    };
    match holder.and_then(|holder| holder.sync_all()).map_err(|error| (error.kind(), error)) {
        // A drop box cannot be opened, and some network file systems sync no folder.
        Err((
            ErrorKind::PermissionDenied | ErrorKind::InvalidInput | ErrorKind::Unsupported,
            _,
        )) => Ok(()),
        synced => synced.map_err(|(_, error)| error),
    }
}
