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

/// The folder that holds `path`.
pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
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
    use std::fs::{self, FileType, Metadata};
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

        pub fn of_stream(stream: impl AsFd) -> Option<Self> {
            crate::streams::duplicate(stream).ok()?.metadata().ok().map(Self::new)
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

/// Here only regular files are compared.
#[cfg(windows)]
mod platform {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    use winapi_util::file;

    use crate::streams::{duplicate, is_stream};

    /// Equal for two routes to one file. It holds no handle, since an open file cannot be replaced.
    #[derive(Debug, PartialEq, Eq)]
    pub struct Identity {
        volume: u64,
        index: u64,
    }

    impl Identity {
        pub fn of_path(path: &Path) -> Option<Self> {
            // To open a named pipe is to use it up.
            Self::new((!is_stream(path)).then(|| File::open(path))?)
        }

        pub fn of_stdin() -> Option<Self> {
            Self::new(duplicate(io::stdin()))
        }

        pub fn of_stdout() -> Option<Self> {
            Self::new(duplicate(io::stdout()))
        }

        fn new(file: io::Result<File>) -> Option<Self> {
            let file = file.ok().filter(|file| file::typ(file).is_ok_and(|kind| kind.is_disk()))?;
            let about = file::information(&file).ok()?;
            Some(Self { volume: about.volume_serial_number(), index: about.file_index() })
        }

        pub(super) fn is_two_way(&self) -> bool {
            false
        }

        pub(super) fn is_pipe(&self) -> bool {
            false
        }
    }
}
