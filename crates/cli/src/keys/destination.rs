//! Where a result goes. No input is damaged, no file is overwritten without `--force`, and only a
//! secret key replaces a secret key.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use saltflat::keys::MAX_FILE_LEN;
use zeroize::Zeroizing;

use super::secrets::{Holds, is_same_key};
pub use super::staging::Readers;
use super::staging::{self, Existing};
use crate::identity::{self, Identity, folder, is_dash};
use crate::output::printable;
use crate::{Outcome, streams};

const REMEDY: &str = "choose another --out, or delete the file first";

/// An output that has been checked, but not yet written.
pub struct Destination {
    name: String,
    place: Place,
}

enum Place {
    Stdout,
    /// A descriptor that the caller opened, perhaps to append.
    Inherited(PathBuf, File),
    /// A device or a named pipe, which must be written to and not replaced.
    Stream(PathBuf),
    File(PathBuf, Existing),
}

impl Destination {
    /// Checks `path` before any long work. `kept` are the input arguments that must not be
    /// overwritten, even with `force`.
    pub fn claim(path: &Path, force: bool, kept: &[&Path]) -> Result<Self> {
        let descriptor = streams::descriptor(path);
        ensure!(
            !((is_dash(path) || descriptor == Some(1)) && streams::was_closed(io::stdout())),
            "standard output is closed, so the result would be lost; use --out FILE, or --out {} \
             to discard it",
            streams::NULL
        );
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
            // The shell may be appending to the file, so it is not replaced.
            if descriptor.is_none() && Identity::of_stdout() == Some(output) {
                return Ok(Self { name, place: Place::Stdout });
            }
        }
        let place = if let Some(descriptor) = descriptor {
            let file = streams::inherited(descriptor);
            Place::Inherited(path.into(), file.with_context(|| format!("cannot write {name}"))?)
        } else if streams::is_stream(path) {
            Place::Stream(path.into())
        } else if let Ok(metadata) = fs::metadata(path) {
            ensure!(!metadata.is_dir(), "{name} is a directory, not a file");
            ensure!(force, "{name} exists; --force overwrites it");
            if metadata.is_file() {
                // A symbolic link stays, and the file that it points at is replaced.
                Place::File(fs::canonicalize(path).unwrap_or(path.into()), Existing::Replace)
            } else {
                Place::Stream(path.into())
            }
        } else {
            ensure!(folder(path).is_dir(), "cannot write {name}: its folder does not exist");
            Place::File(path.into(), if force { Existing::Replace } else { Existing::Keep })
        };
        Ok(Self { name, place })
    }

    /// Refuses to go on if binary output would land on a terminal.
    pub fn binary(self) -> Result<Self> {
        let on_screen = match &self.place {
            Place::Stdout => io::stdout().is_terminal(),
            Place::Inherited(_, file) => file.is_terminal(),
            Place::Stream(_) | Place::File(..) => false,
        };
        ensure!(!on_screen, "binary output does not belong on a terminal; use --out FILE");
        Ok(self)
    }

    /// Whether the result will take the place of this input argument.
    pub fn replaces(&self, input: &Path) -> bool {
        let Place::File(path, _) = &self.place else { return false };
        Identity::of_path(path).is_some_and(|file| Identity::of_input(input) == Some(file))
    }

    /// The start of the file that the result will replace, if any: a byte more than a key file has.
    pub fn old_contents(&self) -> Result<Option<Zeroizing<Vec<u8>>>> {
        let Place::File(path, Existing::Replace) = &self.place else { return Ok(None) };
        if !path.is_file() {
            return Ok(None);
        }
        // With room to spare, the buffer never moves and leaves a copy behind.
        let mut old = Zeroizing::new(Vec::with_capacity(MAX_FILE_LEN + 64));
        let limit = MAX_FILE_LEN as u64 + 1;
        if let Err(error) = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut old))
        {
            bail!(
                "cannot read {} to see whether it holds a secret key: {error}; {REMEDY}",
                self.name
            );
        }
        Ok(Some(old))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Writes a secret key for its owner, or a public key or a signature for anyone.
    pub fn write(self, parts: &[&[u8]], readers: Readers) -> Result<Outcome> {
        if readers == Readers::Owner {
            return self.deliver(parts, readers, Holds::Secret);
        }
        let is_broken_pipe = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
        match self.deliver(parts, readers, Holds::NoSecret) {
            // A reader may leave early, as `head` does, and these can be made again.
            Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => Ok(Outcome::Success),
            delivered => delivered,
        }
    }

    /// Writes a result that must arrive whole, since after success a script may delete its source.
    /// It replaces no file that holds more of a secret key than it `holds` itself.
    pub fn deliver(self, parts: &[&[u8]], readers: Readers, holds: Holds) -> Result<Outcome> {
        let written = match &self.place {
            Place::Stdout => {
                identity::spare_inputs(Identity::of_stdout(), &self.name)?;
                streams::stdout().and_then(|to| write_all(to, parts))
            }
            Place::Inherited(path, file) => {
                identity::spare_inputs(Identity::of_path(path), &self.name)?;
                write_all(file, parts)
            }
            Place::Stream(path) => {
                identity::spare_inputs(Identity::of_path(path), &self.name)?;
                // Another process's descriptor may lead to a file, such as its log.
                let opened =
                    File::options().write(true).append(cfg!(unix) && path.is_file()).open(path);
                opened.and_then(|to| write_all(to, parts))
            }
            Place::File(path, existing) => {
                if holds < Holds::Secret {
                    self.spare_secret(parts, holds)?;
                }
                staging::create(path, parts, readers, *existing)
            }
        };
        written.with_context(|| format!("cannot write {}", self.name))?;
        Ok(Outcome::Success)
    }

    fn spare_secret(&self, parts: &[&[u8]], holds: Holds) -> Result<()> {
        let (name, Some(old)) = (&self.name, self.old_contents()?) else { return Ok(()) };
        let what = match Holds::of(&old) {
            held if held <= holds => return Ok(()),
            Holds::Secret => "a secret key",
            _ if matches!(parts, [new] if is_same_key(&old, new)) => return Ok(()),
            _ => "bare bytes that may be a secret key",
        };
        bail!("{name} holds {what}, and only a secret key may replace one; {REMEDY}")
    }
}

fn write_all(mut to: impl Write, parts: &[&[u8]]) -> io::Result<()> {
    parts.iter().try_for_each(|part| to.write_all(part))?;
    to.flush()
}
