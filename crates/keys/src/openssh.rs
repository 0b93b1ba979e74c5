//! OpenSSH's private key files (its `PROTOCOL.key`) and public key lines.

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

use base64ct::{Base64, Base64Unpadded, Encoding};
use sha2::{Digest, Sha256};

use crate::{Bytes, Error, Format, Key, Parsed, encrypted, key::Curve, parser::choose, text};

const MAGIC: &[u8] = b"openssh-key-v1\0";
const TYPE: &[u8] = b"ssh-ed25519";

/// The unread rest of data in SSH's wire format.
pub struct Wire<'a>(pub &'a [u8]);

impl<'a> Wire<'a> {
    pub fn number(&mut self) -> Result<u32, Error> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(Error::Truncated)?;
        self.0 = rest;
        Ok(u32::from_be_bytes(*bytes))
    }

    pub fn string(&mut self) -> Result<&'a [u8], Error> {
        let length = self.number()? as usize;
        self.0.split_off(..length).ok_or(Error::Truncated)
    }

    /// A key's type, which must be Ed25519, and its public bytes.
    fn public_key(&mut self) -> Result<&'a [u8], Error> {
        match self.string()? {
            TYPE => self.string(),
            name => Err(refusal(name).unwrap_or(Error::algorithm("an unknown one of SSH's"))),
        }
    }
}

/// What to say of another key type, if it is a known one.
fn refusal(name: &[u8]) -> Option<Error> {
    Some(match name {
        _ if name.ends_with(b"-cert-v01@openssh.com") => {
            Error::UnsupportedFormat("an OpenSSH certificate, not a key")
        }
        [b's', b'k', b'-', ..] => Error::algorithm("a FIDO security key's (ed25519-sk, ecdsa-sk)"),
        b"ssh-rsa" => Error::algorithm("RSA"),
        b"ssh-dss" => Error::algorithm("DSA"),
        b"ssh-ed448" => Error::algorithm("Ed448"),
        _ if name.starts_with(b"ecdsa-sha2-") => Error::algorithm("ECDSA"),
        _ => return None,
    })
}

/// A private key file's secret section, and how it is protected.
#[cfg_attr(not(feature = "encrypted"), allow(dead_code, reason = "only decryption reads it all"))]
pub struct Envelope<'a> {
    pub cipher: &'a [u8],
    pub kdf: &'a [u8],
    pub kdf_options: &'a [u8],
    pub section: &'a [u8],
    pub tag: &'a [u8],
}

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
    let (seed, half) = crate::key::sized::<64>(pair)?.split_at(32);
    if public != public_again || public != half {
        return Err(Error::Mismatch);
    }
    let key = Curve::Ed25519.secret_key(seed, Some(public))?;
    let name = (!comment.is_empty()).then(|| String::from_utf8_lossy(comment).into());
    Ok(Parsed { key, format: Format::OpenSshPrivate, name, encrypted })
}

/// Reads a `.pub` file, `authorized_keys` or `known_hosts`; `None` if no line has a key that is not
/// revoked.
pub fn read_public(text: &str, wanted: Option<&str>) -> Option<Result<Parsed, Error>> {
    let lines = |revoked| {
        let marked = move |line: &&str| line.trim_start().starts_with("@revoked") == revoked;
        text.split(['\n', '\r']).filter(marked).filter_map(key_line)
    };
    let revoked: BTreeSet<_> = lines(true).map(|(digits, _)| digits).collect();
    let mut lines = lines(false).filter(|(digits, _)| !revoked.contains(digits)).peekable();
    lines.peek()?;
    let candidates = lines.map(|(digits, comment)| {
        let read = move || {
            let blob = text::from_base64(digits.as_bytes());
            let blob = blob.ok_or(Error::Malformed("the key's base64 is damaged or truncated"))?;
            let mut wire = Wire(&blob);
            let key = Curve::Ed25519.public_key(wire.public_key()?)?;
            if !wire.0.is_empty() {
                return Err(Error::Malformed("there are bytes after the OpenSSH key"));
            }
            Ok(Parsed::new(key, Format::OpenSshPublic))
        };
        ((!comment.is_empty()).then(|| comment.into()), read)
    });
    Some(choose(candidates, wanted))
}

/// A line's base64 and comment. Options or hosts may come first, and a key inside an option's
/// quotes is not the line's key.
fn key_line(line: &str) -> Option<(&str, &str)> {
    let mut rest = line.trim();
    rest = rest.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(rest);
    if rest.starts_with('#') {
        return None;
    }
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if word.as_bytes() == TYPE || refusal(word.as_bytes()).is_some() {
            let key = split_word(after);
            // Every blob starts with a small length. A host's name can look like a type.
            if key.0.starts_with("AAAA") || key.0.is_empty() {
                return Some(key);
            }
        }
        rest = after;
    }
    None
}

fn split_word(text: &str) -> (&str, &str) {
    let (mut quoted, mut escaped) = (false, false);
    let end = text.find(|character: char| {
        quoted ^= character == '"' && !escaped;
        escaped = character == '\\';
        character.is_whitespace() && !quoted
    });
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_start())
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
    let Key::Ed25519Secret(secret) = key else { return None };
    let public = public_blob(key)?;
    let pair = text::join(&[secret.as_bytes(), secret.verifying_key().as_bytes()]);
    let fields = strings(&[&pair, comment.as_bytes()]);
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
