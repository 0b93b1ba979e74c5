//! OpenSSH's private key files (its `PROTOCOL.key`), and writing its public key lines.

use alloc::{format, string::String};

use base64ct::{Base64, Base64Unpadded, Encoding};
use sha2::{Digest, Sha256};

use crate::spelling::ssh_wire::{Envelope, TYPE, Wire, strings};
use crate::spelling::text;
use crate::types::key::{Curve, sized};
use crate::{Bytes, Error, Format, Key, Parsed, encrypted};

const MAGIC: &[u8] = b"openssh-key-v1\0";
const NONE: &[u8] = b"none";
const PADDING: [u8; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];

/// The public key's blob, and the rest.
fn split(bytes: &[u8]) -> Result<(&[u8], Envelope<'_>), Error> {
    let not_ssh = Error::Malformed("the OpenSSH key lacks its header");
    let mut wire = Wire(bytes.strip_prefix(MAGIC).ok_or(not_ssh)?);
    let (cipher, kdf, kdf_options) = (wire.string()?, wire.string()?, wire.string()?);
    if wire.number()? != 1 {
        return Err(Error::Malformed("an OpenSSH file must hold exactly one key"));
    }
    let (public, section) = (wire.string()?, wire.string()?);
    Ok((public, Envelope { cipher, kdf, kdf_options, section, tag: wire.0 }))
}

fn open(envelope: &Envelope<'_>, passphrase: Option<&[u8]>) -> Result<Bytes, Error> {
    match envelope.cipher {
        NONE => Ok(text::join(&[envelope.section])),
        _ => encrypted::open_openssh(envelope, passphrase),
    }
}

pub fn read_private(bytes: &[u8], passphrase: Option<&[u8]>) -> Result<Parsed, Error> {
    let (public, envelope) = split(bytes)?;
    let public = Wire(public).public_key()?;
    let (encrypted, plain) = (envelope.cipher != NONE, open(&envelope, passphrase)?);
    let mut wire = Wire(&plain);
    if wire.number()? != wire.number()? {
        let damaged = Error::Malformed("the OpenSSH key's check numbers differ");
        return Err(if encrypted { Error::WrongPassphrase } else { damaged });
    }
    let (public_again, pair, comment) = (wire.public_key()?, wire.string()?, wire.string()?);
    let (seed, half) = sized::<64>(pair)?.split_at(32);
    if public != public_again || public != half {
        return Err(Error::Mismatch);
    }
    let key = Curve::Ed25519.secret_key(seed, Some(public))?;
    let name = (!comment.is_empty()).then(|| String::from_utf8_lossy(comment).into());
    Ok(Parsed { name, encrypted, ..Parsed::new(key, Format::OpenSshPrivate) })
}

/// `Some` if the file holds this key and comment, and beside them only what protects them.
pub fn holds_only(bytes: &[u8], key: &Key, comment: &str, passphrase: Option<&[u8]>) -> Option<()> {
    let (public, envelope) = split(bytes).ok()?;
    let mut options = Wire(envelope.kdf_options);
    if envelope.cipher == NONE {
        (envelope.kdf == NONE).then_some(())?;
    } else {
        options.string().and(options.number()).ok()?;
    }
    // These ciphers have a tag, and opening checks it.
    let is_tag = envelope.cipher.ends_with(b"@openssh.com");
    (options.0.is_empty() && (envelope.tag.is_empty() || is_tag)).then_some(())?;
    let plain = open(&envelope, passphrase).ok()?;
    let padding = plain.strip_prefix(&section(key, comment, *plain.first_chunk()?, 1)?[..])?;
    // Some writers pad an aligned section with a whole block.
    (PADDING.starts_with(padding) && *public == **public_blob(key)?).then_some(())
}

fn public_blob(key: &Key) -> Option<Bytes> {
    Some(strings(&[TYPE, key.verifying_key().ok()?.as_bytes()]))
}

/// The secret section before any encryption, padded to a multiple of `block`: 1, 8 or 16.
fn section(key: &Key, comment: &str, check: [u8; 4], block: usize) -> Option<Bytes> {
    key.kind().is_secret().then_some(())?;
    let (public, fields) = (public_blob(key)?, strings(&[&key.pair_bytes(), comment.as_bytes()]));
    let length = 2 * check.len() + public.len() + fields.len();
    let padding = &PADDING[..length.wrapping_neg() & (block - 1)];
    Some(text::join(&[&check, &check, &public, &fields, padding]))
}

/// `protection` is the cipher's name, the key derivation's, and its options.
fn file(key: &Key, protection: [&[u8]; 3], section: &[u8]) -> Option<Bytes> {
    let (count, keys) = (1u32.to_be_bytes(), strings(&[&public_blob(key)?, section]));
    Some(text::join(&[MAGIC, &strings(&protection), &count, &keys]))
}

pub fn write_private(key: &Key, comment: &str) -> Option<Bytes> {
    // The two check numbers only detect a wrong passphrase, so here they need not be random.
    file(key, [NONE, NONE, b""], &section(key, comment, [0; 4], 8)?)
}

#[cfg(feature = "encrypted")]
pub fn write_encrypted(
    key: &Key,
    comment: &str,
    passphrase: &[u8],
    salt: &encrypted::Salt,
) -> Option<Bytes> {
    let cipher = encrypted::OPENSSH_CIPHER;
    let mut section = section(key, comment, *salt.rest.first_chunk()?, cipher.block_size())?;
    let options = encrypted::seal_openssh(&mut section, passphrase, salt)?;
    file(key, [cipher.as_str().as_bytes(), encrypted::BCRYPT, &options], &section)
}

pub fn write_public(key: &Key, comment: &str) -> Option<Bytes> {
    // A line break in a comment would add a line to `authorized_keys`.
    let comment = format!(" {}", comment.replace(char::is_control, " "));
    let digits = text::base64::<Base64>(&public_blob(key)?);
    Some(text::join(&[TYPE, b" ", &digits, comment.trim_end().as_bytes(), b"\n"]))
}

impl Key {
    /// The public key's fingerprint as `ssh-keygen -l` shows it. X25519 keys have none.
    pub fn ssh_fingerprint(&self) -> Option<String> {
        let digest = Sha256::digest(&*public_blob(self)?);
        Some(format!("SHA256:{}", Base64Unpadded::encode_string(&digest)))
    }
}
