//! `saltflat keygen`, `pubkey`, `convert` and `inspect`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use saltflat::ed25519::SigningKey;
use saltflat::keys::{Error, Format, Key, Parser, Salt};
use saltflat::x25519::StaticSecret;

use super::destination::{Destination, Readers};
use super::passphrase::{Passphrase, Protection};
use super::replacing::OldFile;
use super::source::{KeyOptions, Loaded};
use crate::Outcome;
use crate::output::{self, printable};

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FormatName {
    /// PKCS#8 v1 for a secret key and SPKI for a public one, as OpenSSL writes them
    Pem,
    /// The same in binary
    Der,
    /// PKCS#8 v2, which has both halves; OpenSSL 3.0 cannot read it
    PemV2,
    /// The same in binary
    DerV2,
    /// As ssh-keygen writes it; Ed25519 only
    Openssh,
    /// A JSON Web Key
    Jwk,
    /// A JSON Web Key set of one
    Jwks,
    /// The bare key in hex
    Hex,
    /// The bare key in base64
    Base64,
    /// The bare key's 32 bytes
    Raw,
    /// The bare key in base58, as Solana's addresses and wallets have it; not constant-time
    Base58,
    /// A JSON array of bytes, as solana-keygen writes it; not constant-time
    #[value(alias = "solana")]
    JsonArray,
    /// A Tendermint or CometBFT validator's key; Ed25519 only
    Tendermint,
}

impl FormatName {
    fn of(self, secret: bool) -> Format {
        match (self, secret) {
            (Self::Pem, true) => Format::Pkcs8Pem,
            (Self::Pem, false) => Format::SpkiPem,
            (Self::Der, true) => Format::Pkcs8Der,
            (Self::Der, false) => Format::SpkiDer,
            (Self::PemV2, _) => Format::Pkcs8V2Pem,
            (Self::DerV2, _) => Format::Pkcs8V2Der,
            (Self::Openssh, true) => Format::OpenSshPrivate,
            (Self::Openssh, false) => Format::OpenSshPublic,
            (Self::Jwk, _) => Format::Jwk,
            (Self::Jwks, _) => Format::JwkSet,
            (Self::Hex, _) => Format::Hex,
            (Self::Base64, _) => Format::Base64,
            (Self::Raw, _) => Format::Raw,
            (Self::Base58, _) => Format::Base58,
            (Self::JsonArray, _) => Format::JsonArray,
            (Self::Tendermint, _) => Format::Tendermint,
        }
    }
}

/// How to write a key.
#[derive(Debug, clap::Args)]
struct Writing {
    /// The format to write
    #[arg(long, value_enum, default_value = "pem", ignore_case = true)]
    format: FormatName,
    /// The OpenSSH comment or JWK kid to write
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
    /// Overwrite the output file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    protection: Protection,
}

/// Where a key came from. A new one has the default.
#[derive(Default)]
struct Origin<'a> {
    /// The key as it was read, and what read it.
    source: Option<(&'a Key, Parser<'a>)>,
    name: Option<&'a str>,
    passphrase: Option<&'a Passphrase>,
}

impl Writing {
    /// Checks the output before any passphrase is asked for.
    fn claim(&self, out: &Path, kept: &[&Path]) -> Result<Destination> {
        let kept: Vec<_> = kept.iter().copied().chain(self.protection.file()).collect();
        Destination::claim(out, self.force, &kept)
    }

    /// The passphrase to write `key` under: a new one, or else the one that it had.
    fn passphrase(&self, key: &Key, old: Option<&Passphrase>) -> Result<Option<Passphrase>> {
        let (secret, is_new) = (key.kind().is_secret(), self.protection.is_new());
        ensure!(secret || !is_new, "a public key takes no passphrase");
        let kept = old.filter(|_| secret && !self.protection.is_none());
        let format = self.format.of(secret);
        if (is_new || kept.is_some()) && !format.takes_passphrase() {
            let others =
                if key.signing_key().is_ok() { "pem, der or openssh" } else { "pem or der" };
            let or_none = if is_new { "" } else { ", or --no-passphrase to take the key's off" };
            bail!("{}; give --format {others}{or_none}", Error::CannotEncrypt(format));
        }
        let chosen = self.protection.read()?.or_else(|| kept.cloned());
        ensure!(
            chosen.as_ref().is_none_or(|passphrase| !passphrase.is_empty()),
            "the key's passphrase is empty; give --new-passphrase or --no-passphrase"
        );
        Ok(chosen)
    }

