//! Standard input and output, and other descriptors that the command inherited.
//!
//! They are used as plain files. The standard library's handles would take a bad descriptor for an
//! empty input or a finished write, keep copies of secrets in their buffers, and branch on a
//! secret's bytes to find line ends.

use std::fs::File;
use std::io::{self, Write};

pub use self::platform::*;

/// The device that is empty to read, and discards what is written.
pub const NULL: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

pub fn stdin() -> io::Result<File> {
    duplicate(io::stdin())
}

pub fn stdout() -> io::Result<Box<dyn Write>> {
    // A Windows console takes UTF-16, which the standard library's handle converts to.
    if cfg!(windows) && io::IsTerminal::is_terminal(&io::stdout()) {
        return Ok(Box::new(io::stdout()));
    }
    Ok(Box::new(duplicate(io::stdout())?))
}

#[cfg(unix)]
mod platform {
    use std::fs::{self, File};
    use std::io;
    use std::os::fd::{AsFd, RawFd};
    use std::os::unix::fs::FileTypeExt;
    use std::path::{Path, PathBuf};

    use rustix::fs::{OFlags, fcntl_getfl};

    use crate::identity::{Identity, folder};

    /// The most links that Linux follows in one path.
    const MAX_LINKS: usize = 40;

    pub fn duplicate(stream: impl AsFd) -> io::Result<File> {
        stream.as_fd().try_clone_to_owned().map(File::from)
    }

    /// Before `main`, Rust puts /dev/null in the place of a closed standard stream, open for both
    /// reading and writing. A shell's `<` and `>` open it for one of the two.
    pub fn was_closed(stream: impl AsFd) -> bool {
        fcntl_getfl(&stream).is_ok_and(|flags| flags & OFlags::RWMODE == OFlags::RDWR)
            && Identity::of_stream(stream) == Identity::of_path(Path::new(super::NULL))
    }

    /// The entry such as /proc/7/fd/3 that `path` is, or leads to by links.
    fn descriptor_entry(path: &Path) -> Option<PathBuf> {
        let follow = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
        std::iter::successors(Some(path.into()), follow).take(MAX_LINKS).find_map(|step| {
            let table = fs::canonicalize(folder(&step)).ok()?;
            let is_table = table.ends_with("fd")
                && (table.starts_with("/proc") || table.starts_with("/dev/fd"));
            is_table.then_some(table.join(step.file_name()?))
        })
    }

    /// The command's own descriptor that `path` names, as /dev/fd/3 and /dev/stderr do.
    pub fn descriptor(path: &Path) -> Option<RawFd> {
        let entry = descriptor_entry(path)?;
        let is_own = |own| fs::canonicalize(own).is_ok_and(|own| entry.starts_with(own));
        ["/dev/fd", "/proc/self"].into_iter().any(is_own).then_some(())?;
        entry.file_name()?.to_str()?.parse().ok()
    }

    /// Shares the descriptor's position and mode, which opening its path again would not.
    pub fn inherited(descriptor: RawFd) -> io::Result<File> {
        let shared = filedescriptor::FileDescriptor::dup(&descriptor);
        shared.and_then(|shared| shared.as_file()).map_err(|_| io::Error::other("it is not open"))
    }

    /// Whether it is a pipe, a device such as a terminal, or another process's descriptor.
    pub fn is_stream(path: &Path) -> bool {
        let kind = fs::metadata(path).map(|metadata| metadata.file_type());
        kind.is_ok_and(|kind| kind.is_char_device() || kind.is_fifo())
            || descriptor_entry(path).is_some()
    }
}

#[cfg(windows)]
mod platform {
    use std::fs::File;
    use std::io;
    use std::os::windows::io::{AsHandle, AsRawHandle};
    use std::path::{self, Component, Path, Prefix};

    pub fn duplicate(stream: impl AsHandle) -> io::Result<File> {
        stream.as_handle().try_clone_to_owned().map(File::from)
    }

    pub fn was_closed(stream: impl AsRawHandle) -> bool {
        stream.as_raw_handle().is_null()
    }

    /// No path names a handle.
    pub fn descriptor(_: &Path) -> Option<i32> {
        None
    }

    pub fn inherited(_: i32) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Whether it is NUL, the console or a named pipe. In full, `NUL` is spelled `\\.\NUL`.
    pub fn is_stream(path: &Path) -> bool {
        let Ok(full) = path::absolute(path) else { return false };
        let Some(Component::Prefix(prefix)) = full.components().next() else { return false };
        let Prefix::DeviceNS(device) = prefix.kind() else { return false };
        ["NUL", "CON", "CONOUT$", "pipe"].iter().any(|name| device.eq_ignore_ascii_case(name))
    }
}
