//! Reading a key file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use saltflat::keys::{self, Error, Format, Key, Kind, Parsed, Parser};

use super::advice;
use super::passphrase::{self, Passphrase};
use super::reading::read_small;
use crate::identity::is_dash;

/// A key, and the passphrase that opened it.
pub struct Loaded {
    pub found: Parsed,
    pub passphrase: Option<Passphrase>,
}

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

    /// Reads as these options say.
    pub fn parser(&self) -> Parser<'_> {
        let mut parser = Parser::new();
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
        parser
    }

    /// Reads the key file. `others` are the command's other inputs.
    pub fn load(&self, path: &Path, others: &[&Path]) -> Result<Loaded> {
        Ok(self.load_as(path, others, |_| Ok(()))?.0)
    }

    /// Reads the key file and takes from it the key that the command needs.
    pub fn key<T>(
        &self,
        path: &Path,
        others: &[&Path],
        take: fn(&Key) -> Result<T, Error>,
    ) -> Result<T> {
        Ok(self.load_as(path, others, take)?.1)
    }

    fn load_as<T>(
        &self,
        path: &Path,
        others: &[&Path],
        take: fn(&Key) -> Result<T, Error>,
    ) -> Result<(Loaded, T)> {
        let inputs = others.iter().copied().chain([path]).chain(self.passphrase_file.as_deref());
        let from_stdin = inputs.filter(|&path| is_dash(path)).count();
        ensure!(from_stdin <= 1, "only one file can come from standard input");
        // If a key was given in place of a name, the error for a missing file would print it.
        let pasted = matches!(
            keys::parse(path.as_os_str().as_encoded_bytes()),
            Ok(_) | Err(Error::KindNeeded | Error::FormatNeeded)
        );
        ensure!(
            !pasted || path.exists(),
            "no such key file; give a file's name, never the key itself"
        );

        let (name, bytes) = read_small(path)?;
        let parser = self.parser();
        let (mut found, mut passphrase) = (parser.parse(&bytes), None);
        if matches!(found, Err(Error::Encrypted)) {
            passphrase = passphrase::existing(self.passphrase_file.as_deref(), &name)?;
        }
        if let Some(passphrase) = &passphrase {
            found = parser.passphrase(passphrase).parse(&bytes);
        }
        let explain = |error| {
            let advice = advice::on(&error, &bytes, self.kid.is_some(), |key| take(key).is_ok());
            anyhow!("{name}: {error}{advice}")
        };
        let found = found.map_err(explain)?;
        self.check_all_apply(&found).with_context(|| name.clone())?;
        let taken = take(&found.key).map_err(explain)?;
        Ok((Loaded { found, passphrase }, taken))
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
            "the key is not encrypted, so --passphrase-file does not apply{}",
            if kind.is_secret() { "; `convert --new-passphrase-file` gives it one" } else { "" }
        );
        Ok(())
    }
}
