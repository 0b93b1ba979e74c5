//! Opening a file argument, with a progress bar that follows the reading.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::identity::{self, is_dash};
use crate::output::printable;

/// A source of bytes.
pub type Reader = Box<dyn Read + Send>;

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
        if is_dash(path) {
            return Ok(Self::new(name, io::stdin(), None));
        }
        let cannot_open = || format!("cannot open {name}");
        let file = File::open(path).with_context(cannot_open)?;
        let metadata = file.metadata().with_context(cannot_open)?;
        ensure!(!metadata.is_dir(), "{name} is a directory, not a file");
        let length = metadata.is_file().then_some(metadata.len());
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
