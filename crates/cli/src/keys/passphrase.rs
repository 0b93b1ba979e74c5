//! Passphrases, from a file or a terminal: the one that opens a key, and the one to write it under.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use saltflat::keys::Error;
use zeroize::Zeroizing;

use super::reading::read_small;
use crate::identity::is_dash;

pub type Passphrase = Zeroizing<Vec<u8>>;

/// OpenSSL and OpenSSH read a passphrase into a C string of 1,024 bytes.
const MAX_NEW_LEN: usize = 1023;

/// The passphrase of an encrypted key. `None` if there is neither a file nor a terminal.
pub fn existing(file: Option<&Path>, key_name: &str) -> Result<Option<Passphrase>> {
    match file {
        Some(path) => Ok(Some(first_line(&read(path)?))),
        None if io::stderr().is_terminal() => {
            ask(&format!("Passphrase for {key_name}: ")).map(Some)
        }
        None => Ok(None),
    }
}

/// What to write a secret key under. With none of these, it keeps the passphrase that it has.
#[derive(Debug, clap::Args)]
#[group(multiple = false)]
pub struct Protection {
    /// Ask on the terminal for a passphrase to write the secret key under
    #[arg(long)]
    new_passphrase: bool,
    /// Write the secret key under the passphrase on this file's one line
    #[arg(long, value_name = "FILE")]
    new_passphrase_file: Option<PathBuf>,
    /// Write the secret key unencrypted, even if it had a passphrase
    #[arg(long)]
    no_passphrase: bool,
}

impl Protection {
    pub fn file(&self) -> Option<&Path> {
        self.new_passphrase_file.as_deref()
    }

    pub fn is_new(&self) -> bool {
        self.new_passphrase || self.new_passphrase_file.is_some()
    }

    pub fn is_none(&self) -> bool {
        self.no_passphrase
    }

    /// The new passphrase, if one was asked for.
    pub fn read(&self) -> Result<Option<Passphrase>> {
        let passphrase = if let Some(path) = self.file() {
            let text = decode(&read(path)?);
            let line = first_line(&text);
            // Random bytes soon have a line end among them, and what precedes it is easily guessed.
            ensure!(
                text[line.len()..].trim_ascii().is_empty(),
                "the new passphrase's file has more than one line, and only the first would count"
            );
            line
        } else if self.new_passphrase {
            ensure!(
                io::stderr().is_terminal(),
                "--new-passphrase needs a terminal; use --new-passphrase-file"
            );
            let typed = ask("New passphrase: ")?;
            ensure!(typed == ask("The same again: ")?, "the two passphrases differ");
            typed
        } else {
            return Ok(None);
        };
        ensure!(
            !passphrase.is_empty(),
            "{}; for none, give --no-passphrase",
            Error::EmptyPassphrase
        );
        ensure!(
            passphrase.len() <= MAX_NEW_LEN && !passphrase.contains(&0),
            "OpenSSL and ssh-keygen cannot take a passphrase with a zero byte or of over \
             {MAX_NEW_LEN} bytes"
        );
        Ok(Some(passphrase))
    }
}

fn ask(prompt: &str) -> Result<Passphrase> {
    let typed = rpassword::prompt_password(prompt).context("no passphrase could be read")?;
    Ok(Zeroizing::new(typed.into_bytes()))
}

fn read(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    // The name is left out in case it is the passphrase itself.
    ensure!(is_dash(path) || path.exists(), "the passphrase file does not exist");
    Ok(read_small(path)?.1)
}

/// A byte-order mark says how to decode a file to UTF-8. Without one the bytes stay as they are,
/// whatever their encoding.
fn decode(file: &[u8]) -> Zeroizing<Vec<u8>> {
    Zeroizing::new(match encoding_rs::Encoding::for_bom(file) {
        Some((encoding, _)) => encoding.decode_with_bom_removal(file).0.into_owned().into_bytes(),
        None => file.to_vec(),
    })
}

/// The passphrase that a file gives.
pub fn first_line(file: &[u8]) -> Passphrase {
    let mut line = decode(file);
    let end = line.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(line.len());
    line.truncate(end);
    line
}
