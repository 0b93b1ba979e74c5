//! `saltflat keygen`, `pubkey`, `convert` and `inspect`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use saltflat::ed25519::SigningKey;
use saltflat::keys::internal::is_among_others;
use saltflat::keys::{Format, Key, Parsed};
use saltflat::x25519::StaticSecret;

use super::destination::{Destination, Readers};
use super::source::KeyOptions;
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
}

impl Writing {
    fn claim(&self, out: &Path, kept: &[&Path]) -> Result<Destination> {
        Destination::claim(out, self.force, kept)
    }

    fn write(
        &self,
        key: &Key,
        name: Option<&str>,
        mut destination: Destination,
    ) -> Result<Outcome> {
        let secret = key.kind().is_secret();
        let format = match (self.format, secret) {
            (FormatName::Pem, true) => Format::Pkcs8Pem,
            (FormatName::Pem, false) => Format::SpkiPem,
            (FormatName::Der, true) => Format::Pkcs8Der,
            (FormatName::Der, false) => Format::SpkiDer,
            (FormatName::PemV2, _) => Format::Pkcs8V2Pem,
            (FormatName::DerV2, _) => Format::Pkcs8V2Der,
            (FormatName::Openssh, true) => Format::OpenSshPrivate,
            (FormatName::Openssh, false) => Format::OpenSshPublic,
            (FormatName::Jwk, _) => Format::Jwk,
            (FormatName::Jwks, _) => Format::JwkSet,
            (FormatName::Hex, _) => Format::Hex,
            (FormatName::Base64, _) => Format::Base64,
            (FormatName::Raw, _) => Format::Raw,
            (FormatName::Base58, _) => Format::Base58,
            (FormatName::JsonArray, _) => Format::JsonArray,
            (FormatName::Tendermint, _) => Format::Tendermint,
        };
        let has_name =
            matches!(self.format, FormatName::Openssh | FormatName::Jwk | FormatName::Jwks);
        ensure!(
            has_name || self.comment.is_none(),
            "{format} has no place for --comment; --format openssh, jwk and jwks have"
        );
        // The output may be a terminal, so a name from a file is escaped.
        let name = self.comment.clone().or(name.map(without_controls)).unwrap_or_default();
        let bytes = key.encode_named(format, &name)?;
        if matches!(self.format, FormatName::Der | FormatName::DerV2 | FormatName::Raw) {
            destination = destination.binary()?;
        }
        destination.write(&[&bytes], if secret { Readers::Owner } else { Readers::Anyone })
    }
}

fn without_controls(name: &str) -> String {
    if name.contains(char::is_control) { printable(name) } else { name.into() }
}

/// Make a new secret key
#[derive(Debug, clap::Args)]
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
    args.writing.write(&key, None, args.writing.claim(&args.out, &[])?)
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
    fn claim(&self, inputs: &[&Path]) -> Result<Destination> {
        let out = self.out.as_deref().unwrap_or(Path::new("-"));
        self.writing.claim(out, &self.options.kept(inputs))
    }

    /// The file's key, as the type that was asked for.
    fn load(&self) -> Result<Parsed> {
        let mut found = self.options.load(&self.key, &[])?;
        match self.algorithm {
            Some(Algorithm::X25519) => found.key = found.key.to_x25519()?,
            Some(Algorithm::Ed25519) => {
                found.key.verifying_key().context("an X25519 key cannot become an Ed25519 one")?;
            }
            None => {}
        }
        Ok(found)
    }
}

pub fn pubkey(args: &Rewrite) -> Result<Outcome> {
    let destination = args.claim(&[&args.key])?;
    let found = args.load()?;
    args.writing.write(&found.key.public(), found.name.as_deref(), destination)
}

pub fn convert(args: &Rewrite) -> Result<Outcome> {
    let mut destination = args.claim(&[])?;
    let found = args.load()?;
    // Another format of the same key may replace its file, but not if that would lose the file's
    // other contents, or an Ed25519 key, which cannot be had back from its X25519 form.
    if is_among_others(&found) || matches!(args.algorithm, Some(Algorithm::X25519)) {
        destination = args.claim(&[&args.key])?;
    }
    ensure!(
        args.out.is_some() || !found.key.kind().is_secret(),
        "a secret key needs --out FILE, or --out - for standard output"
    );
    let outcome = args.writing.write(&found.key, found.name.as_deref(), destination)?;
    if found.encrypted {
        output::note(format_args!("saltflat: note: the converted key has no passphrase"));
    }
    Ok(outcome)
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
    let found = args.options.load(&args.key, &[])?;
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
