//! Base58 in Bitcoin's alphabet, with no checksum, as Solana writes keys.
//!
//! bs58 looks digits up in tables, so it sees a key only when the caller has named this format.

use alloc::vec;

use super::text;
use crate::{Bytes, Key};

/// A key pair's 64 bytes take at most this many digits, as 58^88 > 2^512.
const MAX_DIGITS: usize = 88;

/// Whether these could be the digits of 32 or 64 bytes. They may be a secret in base64, so every one
/// is looked at, and none indexes a table.
pub fn is_plausible(digits: &[u8]) -> bool {
    let in_alphabet = |digit: u8| {
        let within = |first: u8, last: u8| digit.wrapping_sub(first) <= last - first;
        let letter = within(b'A', b'Z') | within(b'a', b'z');
        within(b'1', b'9') | (letter & !text::is_any(digit.into(), "IOl"))
    };
    // Leading zeros shorten the text, but by more than this for under one key in 2^20.
    matches!(digits.len(), 41..=44 | 85..=MAX_DIGITS)
        && digits.iter().fold(true, |all, &digit| all & in_alphabet(digit))
}

pub fn decode_vartime(digits: &[u8]) -> Option<Bytes> {
    // The work is quadratic in the length.
    (digits.len() <= MAX_DIGITS).then_some(())?;
    let mut bytes = Bytes::new(vec![0; MAX_DIGITS]);
    let length = bs58::decode(digits).onto(&mut bytes[..]).ok()?;
    bytes.truncate(length);
    Some(bytes)
}

pub fn write_vartime(key: &Key) -> Bytes {
    let mut digits = Bytes::new(vec![0; MAX_DIGITS]);
    let length = bs58::encode(&*key.pair_bytes()).onto(&mut digits[..]);
    text::join(&[&digits[..length.expect("room for the digits")], b"\n"])
}