    fn write(
        &self,
        key: &Key,
        origin: &Origin<'_>,
        mut destination: Destination,
    ) -> Result<Outcome> {
        let secret = key.kind().is_secret();
        let format = self.format.of(secret);
        let has_name =
            matches!(self.format, FormatName::Openssh | FormatName::Jwk | FormatName::Jwks);
        ensure!(
            has_name || self.comment.as_ref().is_none_or(String::is_empty),
            "{format} has no place for --comment; --format openssh, jwk and jwks have"
        );
        // The output may be a terminal, so a name from a file is escaped.
        let carried = origin.name.filter(|_| has_name).map(without_controls).unwrap_or_default();
        let name = self.comment.as_ref().unwrap_or(&carried);
        let mut bytes = key.encode_named(format, name)?;
        if matches!(self.format, FormatName::Der | FormatName::DerV2 | FormatName::Raw) {
            destination = destination.binary()?;
        }
        let passphrase = self.passphrase(key, origin.passphrase)?;
        let passphrases: Vec<_> = origin.passphrase.into_iter().chain(&passphrase).collect();
        if let Some(old) = OldFile::read(&destination, &passphrases)?
            && let Some(source) = origin.source
        {
            old.spare(source, key, self.comment.is_none().then_some(&carried))?;
        }
        if let Some(passphrase) = &passphrase {
            bytes = key.encode_encrypted(format, name, passphrase, Salt::random()?)?;
        }
        destination.write(&[&bytes], if secret { Readers::Owner } else { Readers::Anyone })
    }
}

fn without_controls(name: &str) -> String {
    if name.contains(char::is_control) { printable(name) } else { name.into() }
}

/// Make a new secret key
#[derive(Debug, clap::Args)]
#[command(mut_arg("new_passphrase_file", |arg| arg.visible_alias("passphrase-file")))]
pub struct Keygen {
    /// Ed25519 signs; X25519 opens sealed boxes
    #[arg(
        long = "type",
        value_name = "TYPE",
        value_enum,
        default_value = "ed25519",
        ignore_case = true
    )]
    algorithm: Algorithm,
    /// The file to write, which only you can read, or - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    writing: Writing,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Algorithm {
    Ed25519,
    X25519,
}

pub fn keygen(args: &Keygen) -> Result<Outcome> {
    let key: Key = match args.algorithm {
        Algorithm::Ed25519 => SigningKey::random()?.into(),
        Algorithm::X25519 => StaticSecret::random()?.into(),
    };
    args.writing.write(&key, &Origin::default(), args.writing.claim(&args.out, &[])?)
}

/// A key file to write out again.
#[derive(Debug, clap::Args)]
pub struct Rewrite {
    /// A key in any format, or - for standard input
    #[arg(value_name = "KEYFILE")]
    key: PathBuf,
    /// The file to write, or - for standard output, where a public key goes by default
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The type to write: x25519 converts an Ed25519 key as libsodium does [default: the key's own]
    #[arg(long = "type", value_name = "TYPE", value_enum, ignore_case = true)]
    algorithm: Option<Algorithm>,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    options: KeyOptions,
}

impl Rewrite {
    /// Writes `half` of the file's key, as the type that was asked for. No file in `kept` is replaced.
    fn run(&self, kept: &[&Path], half: fn(&Key) -> Key) -> Result<Outcome> {
        let out = self.out.as_deref().unwrap_or(Path::new("-"));
        let destination = self.writing.claim(out, &self.options.kept(kept))?;
        let Loaded { found, passphrase } =
            self.options.load(&self.key, self.writing.protection.file().as_slice())?;
        let mut key = half(&found.key);
        match self.algorithm {
            Some(Algorithm::X25519) => key = key.to_x25519()?,
            Some(Algorithm::Ed25519) => {
                key.verifying_key().context("an X25519 key cannot become an Ed25519 one")?;
            }
            None => {}
        }
        ensure!(
            self.out.is_some() || !key.kind().is_secret(),
            "a secret key needs --out FILE, or --out - for standard output"
        );
        let origin = Origin {
            source: Some((&found.key, self.options.parser())),
            name: found.name.as_deref(),
            passphrase: passphrase.as_ref(),
        };
        self.writing.write(&key, &origin, destination)
    }
}

pub fn pubkey(args: &Rewrite) -> Result<Outcome> {
    args.run(&[&args.key], Key::public)
}

pub fn convert(args: &Rewrite) -> Result<Outcome> {
    args.run(&[], Key::clone)
}

/// Show a key's kind, format and fingerprints, and nothing secret
#[derive(Debug, clap::Args)]
pub struct Inspect {
    /// A key in any format, or - for standard input
    #[arg(value_name = "KEYFILE")]
    key: PathBuf,
    #[command(flatten)]
    options: KeyOptions,
}

pub fn inspect(args: &Inspect) -> Result<Outcome> {
    let found = args.options.load(&args.key, &[])?.found;
    let protection = if found.encrypted { ", encrypted" } else { "" };
    let public = found.key.public().encode(Format::Hex)?;
    let rows = [
        ("kind:", Some(found.key.kind().to_string())),
        ("format:", Some(format!("{}{protection}", found.format))),
        ("name:", found.name.as_deref().map(printable)),
        ("public key:", Some(String::from_utf8_lossy(&public).trim_end().into())),
        ("SSH fingerprint:", found.key.ssh_fingerprint()),
        ("JWK thumbprint:", Some(found.key.jwk_thumbprint())),
    ];
    let line = |(label, value): (&str, Option<String>)| Some(format!("{label:<17}{}\n", value?));
    output::print(&rows.into_iter().filter_map(line).collect::<String>())?;
    Ok(Outcome::Success)
}
