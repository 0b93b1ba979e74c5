//! Showing that a file holds a key and nothing more, so that replacing it loses nothing.
//!
//! Reading passes over much, so what it noticed is no guide. Here the key is written again, and the
//! file must equal the result, but for layout and encryption. A dialect that is read but not written
//! may therefore fail, which is the safe mistake.
//!
//! The secret is the same on both sides, so where a comparison stops tells nothing of it.

use saltflat_base::internal::scrubbed;

use crate::encrypted::FILE_STACK;
use crate::formats::{bare, der, json, openssh, pem};
use crate::spelling::{base58, text};
use crate::{Format, Parsed};

/// Whether `file`, which gave `found`, holds only that key and its name.
pub fn holds_only(file: &[u8], found: &Parsed, passphrase: Option<&[u8]>) -> bool {
    scrubbed::<FILE_STACK, _>(|| compare(file, found, passphrase) == Some(true))
}

fn compare(file: &[u8], found: &Parsed, passphrase: Option<&[u8]>) -> Option<bool> {
    let Parsed { key, format, .. } = found;
    let name = found.name.as_deref().unwrap_or("");
    let model = |format| key.encode_named(format, name).ok();
    let is_der =
        |bytes: &[u8], format| Some(der::contents(bytes, passphrase).ok()? == model(format)?);
    let is_bare = |bytes: &[u8]| bytes == key.as_bytes() || *bytes == **key.pair_bytes();
    // Bytes that did not decode would be lost.
    let text =
        || text::decode(file).ok().filter(|text| !text.contains(char::REPLACEMENT_CHARACTER));
    let block = |label| pem::sole_block(&text()?, label);
    let private = if found.encrypted { pem::ENCRYPTED } else { pem::PRIVATE };
    match *format {
        Format::Pkcs8Pem => is_der(&block(private)?, Format::Pkcs8Der),
        Format::Pkcs8V2Pem => is_der(&block(private)?, Format::Pkcs8V2Der),
        Format::SpkiPem => is_der(&block(pem::PUBLIC)?, Format::SpkiDer),
        Format::Pkcs8Der | Format::Pkcs8V2Der | Format::SpkiDer => match der::is_der(file) {
            true => is_der(file, *format),
            false => is_der(&bare::decode(&text()?)?.0, *format),
        },
        Format::OpenSshPrivate => {
            Some(openssh::holds_only(&block(pem::OPENSSH)?, key, name, passphrase).is_some())
        }
        Format::OpenSshPublic => {
            let (line, model) = (text()?, model(*format)?);
            Some(line.split_whitespace().eq(str::from_utf8(&model).ok()?.split_whitespace()))
        }
        Format::Jwk | Format::JwkSet | Format::Tendermint | Format::JsonArray => {
            let (text, model) = (text()?, model(*format)?);
            let (text, model) = (text.trim(), str::from_utf8(&model).ok()?);
            // A set may be its array alone.
            let array = json::Object::parse(model).ok().and_then(|set| set.get("keys"));
            Some([model].into_iter().chain(array).any(|model| json::is_within(text, model)))
        }
        Format::Hex | Format::Base64 => Some(is_bare(&bare::decode(&text()?)?.0)),
        Format::Base58 => Some(is_bare(&base58::decode_vartime(&text::digits(&text()?))?)),
        Format::Raw => Some(is_bare(file)),
    }
}
