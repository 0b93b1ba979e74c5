//! A file that is written under an interim name and then renamed. A signal that can be caught
//! removes it first. After one that cannot, it stays, so its name is not a hidden one.

use std::ffi::c_int;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::{consts, flag, low_level};

use super::Readers;
use crate::identity::folder;

/// The bytes written between two checks for a signal.
const PIECE: usize = 1 << 20;

/// The signals by which a user, a supervisor or a resource limit ends a command.
#[cfg(unix)]
const ENDING: &[c_int] = {
    use consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
    &[SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGXCPU, SIGXFSZ]
};
#[cfg(not(unix))]
const ENDING: &[c_int] = consts::TERM_SIGNALS;

/// What becomes of a file that already has the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// It stays, and the writing fails.
    Keep,
    Replace,
}

/// Picks unused interim names, whose files are removed on drop.
pub fn names() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("saltflat-unfinished-");
    builder
}

pub fn create(
    path: &Path,
    parts: &[&[u8]],
    readers: Readers,
    existing: Existing,
) -> io::Result<()> {
    // Locals drop in reverse order, so the file is gone before a signal takes effect.
    let signals = Signals::defer()?;
    let file = names().make_in(folder(path), |name| readers.create_new(name))?;
    for piece in parts.iter().flat_map(|part| part.chunks(PIECE)) {
        signals.check()?;
        file.as_file().write_all(piece)?;
    }
    file.as_file().sync_all()?;
    // Closed first, since Windows may not rename an open file.
    let file = file.into_temp_path();
    signals.check()?;
    match existing {
        Existing::Keep => file.persist_noclobber(path)?,
        Existing::Replace => file.persist(path)?,
    };
    Ok(())
}

/// While this lives, a signal is only noted. When it is dropped, that signal ends the process.
pub struct Signals {
    /// The signal's number, or zero.
    caught: Arc<AtomicUsize>,
    /// A handler cannot be removed, so this tells it to act as the default one again.
    dropped: Arc<AtomicBool>,
}

impl Signals {
    pub fn defer() -> io::Result<Self> {
        let signals = Self { caught: Arc::default(), dropped: Arc::default() };
        for &signal in ENDING {
            flag::register_usize(signal, signals.caught.clone(), signal as usize)?;
            flag::register_conditional_default(signal, signals.dropped.clone())?;
        }
        Ok(signals)
    }

    fn check(&self) -> io::Result<()> {
        if self.caught.load(SeqCst) == 0 { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.dropped.store(true, SeqCst);
        if let signal @ 1.. = self.caught.load(SeqCst) {
            // This fails only for a signal that signal-hook does not know.
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
}

/// On Linux the command seldom comes this way, so these tests call it directly.
#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;
    use std::{env, fs, thread};

    use super::*;

    /// Tells a copy of the test which signal to send itself.
    const SIGNAL: &str = "SALTFLAT_TEST_SIGNAL";

    #[test]
    fn a_file_is_replaced_only_on_request() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        create(&path, &[b"o", b"ld"], Readers::Owner, Existing::Keep).unwrap();
        let refused = create(&path, &[b"new"], Readers::Owner, Existing::Keep).unwrap_err();
        assert_eq!(refused.kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        create(&path, &[b"new"], Readers::Owner, Existing::Replace).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_signal_removes_the_file_and_then_ends_the_process() {
        if let Ok(signal) = env::var(SIGNAL) {
            thread::spawn(move || {
                while fs::read_dir(".").unwrap().count() == 0 {
                    thread::yield_now();
                }
                low_level::raise(signal.parse().unwrap()).unwrap();
            });
            // A gibibyte, of which little is written before the signal comes.
            let piece = vec![7; PIECE];
            return create(Path::new("out"), &[&piece[..]; 1024], Readers::Owner, Existing::Keep)
                .unwrap();
        }
        for signal in [consts::SIGINT, consts::SIGTERM, consts::SIGHUP] {
            let folder = tempfile::tempdir().unwrap();
            let mut copy = Command::new(env::current_exe().unwrap());
            copy.arg("a_signal_removes_the_file").env(SIGNAL, signal.to_string());
            assert_eq!(copy.current_dir(&folder).output().unwrap().status.signal(), Some(signal));
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        }
    }
}
