//! The fields that make a record an ECDSA one.

use std::ops::Range;

use saltflat::ecdsa_batch::{Curve, Item, Message, Signature};
use serde_json::value::RawValue;

use super::record::{Fault, Fields, Hex, Malformed};

type Hash = for<'a> fn(&'a [u8]) -> Message<'a>;

/// Each choice with its names, in lower case and without hyphens. `None` is Ed25519.
const CURVES: [(Option<Curve>, &[&str]); 6] = [
    (None, &["ed25519"]),
    (Some(Curve::P256), &["p256", "secp256r1", "prime256v1"]),
    (Some(Curve::P521), &["p521", "secp521r1"]),
    (Some(Curve::Secp256k1), &["secp256k1"]),
    (Some(Curve::K283), &["k283", "sect283k1"]),
    (Some(Curve::K571), &["k571", "sect571k1"]),
];
const HASHES: [(Hash, &[&str]); 3] = [
    (|message| Message::Sha256(message), &["sha256"]),
    (|message| Message::Sha384(message), &["sha384"]),
    (|message| Message::Sha512(message), &["sha512"]),
];
/// The most bytes of JSON that are copied to read a name. Every name fits, even written as escapes.
const MAX_NAME: usize = 80;
/// The first byte of a SEC1 point with both coordinates, and of a DER signature.
const UNCOMPRESSED: u8 = 4;
const SEQUENCE: u8 = 0x30;

/// An ECDSA record, whose bytes lie in the buffer that [`Record::parse`] was given.
#[derive(Debug)]
pub struct Record {
    curve: Curve,
    hash: Hash,
    public_key: Range<usize>,
    signature: Range<usize>,
    /// Whether the signature can start with r‖s. If not, it is DER.
    is_fixed: bool,
    message: Range<usize>,
    recovery_id: Option<u8>,
}

impl Record {
    /// `None` if the record names no ECDSA curve.
    pub fn parse(fields: &Fields<'_>, buffer: &mut Vec<u8>) -> Result<Option<Self>, Malformed> {
        let curves = "Ed25519, P-256, P-521, secp256k1, K-283 or K-571";
        let curve = fields.curve.map(|name| choose("curve", name, &CURVES, curves));
        let Some(curve) = curve.transpose()?.flatten() else {
            return Ok(None);
        };
        let hash = fields.hash.ok_or(Malformed::Field("hash", Fault::Missing))?;
        let hash = choose("hash", hash, &HASHES, "SHA-256, SHA-384 or SHA-512")?;
        let recovery_id = fields.recovery_id.map(recovery_id).transpose()?.flatten();
        // A bare x‖y gets SEC1's prefix. On every curve it is as long as r‖s, and no SEC1 point or
        // SPKI is.
        let expected = curve.signature_len();
        buffer.push(UNCOMPRESSED);
        let mut public_key = Hex::new("public_key", fields.public_key)?.append_to(buffer)?;
        public_key.start -= usize::from(public_key.len() == expected);

        let signature = Hex::new("signature", fields.signature)?.append_to(buffer)?;
        let (bytes, found) = (&buffer[signature.clone()], signature.len());
        let v = (curve == Curve::Secp256k1 && found == expected + 1).then(|| bytes[expected]);
        let id_in_v = v.filter(|v| matches!(v, 0 | 1 | 27 | 28)).map(|v| v % 27);
        let is_fixed = found == expected || id_in_v.is_some();
        if !is_fixed && !bytes.starts_with(&[SEQUENCE]) {
            let fault = match v {
                Some(_) => Fault::Not("DER, nor r, s and a v of 0, 1, 27 or 28"),
                None => Fault::Length { found, expected },
            };
            return Err(Malformed::Field("signature", fault));
        }
        let recovery_id = recovery_id.or(id_in_v);
        let message = Hex::new("message", fields.message)?.append_to(buffer)?;
        Ok(Some(Self { curve, hash, public_key, signature, is_fixed, message, recovery_id }))
    }

    pub fn item<'a>(&self, buffer: &'a [u8]) -> Item<'a> {
        let bytes = &buffer[self.signature.clone()];
        let fixed = self.is_fixed.then(|| Signature::Fixed(&bytes[..self.curve.signature_len()]));
        self.item_with(fixed.unwrap_or(Signature::Der(bytes)), buffer)
    }

    /// The record read as DER, if its signature was read as r‖s but could be either.
    pub fn other_reading<'a>(&self, buffer: &'a [u8]) -> Option<Item<'a>> {
        let bytes = &buffer[self.signature.clone()];
        (self.is_fixed && bytes[0] == SEQUENCE)
            .then(|| self.item_with(Signature::Der(bytes), buffer))
    }

    fn item_with<'a>(&self, signature: Signature<'a>, buffer: &'a [u8]) -> Item<'a> {
        let [key, message] = [&self.public_key, &self.message].map(|range| &buffer[range.clone()]);
        let item = Item::new(self.curve, key, (self.hash)(message), signature);
        self.recovery_id.map_or(item, |id| item.with_recovery_id(id))
    }
}

/// The choice that a JSON string names. `listed` spells out the choices for the error message.
fn choose<T: Copy>(
    field: &'static str,
    value: &RawValue,
    choices: &[(T, &[&str])],
    listed: &'static str,
) -> Result<T, Malformed> {
    let json = Some(value.get()).filter(|json| json.len() <= MAX_NAME);
    let name: String = json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
    let name = name.to_ascii_lowercase().replace('-', "");
    let choice = choices.iter().find(|(_, names)| names.contains(&name.as_str()));
    choice.map(|&(choice, _)| choice).ok_or(Malformed::Field(field, Fault::Not(listed)))
}

/// A number outside 0 to 255 is dropped, not refused, since a wrong id never changes a verdict.
fn recovery_id(value: &RawValue) -> Result<Option<u8>, Malformed> {
    match value.get().as_bytes() {
        [b'-' | b'0'..=b'9', ..] => Ok(value.get().parse().ok()),
        _ => Err(Malformed::Field("recovery_id", Fault::Not("a number"))),
    }
}
