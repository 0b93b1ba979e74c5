//! Parsing one line of JSON into a record, or into the reason why it is malformed.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::ecdsa;
use crate::lines::{Line, MAX_LINE_MIB};

/// A well-formed record, not yet verified.
#[derive(Debug)]
pub enum Record {
    Ed25519(Ed25519),
    Ecdsa(ecdsa::Record),
}

#[derive(Debug)]
pub struct Ed25519 {
    pub public_key: [u8; 32],
    pub signature: [u8; 64],
    /// Where the message lies in the buffer that [`Record::parse`] was given.
    pub message: Range<usize>,
}

/// The values are left as JSON text, so that nothing is copied and an error can name its field.
#[derive(Deserialize)]
pub struct Fields<'a> {
    #[serde(borrow)]
    pub public_key: Option<&'a RawValue>,
    #[serde(borrow)]
    pub message: Option<&'a RawValue>,
    #[serde(borrow)]
    pub signature: Option<&'a RawValue>,
    #[serde(borrow)]
    pub curve: Option<&'a RawValue>,
    #[serde(borrow)]
    pub hash: Option<&'a RawValue>,
    #[serde(borrow)]
    pub recovery_id: Option<&'a RawValue>,
}

impl Record {
    /// Parses a line that is not blank, and appends its fields of varying length to `messages`.
    pub fn parse(line: &Line<'_>, messages: &mut Vec<u8>) -> Result<Self, Malformed> {
        let Line::Text(text) = line else {
            return Err(Malformed::TooLong);
        };
        if let Some(foreign) = Foreign::recognise(text.trim_ascii()) {
            return Err(Malformed::Foreign(foreign));
        }
        let fields: Fields<'_> =
            serde_json::from_slice(text).map_err(|error| Malformed::json(&error, text))?;
        if let Some(record) = ecdsa::Record::parse(&fields, messages)? {
            return Ok(Self::Ecdsa(record));
        }
        let public_key = Hex::new("public_key", fields.public_key)?.to_array()?;
        let signature = Hex::new("signature", fields.signature)?.to_array()?;
        let message = Hex::new("message", fields.message)?.append_to(messages)?;
        Ok(Self::Ed25519(Ed25519 { public_key, signature, message }))
    }
}

/// A field whose value is known to be an even number of hex digits.
pub struct Hex<'a> {
    field: &'static str,
    digits: Cow<'a, str>,
}

impl<'a> Hex<'a> {
    pub fn new(field: &'static str, value: Option<&'a RawValue>) -> Result<Self, Malformed> {
        let fault = |fault| Malformed::Field(field, fault);
        let json = value.ok_or(fault(Fault::Missing))?.get();
        let quoted = json.strip_prefix('"').and_then(|s| s.strip_suffix('"'));
        let mut digits = Cow::Borrowed(quoted.ok_or(fault(Fault::NotString))?);
        if digits.contains('\\') {
            digits = Cow::Owned(unescape(&digits).ok_or(fault(Fault::NotHex('\\')))?);
        }
        if !const_hex::check_raw(digits.as_bytes()) {
            return Err(fault(Fault::of_bad_hex(&digits)));
        }
        if digits.len() % 2 == 1 {
            return Err(fault(Fault::OddLength(digits.len())));
        }
        Ok(Self { field, digits })
    }

    fn to_array<const N: usize>(&self) -> Result<[u8; N], Malformed> {
        let mut bytes = [0; N];
        self.decode(&mut bytes)?;
        Ok(bytes)
    }

    pub fn append_to(&self, buffer: &mut Vec<u8>) -> Result<Range<usize>, Malformed> {
        let start = buffer.len();
        buffer.resize(start + self.digits.len() / 2, 0);
        self.decode(&mut buffer[start..])?;
        Ok(start..buffer.len())
    }

    fn decode(&self, bytes: &mut [u8]) -> Result<(), Malformed> {
        let (found, expected) = (self.digits.len() / 2, bytes.len());
        const_hex::decode_to_slice(self.digits.as_bytes(), bytes)
            .map_err(|_| Malformed::Field(self.field, Fault::Length { found, expected }))
    }
}

/// Resolves `\uXXXX`, the only JSON escape that can stand for a hex digit. serde_json would hold
/// two copies of the text to do so, which the memory bound has no room for.
fn unescape(text: &str) -> Option<String> {
    let mut plain = String::with_capacity(text.len());
    let mut parts = text.split('\\');
    plain += parts.next()?;
    for part in parts {
        let (code, rest) = part.strip_prefix('u')?.split_at_checked(4)?;
        plain.push(char::from_u32(u32::from_str_radix(code, 16).ok()?)?);
        plain += rest;
    }
    Some(plain)
}

/// Why a line is not a usable record. Its text repeats at most one character of the input, escaped.
#[derive(Debug)]
pub enum Malformed {
    TooLong,
    Foreign(Foreign),
    Json(String),
    Field(&'static str, Fault),
}

impl Malformed {
    fn json(error: &serde_json::Error, text: &[u8]) -> Self {
        if error.is_eof() {
            return Self::Json("the line ends before its JSON object does".into());
        }
        if text.trim_ascii().contains(&b'\r') {
            return Self::Json("lines end in a lone CR; save the file with LF or CRLF".into());
        }
        // The parser saw this line alone, so its own line number would mislead.
        let cause = error.to_string().replace(" at line 1 column", " at column");
        Self::Json(format!("invalid JSON: {cause}"))
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "the line is longer than {MAX_LINE_MIB} MiB"),
            Self::Foreign(foreign) => foreign.fmt(f),
            Self::Json(cause) => f.write_str(cause),
            Self::Field(field, fault) => write!(f, "{field} {fault}"),
        }
    }
}

/// A line that looks like part of another kind of file.
#[derive(Clone, Copy, Debug)]
pub enum Foreign {
    Array,
    Indented,
    Other,
}

impl Foreign {
    fn recognise(trimmed: &[u8]) -> Option<Self> {
        match trimmed {
            [b'{'] => Some(Self::Indented),
            [b'{', ..] => None,
            [b'[', ..] => Some(Self::Array),
            _ => Some(Self::Other),
        }
    }
}

impl fmt::Display for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Array => "a JSON array, not one object a line; convert it with `jq -c '.[]'`",
            Self::Indented => "an object spread over several lines; convert it with `jq -c .`",
            Self::Other => "not a JSON object",
        })
    }
}

/// What is wrong with one field.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Missing,
    NotString,
    Not(&'static str),
    Prefixed,
    NotHex(char),
    OddLength(usize),
    Length { found: usize, expected: usize },
}

impl Fault {
    fn of_bad_hex(text: &str) -> Self {
        match text.chars().find(|c| !c.is_ascii_hexdigit()) {
            Some(other) if !text.starts_with("0x") => Self::NotHex(other),
            _ => Self::Prefixed,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("is missing"),
            Self::NotString => f.write_str("is not a string"),
            Self::Not(expected) => write!(f, "is not {expected}"),
            Self::Prefixed => f.write_str("starts with 0x; give the hex digits alone"),
            Self::NotHex(character) => write!(f, "is not hex: it contains {character:?}"),
            Self::OddLength(digits) => write!(f, "has an odd number of hex digits ({digits})"),
            Self::Length { found, expected } => write!(f, "has {found} bytes, not {expected}"),
        }
    }
}
