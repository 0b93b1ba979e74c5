//! Telling whether two files are one, however each arrives: by name, by link, or as a standard
//! stream. Names cannot tell, so files are compared by device and inode.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};

pub use self::platform::Identity;

/// Every input that the command has opened, with what messages call it.
static INPUTS: Mutex<Vec<(Identity, String)>> = Mutex::new(Vec::new());

fn inputs() -> MutexGuard<'static, Vec<(Identity, String)>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

impl Identity {
    /// The file that an input argument names, where `-` is standard input.
    pub fn of_input(path: &Path) -> Option<Self> {
        if is_dash(path) { Self::of_stdin() } else { Self::of_path(path) }
    }

    /// Whether writing to this file would change `input`. A terminal or a socket may serve as both,
    /// since what is written to it is not what is read from it.
    pub fn feeds(&self, input: &Self) -> bool {
        self == input && !self.is_two_way()
    }
}

/// Records an input that is about to be read.
///
/// A pipe is refused the second time: the first reading drained it, so it would pass for empty.
pub fn note_input(path: &Path, name: &str) -> Result<()> {
    let Some(file) = Identity::of_input(path) else { return Ok(()) };
    let mut inputs = inputs();
    if file.is_pipe()
        && let Some((_, first)) = inputs.iter().find(|(input, _)| *input == file)
    {
        bail!("{first} and {name} are the same pipe, and only one file can come from it");
    }
    inputs.push((file, name.into()));
    Ok(())
}

/// Refuses to write into a file that the command has read, as `>> FILE` would have it do.
pub fn spare_inputs(output: Option<Identity>, name: &str) -> Result<()> {
    let Some(output) = output else { return Ok(()) };
    match inputs().iter().find(|(input, _)| output.feeds(input)) {
        Some((_, input)) => bail!("{name} is also an input ({input}), and would be damaged"),
        None => Ok(()),
    }
}

#[cfg(unix)]
mod platform {
    use std::fs::{self, File, FileType, Metadata};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    use std::path::Path;

    /// Equal for two routes to one file. Finding it opens nothing, so a named pipe cannot block.
    #[derive(Debug, PartialEq, Eq)]
    pub struct Identity {
        device: u64,
        inode: u64,
        kind: FileType,
    }

    impl Identity {
        pub fn of_path(path: &Path) -> Option<Self> {
            fs::metadata(path).ok().map(Self::new)
        }

        pub fn of_stdin() -> Option<Self> {
            Self::of_stream(io::stdin())
        }

        pub fn of_stdout() -> Option<Self> {
            Self::of_stream(io::stdout())
        }

        fn of_stream(stream: impl AsFd) -> Option<Self> {
            File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok().map(Self::new)
        }

        fn new(metadata: Metadata) -> Self {
            Self { device: metadata.dev(), inode: metadata.ino(), kind: metadata.file_type() }
        }

        pub(super) fn is_two_way(&self) -> bool {
            self.kind.is_char_device() || self.kind.is_socket()
        }

        pub(super) fn is_pipe(&self) -> bool {
            self.kind.is_fifo() || self.kind.is_socket()
        }
    }
}

/// Here the standard library gives no file numbers, and only regular files are compared.
#[cfg(not(unix))]
mod platform {
    use std::io;
    use std::path::Path;

    use same_file::Handle;

    /// Equal for two routes to one file.
    #[derive(Debug, PartialEq, Eq)]
    pub struct Identity(Handle);

    impl Identity {
        pub fn of_path(path: &Path) -> Option<Self> {
            Self::new(path.is_file().then(|| Handle::from_path(path))?)
        }

        pub fn of_stdin() -> Option<Self> {
            Self::new(Handle::stdin())
        }

        pub fn of_stdout() -> Option<Self> {
            Self::new(Handle::stdout())
        }

        fn new(handle: io::Result<Handle>) -> Option<Self> {
            let handle = handle.ok()?;
            handle.as_file().metadata().ok()?.is_file().then_some(Self(handle))
        }

        pub(super) fn is_two_way(&self) -> bool {
            false
        }

        pub(super) fn is_pipe(&self) -> bool {
            false
        }
    }
}
