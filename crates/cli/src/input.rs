//! Opening a file argument, with a progress bar that follows the reading.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use saltflat_cli::lines::Reader;

use crate::identity::{self, is_dash};
use crate::output::printable;
use crate::streams;

/// A source of bytes.
/// An open file or standard input.
pub struct Input {
    /// What messages call it.
    pub name: String,
    pub reader: Reader,
    /// Drawn only when standard error is a terminal, and cleared on drop.
    pub progress: ProgressBar,
}

impl Input {
    /// Opens `path`; `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let name = if is_dash(path) {
            "standard input".into()
        } else {
            printable(&path.to_string_lossy())
        };
        identity::note_input(path, &name)?;
        let cannot_open = || format!("cannot open {name}");
        if is_dash(path) || streams::descriptor(path) == Some(0) {
            ensure!(
                !streams::was_closed(io::stdin()),
                "cannot read standard input: it is closed; for an empty input, name {}",
                streams::NULL
            );
            let mut stdin = streams::stdin().with_context(cannot_open)?;
            if is_dash(path) {
                return Ok(Self::new(name, stdin, None));
            }
            // Linux would open the file behind it anew, even one that is there to be written.
            let _zero = stdin.read(&mut []).with_context(|| format!("cannot read {name}"))?;
        }
        ensure!(!path.is_dir(), "{name} is a directory, not a file");
        let file = File::open(path).with_context(cannot_open)?;
        let is_device = cfg!(windows) && streams::is_stream(path);
        let metadata =
            (!is_device).then(|| file.metadata()).transpose().with_context(cannot_open)?;
        let length = metadata.filter(|metadata| metadata.is_file()).map(|file| file.len());
        Ok(Self::new(name, file, length))
    }

    fn new(name: String, reader: impl Read + Send + 'static, length: Option<u64>) -> Self {
        let (progress, template) = match length {
            Some(length) => (ProgressBar::new(length), "{wide_bar} {percent}%, {eta} left {msg}"),
            None => (ProgressBar::no_length(), "{spinner} {bytes} read {msg}"),
        };
        let progress = progress
            .with_style(ProgressStyle::with_template(template).expect("a valid template"))
            .with_finish(ProgressFinish::AndClear);
        Self { name, reader: Box::new(progress.wrap_read(reader)), progress }
    }
}
