//! JSON Web Keys of type OKP (RFC 8037), and sets of them.

use alloc::{format, string::String};

use base64ct::{Base64UrlUnpadded, Encoding};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::json::{self, Object};
use super::{choice, foreign};
use crate::spelling::text;
use crate::types::key::Curve;
use crate::{Bytes, Error, Format, Key, Parsed};

/// Whether the object is meant as a JWK, even if it lacks a member.
pub fn is_key(object: &Object<'_>) -> bool {
    object.has("kty") || object.has("crv")
}

pub fn read(object: &Object<'_>, format: Format) -> Result<Parsed, Error> {
    Ok(Parsed { name: name(object), ..Parsed::new(key(object)?, format) })
}

/// Reads the array that holds a set's keys.
pub fn read_set(array: &str, wanted: Option<&str>) -> Result<Parsed, Error> {
    let members = json::items(array)?.into_iter().map(|member| {
        let object = Object::parse(member.get());
        let name = object.as_ref().ok().and_then(name);
        (name, move || match object? {
            object if is_key(&object) => read(&object, Format::JwkSet),
            other => Err(foreign::name_json(|name| other.has(name))),
        })
    });
    choice::among_members(members, wanted)
}

fn name(object: &Object<'_>) -> Option<String> {
    object.string("kid").ok().flatten().map(|kid| String::clone(&kid))
}

fn key(object: &Object<'_>) -> Result<Key, Error> {
    let kty = object.string("kty")?.ok_or(Error::Malformed("the JWK has no \"kty\""))?;
    let crv = object.string("crv")?.unwrap_or_default();
    let curve = match (kty.as_str(), crv.as_str()) {
        ("OKP", "Ed25519") => Curve::Ed25519,
        ("OKP", "X25519") => Curve::X25519,
        ("OKP", "") => return Err(Error::Malformed("the JWK has no \"crv\"")),
        ("OKP", name @ ("Ed448" | "X448")) | (name @ "RSA", _) => {
            return Err(Error::algorithm(name));
        }
        ("EC", name @ ("P-256" | "P-384" | "P-521" | "secp256k1")) => {
            return Err(Error::UnsupportedAlgorithm(format!("EC on {name}")));
        }
        ("oct", _) => return Err(Error::algorithm("a symmetric one (oct)")),
        _ => return Err(Error::algorithm("an unknown \"kty\" or \"crv\"")),
    };
    match (object.base64("d")?, object.base64("x")?) {
        (Some(secret), public) => curve.secret_key(&secret, public.as_ref().map(|x| &x[..])),
        (None, Some(public)) => curve.public_key(&public),
        (None, None) => Err(Error::Malformed("the JWK has no \"x\"")),
    }
}

/// Members are sorted and unspaced, so a public key without a name is in RFC 7638's form.
///
/// The text is joined by hand: a JSON writer would look each digit of the secret up in a table.
pub fn write(key: &Key, name: &str) -> Bytes {
    let member = |name: &[u8], key: &Key| {
        let digits = text::base64::<Base64UrlUnpadded>(key.as_bytes());
        text::join(&[b",\"", name, b"\":\"", &digits, b"\""])
    };
    let crv = format!("{{\"crv\":\"{}\"", key.kind().curve().name());
    let d = if key.kind().is_secret() { member(b"d", key) } else { Bytes::default() };
    let kid = if name.is_empty() { "".into() } else { format!(",\"kid\":{}", Value::from(name)) };
    let x = member(b"x", &key.public());
    text::join(&[crv.as_bytes(), &d, kid.as_bytes(), b",\"kty\":\"OKP\"", &x, b"}"])
}

impl Key {
    /// The public key's SHA-256 thumbprint (RFC 7638) in base64url: the usual choice for a `kid`.
    pub fn jwk_thumbprint(&self) -> String {
        Base64UrlUnpadded::encode_string(&Sha256::digest(&*write(&self.public(), "")))
    }
}
