//! `saltflat sign` and `verify`: plain Ed25519 on a file of any size.

use std::io::{self, BufReader, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use saltflat::keys::{self, Key};

use super::destination::{Destination, Readers};
use super::reading::{MAX_MESSAGE, read_small, read_whole};
use super::source::KeyOptions;
use crate::input::Input;
use crate::rules::RulesName;
use crate::{Outcome, output};

/// Sign a file with an Ed25519 key
///
/// The signature is 64 raw bytes, as from `openssl pkeyutl -sign -rawin`. Signing reads its input
/// twice, so a pipe is held in memory, up to 256 MiB. A file may have any size.
#[derive(Debug, clap::Args)]
pub struct Sign {
    /// An Ed25519 secret key in any format
    #[arg(long, value_name = "KEYFILE")]
    key: PathBuf,
    /// Where the signature goes, or - for standard output
    #[arg(long, value_name = "SIGFILE")]
    out: PathBuf,
    /// Overwrite SIGFILE if it exists
    #[arg(long)]
    force: bool,
    /// The file to sign, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: KeyOptions,
}

pub fn sign(args: &Sign) -> Result<Outcome> {
    let destination =
        Destination::claim(&args.out, args.force, &args.options.kept(&[&args.key, &args.file]))?
            .binary()?;
    let key = args.options.key(&args.key, &[&args.file], Key::signing_key)?;
    let input = Input::open(&args.file)?;
    // Only regular files have a length.
    let signature = if input.progress.length().is_some() {
        let name = input.name.clone();
        let mut first = key.sign_stream();
        feed(input, "(pass 1 of 2)", &mut first)?;
        let mut second = first.second_pass();
        feed(Input::open(&args.file)?, "(pass 2 of 2)", &mut second)?;
        second.finish().with_context(|| format!("cannot sign {name}"))?
    } else {
        key.sign(&read_whole(input, MAX_MESSAGE, "for a pipe; a file may have any size")?)
    };
    destination.write(&[signature.as_bytes()], Readers::Anyone)
}

/// Verify a file's Ed25519 signature
///
/// Exits with 0 if the signature is valid, 1 if it is not, and 2 if a file cannot be used.
#[derive(Debug, clap::Args)]
pub struct Verify {
    /// An Ed25519 public or secret key in any format
    #[arg(long, value_name = "KEYFILE")]
    key: PathBuf,
    /// The signature: 64 bytes, raw or in hex or base64
    #[arg(long, value_name = "SIGFILE")]
    signature: PathBuf,
    /// Whose verdict to give on an edge-case signature
    #[arg(long, value_enum, default_value = "standard", ignore_case = true)]
    rules: RulesName,
    /// The signed file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: KeyOptions,
}

pub fn verify(args: &Verify) -> Result<Outcome> {
    let key = args.options.key(&args.key, &[&args.signature, &args.file], Key::verifying_key)?;
    let (name, bytes) = read_small(&args.signature)?;
    let signature = keys::parse_signature(&bytes).context(format!("{name} is not a signature"))?;
    let mut verifier = key.verify_stream_with(args.rules.into(), &signature);
    let input = Input::open(&args.file)?;
    let name = input.name.clone();
    feed(input, "", &mut verifier)?;
    let verdict = verifier.finish();
    output::print(&match verdict {
        Ok(()) => format!("{name}: valid\n"),
        Err(why) => format!("{name}: invalid: {why}\n"),
    })?;
    Ok(if verdict.is_ok() { Outcome::Success } else { Outcome::Rejected })
}

fn feed(input: Input, stage: &'static str, hash: &mut impl Write) -> Result<()> {
    input.progress.set_message(stage);
    let copied = io::copy(&mut BufReader::with_capacity(1 << 17, input.reader), hash);
    copied.map(drop).with_context(|| format!("cannot read {}", input.name))
}
