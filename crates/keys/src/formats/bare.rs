//! Keys and signatures with no container: hex, base64 or the bytes themselves.

use saltflat_ed25519::{Signature, VerifyingKey};
use saltflat_x25519::StaticSecret;

use super::foreign;
use crate::spelling::{base58, text};
use crate::types::key::sized;
use crate::{Bytes, Error, Format, Key, Kind, MAX_FILE_LEN};

/// Reads an Ed25519 signature: 64 bytes as they are, in hex, or in base64 of either alphabet.
///
/// ```
/// # mod saltflat { pub use saltflat_keys as keys; }
/// use saltflat::keys;
///
/// let header = "A1".repeat(64) + "\r\n";
/// assert_eq!(keys::parse_signature(header)?, keys::parse_signature([0xa1; 64])?);
/// # Ok::<(), keys::Error>(())
/// ```
///
/// One signature has many spellings, so recognise a replay by the result and not by the input.
pub fn parse_signature(input: impl AsRef<[u8]>) -> Result<Signature, Error> {
    let input = input.as_ref();
    if input.len() > MAX_FILE_LEN {
        return Err(Error::TooLarge);
    }
    if let Ok(raw) = sized(input) {
        return Ok(Signature::from_bytes(raw));
    }
    let text = text::decode(input)?;
    if text.trim().is_empty() {
        return Err(Error::Empty);
    }
    let digits = text::digits(&text);
    let error = match decode(&text) {
        Some((bytes, _)) if bytes.len() == 64 => return sized(&bytes).map(Signature::from_bytes),
        _ if digits.len() > 64 && base58::is_plausible(&digits) => Error::UnsupportedFormat(
            "probably base58; a signature is read raw, in hex or in base64",
        ),
        Some((bytes, _)) => Error::Length { found: bytes.len(), needed: 64 },
        None if is_binary(input) => Error::Length { found: input.len(), needed: 64 },
        None => Error::Malformed("a signature is 64 bytes, raw or in hex or base64"),
    };
    Err(foreign::name(text.trim()).unwrap_or(error))
}

/// Hex comes first: it would also pass as base64.
pub fn decode(text: &str) -> Option<(Bytes, Format)> {
    let digits = text::digits(text);
    let hex = text::from_hex(digits.strip_prefix(b"0x").unwrap_or(&digits));
    let hex = hex.map(|bytes| (bytes, Format::Hex));
    hex.or_else(|| Some((text::from_base64(&digits)?, Format::Base64)))
}

/// Tells raw keys from text of the same length. One random key in 2^44 passes for text.
pub fn is_binary(input: &[u8]) -> bool {
    let is_text = |b: u8| (b.wrapping_sub(b' ') < 95) | (b == b'\n') | (b == b'\r') | (b == b'\t');
    input.iter().fold(false, |binary, &byte| binary | !is_text(byte))
}

pub const EXPANDED: Error = Error::UnsupportedFormat(
    "an expanded Ed25519 secret key (64 bytes) and then its public key (32), as Sparkle once stored \
    them. It has no seed, which every key file needs. A program can sign with it: give the first 64 \
    bytes to `ExpandedSigningKey::from_bytes`, under saltflat's `hazmat` feature",
);

/// Whether the bytes are a clamped scalar, a nonce prefix, and the scalar's public key. X25519 takes
/// such a scalar as it is, so the two public keys are one point.
pub fn is_expanded_pair(bytes: &[u8]) -> bool {
    let ([scalar, _, public], []) = bytes.as_chunks() else { return false };
    let public = VerifyingKey::from_bytes(public).and_then(|key| key.to_x25519());
    public.is_ok_and(|public| public == StaticSecret::from_bytes(scalar).public_key().to_bytes())
}

pub fn read(bytes: &[u8], kind: Option<Kind>) -> Result<Key, Error> {
    match (kind, bytes.len()) {
        (None, 32 | 64) => Err(Error::KindNeeded),
        (None, _) => Err(Error::Unrecognized),
        // NaCl's secret key: the seed, then the public key.
        (Some(kind @ Kind::Ed25519Secret), 64) => {
            kind.curve().secret_key(&bytes[..32], Some(&bytes[32..]))
        }
        (Some(kind), _) if kind.is_secret() => kind.curve().secret_key(bytes, None),
        (Some(kind), _) => kind.curve().public_key(bytes),
    }
}
