//! Writing to streams that may be closed. The `print!` family would panic.

use std::fmt;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

use crate::identity::{self, Identity};
use crate::streams;

/// Whether anybody still reads standard output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipe {
    Open,
    /// The reader left, as `head` does: a reason to stop, but no error.
    Closed,
}

/// Writes results to standard output, unless that is one of the inputs.
pub fn print(text: &str) -> Result<Pipe> {
    identity::spare_inputs(Identity::of_stdout(), "standard output")?;
    let written = streams::stdout().and_then(|mut stdout| {
        stdout.write_all(text.as_bytes())?;
        stdout.flush()
    });
    match written {
        Ok(()) => Ok(Pipe::Open),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Pipe::Closed),
        Err(error) => Err(error).context("cannot write to standard output"),
    }
}

/// Writes a line to standard error. Should that fail, there is nowhere left to say so.
pub fn note(line: fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Text from outside, with its control characters escaped so that it cannot drive a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => safe.push(character),
            _ => safe.extend(character.escape_debug()),
        }
    }
    safe
}
