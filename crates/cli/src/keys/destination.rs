//! Where a result goes. No input is damaged, and no file is overwritten without `--force`.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::staging::{self, Existing, folder};
use crate::Outcome;
use crate::identity::{self, Identity, is_dash};
use crate::output::printable;

/// Who may read a new file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    /// For a secret key or a plaintext.
    Owner,
    /// Whoever the umask allows.
    Anyone,
}

/// An output that has been checked, but not yet opened.
pub struct Destination {
    name: String,
    place: Place,
}

enum Place {
    Stdout,
    /// A device or a named pipe, which must be written to and not replaced.
    Stream(PathBuf),
    File(PathBuf, Existing),
}

impl Destination {
    /// Checks `path` before any long work. `kept` are the input arguments that must not be
    /// overwritten, even with `force`.
    pub fn claim(path: &Path, force: bool, kept: &[&Path]) -> Result<Self> {
        if is_dash(path) {
            return Ok(Self { name: "standard output".into(), place: Place::Stdout });
        }
        let name = printable(&path.to_string_lossy());
        if let Some(output) = Identity::of_path(path) {
            let mut kept = kept.iter().filter_map(|kept| Identity::of_input(kept));
            ensure!(
                !kept.any(|input| output.feeds(&input)),
                "{name} is also an input, and would be lost"
            );
            // As with /dev/stdout: the shell may be appending to the file, so it is not replaced.
            if Identity::of_stdout() == Some(output) {
                return Ok(Self { name, place: Place::Stdout });
            }
        }
        let place = match fs::metadata(path) {
            Ok(metadata) => {
                ensure!(!metadata.is_dir(), "{name} is a directory, not a file");
                ensure!(force || is_stream(&metadata), "{name} exists; --force overwrites it");
                if metadata.is_file() {
                    // A symbolic link stays, and the file that it points at is replaced.
                    Place::File(fs::canonicalize(path).unwrap_or(path.into()), Existing::Replace)
                } else {
                    Place::Stream(path.into())
                }
            }
            Err(_) if force => Place::File(path.into(), Existing::Replace),
            Err(_) => Place::File(path.into(), Existing::Keep),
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
        let secret = readers == Readers::Owner;
        let written = match &self.place {
            Place::Stdout => {
                identity::spare_inputs(Identity::of_stdout(), &self.name)?;
                stdout().and_then(|to| write_all(to, parts))
            }
            Place::Stream(path) => {
                identity::spare_inputs(Identity::of_path(path), &self.name)?;
                OpenOptions::new().write(true).open(path).and_then(|to| write_all(to, parts))
            }
            Place::File(path, existing) => {
                staging::create(path, parts, if secret { 0o600 } else { 0o666 }, *existing)
            }
        };
        match written {
            // A reader may leave early, as `head` does. But after success a script may use a new
            // key's public half or delete a box, so a secret that did not arrive is an error.
            Err(error) if error.kind() == ErrorKind::BrokenPipe && !secret => {}
            written => written.with_context(|| format!("cannot write {}", self.name))?,
        }
        Ok(Outcome::Success)
    }
}

/// Standard output without its line buffer, which would branch on a secret's bytes to find line
/// ends, and keep a copy that nobody wipes.
#[cfg(unix)]
fn stdout() -> io::Result<impl Write> {
    std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(fs::File::from)
}

#[cfg(not(unix))]
fn stdout() -> io::Result<impl Write> {
    Ok(io::stdout())
}

/// Whether it is a pipe or a device such as a terminal, where writing overwrites nothing.
#[cfg(unix)]
fn is_stream(metadata: &fs::Metadata) -> bool {
    use std::os::unix::fs::FileTypeExt;
    metadata.file_type().is_char_device() || metadata.file_type().is_fifo()
}

#[cfg(not(unix))]
fn is_stream(_: &fs::Metadata) -> bool {
    false
}

fn write_all(mut to: impl Write, parts: &[&[u8]]) -> io::Result<()> {
    parts.iter().try_for_each(|part| to.write_all(part))?;
    to.flush()
}
