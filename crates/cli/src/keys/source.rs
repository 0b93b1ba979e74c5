//! Reading a key file, its passphrase, and other input that must fit in memory.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use indicatif::ProgressDrawTarget;
use saltflat::keys::{self, Error, Format, Key, Kind, Parsed, Parser};
use zeroize::Zeroizing;

use crate::identity::is_dash;
use crate::input::Input;

/// The most that is held in memory of a message to sign or seal.
pub const MAX_MESSAGE: usize = 256 << 20;

/// What a key file may not say itself: which key to take, what kind it is, and its passphrase.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reading the key")]
pub struct KeyOptions {
    /// Take the key with this JWK kid or OpenSSH comment
    #[arg(long, value_name = "NAME")]
    kid: Option<String>,
    /// What a file of bare digits or bytes holds
    #[arg(long, value_enum, ignore_case = true)]
    kind: Option<KindName>,
    /// How a bare key is spelled; base58 is read only when named here
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true)]
    key_format: Option<Spelling>,
    /// Read the passphrase from this file's first line [default: ask on a terminal]
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum KindName {
    Ed25519Secret,
    Ed25519Public,
    X25519Secret,
    X25519Public,
}

impl From<KindName> for Kind {
    fn from(name: KindName) -> Self {
        match name {
            KindName::Ed25519Secret => Self::Ed25519Secret,
            KindName::Ed25519Public => Self::Ed25519Public,
            KindName::X25519Secret => Self::X25519Secret,
            KindName::X25519Public => Self::X25519Public,
        }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Spelling {
    Hex,
    Base58,
    Base64,
    Raw,
}

impl KeyOptions {
    /// The files that the output must never replace: `inputs`, and the passphrase's.
    pub fn kept<'a>(&'a self, inputs: &[&'a Path]) -> Vec<&'a Path> {
        inputs.iter().copied().chain(self.passphrase_file.as_deref()).collect()
    }

    /// Reads the key file. `others` are the command's other inputs.
    pub fn load(&self, path: &Path, others: &[&Path]) -> Result<Parsed> {
        self.load_as(path, others, Ok)
    }

    /// Reads the key file and takes from it the key that the command needs.
    pub fn key<T>(
        &self,
        path: &Path,
        others: &[&Path],
        take: fn(&Key) -> Result<T, Error>,
    ) -> Result<T> {
        self.load_as(path, others, |found| take(&found.key))
    }

    fn load_as<T>(
        &self,
        path: &Path,
        others: &[&Path],
        take: impl FnOnce(Parsed) -> Result<T, Error>,
    ) -> Result<T> {
        let inputs = others.iter().copied().chain([path]).chain(self.passphrase_file.as_deref());
        let from_stdin = inputs.filter(|&path| is_dash(path)).count();
        ensure!(from_stdin <= 1, "only one file can come from standard input");
        // If a key was given in place of a name, the error for a missing file would print it.
        let pasted = matches!(
            keys::parse(path.as_os_str().as_encoded_bytes()),
            Ok(_) | Err(Error::KindNeeded)
        );
        ensure!(
            !pasted || path.exists(),
            "no such key file; give a file's name, never the key itself"
        );

        let (name, bytes) = read_small(path)?;
        let mut parser = Parser::new().unambiguous();
        if let Some(kid) = &self.kid {
            parser = parser.name(kid);
        }
        if let Some(kind) = self.kind {
            parser = parser.bare(kind.into());
        }
        if let Some(spelling) = self.key_format {
            parser = parser.format(match spelling {
                Spelling::Hex => Format::Hex,
                Spelling::Base58 => Format::Base58,
                Spelling::Base64 => Format::Base64,
                Spelling::Raw => Format::Raw,
            });
        }
        let mut found = parser.parse(&bytes);
        if matches!(found, Err(Error::Encrypted))
            && let Some(passphrase) = self.passphrase(&name)?
        {
            found = parser.passphrase(&passphrase).parse(&bytes);
        }
        if let Ok(found) = &found {
            self.check_all_apply(found).with_context(|| name.clone())?;
        }
        found.and_then(take).map_err(|error| {
            let advice = match &error {
                Error::Encrypted => "; use --passphrase-file, or a terminal",
                Error::KindNeeded => "; say so with --kind, as in --kind ed25519-public",
                Error::FormatNeeded => {
                    "; say which with --key-format base58 or --key-format base64"
                }
                Error::SeveralKeys(names) if !names.is_empty() => "; choose one with --kid",
                Error::SeveralKeys(_) => "; save the one that you mean in a file by itself",
                _ => "",
            };
            anyhow!("{name}: {error}{advice}")
        })
    }

    /// Refuses an option that had no effect, since the file is then not what its user took it for.
    fn check_all_apply(&self, found: &Parsed) -> Result<()> {
        let kind = found.key.kind();
        ensure!(
            self.kind.is_none_or(|named| kind == named.into()),
            "it is an {kind}, not what --kind says; --kind only describes a bare key, while \
             `pubkey` takes a public half and `convert --type x25519` makes an X25519 key"
        );
        ensure!(
            found.encrypted || self.passphrase_file.is_none(),
            "the key is not encrypted, so --passphrase-file does not apply"
        );
        Ok(())
    }

    fn passphrase(&self, key_name: &str) -> Result<Option<Zeroizing<Vec<u8>>>> {
        if let Some(path) = &self.passphrase_file {
            // The name is left out in case it is the passphrase itself.
            ensure!(is_dash(path) || path.exists(), "the passphrase file does not exist");
            return Ok(Some(first_line(&read_small(path)?.1)));
        }
        if !io::stderr().is_terminal() {
            return Ok(None);
        }
        let typed = rpassword::prompt_password(format!("Passphrase for {key_name}: "));
        let typed = typed.context("the key is encrypted, and no passphrase could be read")?;
        Ok(Some(Zeroizing::new(typed.into_bytes())))
    }
}

/// The first line of a passphrase file. A byte-order mark says how to decode it to UTF-8; without
/// one the bytes stay as they are, whatever their encoding.
fn first_line(file: &[u8]) -> Zeroizing<Vec<u8>> {
    let mut line = Zeroizing::new(match encoding_rs::Encoding::for_bom(file) {
        Some((encoding, _)) => encoding.decode_with_bom_removal(file).0.into_owned().into_bytes(),
        None => file.to_vec(),
    });
    let end = line.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(line.len());
    line.truncate(end);
    line
}

/// The name and contents of a key, signature or passphrase file.
pub fn read_small(path: &Path) -> Result<(String, Zeroizing<Vec<u8>>)> {
    let input = Input::open(path)?;
    input.progress.set_draw_target(ProgressDrawTarget::hidden());
    Ok((input.name.clone(), read_whole(input, keys::MAX_FILE_LEN, "for this kind of file")?))
}

/// Reads to the end. A file over the limit is refused unread, and a pipe as it passes the limit.
pub fn read_whole(input: Input, limit: usize, why: &str) -> Result<Zeroizing<Vec<u8>>> {
    let Input { name, reader, progress } = input;
    let expected = progress.length().unwrap_or(keys::MAX_FILE_LEN as u64);
    if expected <= limit as u64 {
        // A buffer that grows may move and leave an unwiped copy behind, so it gets room to spare.
        let mut bytes = Zeroizing::new(Vec::with_capacity(expected as usize + 64));
        let read = reader.take(limit as u64 + 1).read_to_end(&mut bytes);
        if read.with_context(|| format!("cannot read {name}"))? <= limit {
            return Ok(bytes);
        }
    }
    bail!("{name} is too large: the limit is {} MiB {why}", limit >> 20)
}
