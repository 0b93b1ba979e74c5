//! Writing a result so that nothing is lost: whole or not at all, and over nothing unless told.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::source::is_dash;
use crate::Outcome;
use crate::output::printable;

/// Who may read a new file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    Owner,
    /// Whoever the umask allows.
    Anyone,
}

/// A place that was free, or given up, when the command started.
pub struct Destination {
    name: String,
    place: Place,
}

enum Place {
    Stdout,
    /// A device or a named pipe, which must be written to and not replaced.
    Stream(PathBuf),
    New(PathBuf),
    Replace(PathBuf),
}

impl Destination {
    /// Checks `path` before any long work. Not even `force` gives up one of the `kept` files.
    pub fn claim(path: &Path, force: bool, kept: &[&Path]) -> Result<Self> {
        if is_dash(path) {
            return Ok(Self { name: "standard output".into(), place: Place::Stdout });
        }
        let name = printable(&path.to_string_lossy());
        let place = match fs::metadata(path) {
            Ok(metadata) => {
                ensure!(!metadata.is_dir(), "{name} is a directory, not a file");
                // A link keeps pointing at the file, which is what gets replaced.
                let real = fs::canonicalize(path).unwrap_or(path.into());
                let is_it = |kept: &&Path| fs::canonicalize(kept).is_ok_and(|kept| kept == real);
                ensure!(!kept.iter().any(is_it), "{name} is also an input, and would be lost");
                // As with /dev/stdout: the shell may be appending to the file.
                if fs::canonicalize("/dev/stdout").is_ok_and(|stdout| stdout == real) {
                    return Ok(Self { name, place: Place::Stdout });
                }
                ensure!(force || is_stream(&metadata), "{name} exists; --force overwrites it");
                if metadata.is_file() { Place::Replace(real) } else { Place::Stream(path.into()) }
            }
            Err(_) if force => Place::Replace(path.into()),
            Err(_) => Place::New(path.into()),
        };
        ensure!(folder(path).is_dir(), "cannot write {name}: its folder does not exist");
        Ok(Self { name, place })
    }

    /// Refuses to go on if binary output would land on a terminal.
    pub fn binary(self) -> Result<Self> {
        let on_screen = matches!(self.place, Place::Stdout) && io::stdout().is_terminal();
        ensure!(!on_screen, "binary output does not belong on a terminal; use --out FILE");
        Ok(self)
    }

    pub fn write(self, parts: &[&[u8]], readers: Readers) -> Result<Outcome> {
        let written = match &self.place {
            Place::Stdout => stdout().and_then(|to| write_all(to, parts)),
            Place::Stream(path) => {
                OpenOptions::new().write(true).open(path).and_then(|to| write_all(to, parts))
            }
            Place::New(path) => stage(path, parts, readers)
                .and_then(|file| Ok(file.persist_noclobber(path).map(drop)?)),
            Place::Replace(path) => {
                stage(path, parts, readers).and_then(|file| Ok(file.persist(path).map(drop)?))
            }
        };
        match written {
            // The reader left, as `head` does.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            written => written.with_context(|| format!("cannot write {}", self.name))?,
        }
        Ok(Outcome::Success)
    }
}

/// The standard handle would search a secret for line ends, and keep a copy in its buffer.
#[cfg(unix)]
fn stdout() -> io::Result<impl Write> {
    std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(fs::File::from)
}

#[cfg(not(unix))]
fn stdout() -> io::Result<impl Write> {
    Ok(io::stdout())
}

/// Whether writing to it overwrites nothing.
#[cfg(unix)]
fn is_stream(metadata: &fs::Metadata) -> bool {
    use std::os::unix::fs::FileTypeExt;
    metadata.file_type().is_char_device() || metadata.file_type().is_fifo()
}

#[cfg(not(unix))]
fn is_stream(_: &fs::Metadata) -> bool {
    false
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_all(mut to: impl Write, parts: &[&[u8]]) -> io::Result<()> {
    parts.iter().try_for_each(|part| to.write_all(part))?;
    to.flush()
}

/// The whole contents, on disk, in a file beside `path` that is removed unless it is renamed.
#[cfg_attr(not(unix), allow(unused_variables, reason = "elsewhere the folder decides who reads"))]
fn stage(path: &Path, parts: &[&[u8]], readers: Readers) -> io::Result<tempfile::NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match readers {
        Readers::Owner => 0o600,
        Readers::Anyone => 0o666,
    }));
    let file = builder.prefix(".saltflat-").tempfile_in(folder(path))?;
    write_all(file.as_file(), parts)?;
    file.as_file().sync_all()?;
    Ok(file)
}
