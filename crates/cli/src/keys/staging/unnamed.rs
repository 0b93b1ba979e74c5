//! Linux's `O_TMPFILE`: a file that has no name until it is complete. However the command ends
//! before that, the kernel frees the file.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, OFlags};

use super::interim::{self, Existing, Signals};
use crate::identity::folder;

pub struct Unnamed {
    file: File,
    /// The file's entry under /proc, through which an unprivileged process can give it a name.
    entry: PathBuf,
}

impl Unnamed {
    /// `None` if the file system has no such files, as FAT and NFS do not, or /proc is not mounted.
    /// Any other obstacle will stop a named file too, and is reported then.
    pub fn open(folder: &Path, mode: u32) -> Option<Self> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(mode)).ok()?);
        let entry = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
        entry.exists().then_some(Self { file, entry })
    }

    /// Writes the contents to the disk, and only then names the file.
    pub fn complete(mut self, path: &Path, parts: &[&[u8]], existing: Existing) -> io::Result<()> {
        parts.iter().try_for_each(|part| self.file.write_all(part))?;
        self.file.sync_all()?;
        match self.link(path) {
            Err(error)
                if error.kind() == ErrorKind::AlreadyExists && existing == Existing::Replace =>
            {
                // A link replaces nothing, and removing the old file first could lose both. So the
                // new one has an interim name from this system call to the next.
                let _signals = Signals::defer()?;
                let linked = interim::names().make_in(folder(path), |name| self.link(name))?;
                Ok(linked.persist(path)?)
            }
            linked => linked,
        }
    }

    fn link(&self, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, &self.entry, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}
