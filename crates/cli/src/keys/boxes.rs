//! `saltflat seal` and `open`: libsodium's sealed boxes. One tag covers a whole box, so it is held
//! in memory and nothing is written before that tag is checked.

use std::path::PathBuf;

use anyhow::Result;
use saltflat::keys;
use saltflat::nacl::{self, sealed};
use saltflat::x25519::{EphemeralSecret, StaticSecret};
use zeroize::Zeroizing;

use super::base64::from_base64;
use super::destination::{Destination, Readers};
use super::reading::{MAX_MESSAGE, read_whole};
use super::secrets::Holds;
use super::source::KeyOptions;
use crate::input::Input;
use crate::{Outcome, output};

const HEADER: usize = 48;
const AGE_HEADERS: [&[u8]; 2] = [b"age-encryption.org/", b"-----BEGIN AGE "];
const WHY: &str = "for a sealed message; the `age` command encrypts files of any size";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The recipient's X25519 or Ed25519 key in any format, SSH's too; to open, the secret one
    #[arg(long, value_name = "KEYFILE")]
    key: PathBuf,
    /// The file to write, or - for standard output
    #[arg(long, value_name = "OUTFILE")]
    out: PathBuf,
    /// Overwrite OUTFILE if it exists
    #[arg(long)]
    force: bool,
    /// The file to read, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: KeyOptions,
}

pub fn seal(args: &Args) -> Result<Outcome> {
    let destination =
        Destination::claim(&args.out, args.force, &args.options.kept(&[&args.key]))?.binary()?;
    let recipient =
        args.options.key(&args.key, &[&args.file], |key| key.to_x25519()?.x25519_public())?;
    let mut body = read_whole(Input::open(&args.file)?, MAX_MESSAGE, WHY)?;
    // A box in its message's place loses nothing, unless the key that opens it is then inside.
    let is_recipient = || {
        let public = keys::parse(&*body).and_then(|found| found.key.to_x25519()?.x25519_public());
        public.is_ok_and(|public| public == recipient)
    };
    let is_harmless = destination.replaces(&args.file) && !is_recipient();
    let holds = if is_harmless { Holds::Secret } else { Holds::NoSecret };
    let header = sealed::seal_in_place_detached(EphemeralSecret::random()?, &recipient, &mut body)?;
    destination.deliver(&[&header, &body], Readers::Anyone, holds)
}

pub fn open(args: &Args) -> Result<Outcome> {
    let destination = Destination::claim(&args.out, args.force, &args.options.kept(&[&args.key]))?;
    let secret = args.options.key(&args.key, &[&args.file], |key| {
        // A refusal names the file's own kind of key.
        if key.kind().is_secret() { key.to_x25519()?.x25519_secret() } else { key.x25519_secret() }
    })?;
    let input = Input::open(&args.file)?;
    let name = input.name.clone();
    let mut bytes = read_whole(input, HEADER + MAX_MESSAGE, WHY)?;
    let mut opened = open_in_place(&secret, &mut bytes);
    if opened.is_err()
        && let Some(decoded) = from_text(&bytes)
    {
        bytes = decoded;
        opened = open_in_place(&secret, &mut bytes);
    }
    if let Err(error) = opened {
        let by_age = AGE_HEADERS.iter().any(|header| bytes.starts_with(header));
        let why = if by_age {
            "age wrote it; use `age --decrypt`"
        } else {
            "it is damaged, or for another key"
        };
        output::note(format_args!("saltflat: {name}: {error}: {why}"));
        return Ok(Outcome::Rejected);
    }
    let message = &bytes[HEADER..];
    let holds = if destination.replaces(&args.file) { Holds::Secret } else { Holds::of(message) };
    destination.deliver(&[message], Readers::Owner, holds)
}

fn open_in_place(secret: &StaticSecret, sealed: &mut [u8]) -> Result<(), nacl::Error> {
    let (header, body) = sealed.split_first_chunk_mut::<HEADER>().ok_or(nacl::Error::Decryption)?;
    sealed::open_in_place_detached(secret, header, body)
}

/// A box in hex or base64, as web APIs send it. Hex comes first: it would also pass as base64.
fn from_text(file: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    // A damaged raw box shows in its first bytes, and is not worth copying.
    let decode = |bytes| encoding_rs::UTF_8.decode(bytes).0;
    let text = decode(file.get(..HEADER)?).is_ascii().then(|| decode(file))?;
    let hex = const_hex::decode(text.split_ascii_whitespace().collect::<String>());
    hex.ok().map(Zeroizing::new).or_else(|| from_base64(text.as_bytes()))
}
