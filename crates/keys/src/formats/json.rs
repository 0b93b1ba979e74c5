//! JSON files: telling their kinds apart, and the arrays of numbers in which Solana keeps keys.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::fmt::Write;

use serde_json::value::RawValue;
use zeroize::Zeroizing;

use super::{bare, foreign, jwk, tendermint};
use crate::spelling::text;
use crate::{Bytes, Error, Format, Key, Kind, Parsed};

/// Values stay in the caller's text, which is wiped. Of repeated members the last counts, as
/// RFC 7517 allows.
pub struct Object<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Object<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        serde_json::from_str(text).map(Self).map_err(problem)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// A member, still as JSON.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.0.get(name).map(|value| value.get())
    }

    pub fn string(&self, name: &str) -> Result<Option<Zeroizing<String>>, Error> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let text: Option<String> = serde_json::from_str(value).map_err(problem)?;
        Ok(text.map(Zeroizing::new))
    }

    pub fn base64(&self, name: &str) -> Result<Option<Bytes>, Error> {
        let damaged = Error::Malformed("the key in the JSON is not base64");
        self.string(name)?.map(|text| text::from_base64(text.as_bytes()).ok_or(damaged)).transpose()
    }
}

/// An array's items, still as JSON.
pub fn items(text: &str) -> Result<Vec<&RawValue>, Error> {
    serde_json::from_str(text).map_err(problem)
}

/// serde_json's own messages can quote the input.
fn problem(error: serde_json::Error) -> Error {
    match error {
        _ if error.is_eof() => Error::Truncated,
        _ if error.is_syntax() => Error::Malformed("the JSON is not valid"),
        _ => Error::Malformed("a value in the JSON has the wrong type"),
    }
}

/// Finds where a file stops being JSON. The other functions see only parts of it, and cannot say.
pub fn check_syntax(file: &str) -> Result<(), Error> {
    let text = file.trim();
    let Err(error) = serde_json::from_str::<&RawValue>(text) else { return Ok(()) };
    if !error.is_syntax() {
        return Err(problem(error));
    }
    // serde_json counts bytes, and from the start of what it was given.
    let earlier_lines = text.split_inclusive('\n').take(error.line() - 1).map(str::len);
    let end = file.len() - file.trim_start().len() + earlier_lines.sum::<usize>() + error.column();
    let (mut line, mut column) = (1, 1);
    for (_, character) in file.char_indices().take_while(|(at, _)| at + 1 < end) {
        (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
    }
    Err(Error::InvalidJson { line, column })
}

/// Whether the value in `text` says nothing that the one in `model` does not: they are equal, but
/// for members that `text` leaves out.
pub fn is_within(text: &str, model: &str) -> bool {
    if let (Ok(object), Ok(model)) = (Object::parse(text), Object::parse(model)) {
        // A repeated member is not in the map, but takes room. Beside its name and value, each
        // member has two quotes, a colon, and a comma or the closing brace.
        let size = |text: &str| text.split_whitespace().map(str::len).sum::<usize>();
        let sizes = object.0.iter().map(|(name, value)| size(name) + size(value.get()) + 4);
        return size(text) == 1 + sizes.sum::<usize>()
            && object.0.iter().all(|(name, value)| {
                model.get(name).is_some_and(|model| is_within(value.get(), model))
            });
    }
    if let (Ok(items), Ok(model)) = (items(text), items(model)) {
        return items.len() == model.len()
            && items.iter().zip(model).all(|(item, model)| is_within(item.get(), model.get()));
    }
    let string = |text| serde_json::from_str::<String>(text).ok().map(Zeroizing::new);
    text == model || string(text).is_some_and(|text| Some(text) == string(model))
}

/// Whether the text starts as an object, or as an array of them.
pub fn has_objects(text: &str) -> bool {
    text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{')
}

pub fn read_objects(text: &str, wanted: Option<&str>) -> Result<Parsed, Error> {
    if text.starts_with('[') {
        return jwk::read_set(text, wanted);
    }
    let object = Object::parse(text)?;
    match object.get("keys") {
        Some(set) => jwk::read_set(set, wanted),
        None if jwk::is_key(&object) => jwk::read(&object, Format::Jwk),
        None => tendermint::read(&object)
            .unwrap_or_else(|| Err(foreign::name_json(|name| object.has(name)))),
    }
}

/// Whether the text is an array, or starts as one of numbers.
pub fn has_numbers(text: &str) -> bool {
    text.strip_prefix('[')
        .is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric) || rest.ends_with(']'))
}

/// Decimal numbers differ in length, so they cannot be read or written in constant time.
pub fn read_numbers_vartime(text: &str, kind: Option<Kind>) -> Result<Parsed, Error> {
    let numbers = items(text)?;
    let mut bytes = Bytes::new(Vec::with_capacity(numbers.len()));
    for number in numbers {
        let not_a_byte = Error::Malformed("a key's JSON array holds only numbers from 0 to 255");
        bytes.push(number.get().parse().or(Err(not_a_byte))?);
    }
    let key = match bytes.len() {
        // Halves that match prove what they are.
        64 => bare::read(&bytes, Some(Kind::Ed25519Secret))?,
        32 => bare::read(&bytes, kind)?,
        found => return Err(Error::Length { found, needed: if found < 48 { 32 } else { 64 } }),
    };
    Ok(Parsed::new(key, Format::JsonArray))
}

pub fn write_numbers_vartime(key: &Key) -> Bytes {
    let bytes = key.pair_bytes();
    let mut text = String::with_capacity(",255".len() * bytes.len() + "]\n".len());
    for (index, byte) in bytes.iter().enumerate() {
        write!(text, "{}{byte}", if index == 0 { '[' } else { ',' }).expect("a string takes all");
    }
    text.push_str("]\n");
    Bytes::new(text.into_bytes())
}
