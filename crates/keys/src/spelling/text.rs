//! Text that may spell a secret: hex and base64.

use alloc::{string::String, vec, vec::Vec};

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding};
use zeroize::Zeroizing;

use super::encoding;
use crate::{Bytes, Error};

/// A file's text, in whichever encoding it was saved.
pub fn decode(file: &[u8]) -> Result<Zeroizing<String>, Error> {
    Ok(encoding::Encoding::of(file).map_err(Error::UnsupportedFormat)?.decode(file))
}

/// Drops white space and quotes, and the escapes of an environment file or a JSON string.
pub fn digits(text: &str) -> Bytes {
    let mut digits = Bytes::new(Vec::with_capacity(text.len()));
    let mut escaped = false;
    for character in text.chars() {
        let layout =
            is_any(character, " \t\r\n\u{a0}\u{feff}\"'\\") | (escaped & is_any(character, "nrt"));
        if !layout {
            // A character that is not ASCII must not pass for a digit.
            digits.push(u8::try_from(character).unwrap_or(u8::MAX));
        }
        escaped = character == '\\';
    }
    digits
}

/// Unlike a `match`, this does not search by ranges that would tell one digit from another.
pub fn is_any(character: char, set: &str) -> bool {
    core::hint::black_box(set).chars().fold(false, |found, member| found | (member == character))
}

pub fn from_hex(digits: &[u8]) -> Option<Bytes> {
    let mut bytes = Bytes::new(vec![0; digits.len() / 2]);
    base16ct::mixed::decode(digits, &mut bytes).ok()?;
    Some(bytes)
}

/// Reads either alphabet, padded or not.
pub fn from_base64(digits: &[u8]) -> Option<Bytes> {
    let digits = digits.strip_suffix(b"=").unwrap_or(digits);
    let digits = digits.strip_suffix(b"=").unwrap_or(digits);
    let mut bytes = Bytes::new(vec![0; digits.len()]);
    let length = match Base64Unpadded::decode(digits, &mut bytes) {
        Ok(decoded) => decoded.len(),
        Err(_) => Base64UrlUnpadded::decode(digits, &mut bytes).ok()?.len(),
    };
    bytes.truncate(length);
    Some(bytes)
}

pub fn hex(bytes: &[u8]) -> Bytes {
    let mut digits = Bytes::new(vec![0; 2 * bytes.len()]);
    base16ct::lower::encode(bytes, &mut digits).expect("room for the digits");
    digits
}

pub fn base64<E: Encoding>(bytes: &[u8]) -> Bytes {
    Bytes::new(E::encode_string(bytes).into_bytes())
}

/// Joins in one allocation.
pub fn join(parts: &[&[u8]]) -> Bytes {
    Bytes::new(parts.concat())
}
