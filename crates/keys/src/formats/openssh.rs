//! OpenSSH's private key files (its `PROTOCOL.key`), and writing its public key lines.

use alloc::{format, string::String, vec::Vec};

use base64ct::{Base64, Base64Unpadded, Encoding};
use sha2::{Digest, Sha256};

use crate::spelling::ssh_wire::{Envelope, TYPE, Wire};
use crate::spelling::text;
use crate::types::key::{Curve, sized};
use crate::{Bytes, Error, Format, Key, Parsed, encrypted};

const MAGIC: &[u8] = b"openssh-key-v1\0";

pub fn read_private(bytes: &[u8], passphrase: Option<&[u8]>) -> Result<Parsed, Error> {
    let not_ssh = Error::Malformed("the OpenSSH key lacks its header");
    let mut wire = Wire(bytes.strip_prefix(MAGIC).ok_or(not_ssh)?);
    let (cipher, kdf, kdf_options) = (wire.string()?, wire.string()?, wire.string()?);
    if wire.number()? != 1 {
        return Err(Error::Malformed("an OpenSSH file must hold exactly one key"));
    }
    let public = Wire(wire.string()?).public_key()?;
    let envelope = Envelope { cipher, kdf, kdf_options, section: wire.string()?, tag: wire.0 };

    let encrypted = cipher != b"none";
    let plain = encrypted.then(|| encrypted::open_openssh(&envelope, passphrase)).transpose()?;
    let mut wire = Wire(plain.as_ref().map_or(envelope.section, |plain| plain));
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

/// Each part behind its length.
fn strings(parts: &[&[u8]]) -> Bytes {
    let mut wire = Bytes::new(Vec::with_capacity(parts.iter().map(|part| 4 + part.len()).sum()));
    for part in parts {
        wire.extend((part.len() as u32).to_be_bytes());
        wire.extend_from_slice(part);
    }
    wire
}

fn public_blob(key: &Key) -> Option<Bytes> {
    Some(strings(&[TYPE, key.verifying_key().ok()?.as_bytes()]))
}

pub fn write_private(key: &Key, comment: &str) -> Option<Bytes> {
    key.kind().is_secret().then_some(())?;
    let public = public_blob(key)?;
    let fields = strings(&[&key.pair_bytes(), comment.as_bytes()]);
    // The two check numbers only detect a wrong passphrase, so here they need not be random.
    let checks = [0; 8];
    let padding = &[1, 2, 3, 4, 5, 6, 7][..(public.len() + fields.len()).wrapping_neg() % 8];
    let section = text::join(&[&checks, &public, &fields, padding]);
    let (protection, count) = (strings(&[b"none", b"none", b""]), 1u32.to_be_bytes());
    Some(text::join(&[MAGIC, &protection, &count, &strings(&[&public, &section])]))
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
