//! JSON Web Keys of type OKP (RFC 8037), and sets of them.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use base64ct::{Base64UrlUnpadded, Encoding};
use serde_json::{Value, value::RawValue};
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use crate::{Bytes, Error, Format, Key, Parsed, key::Curve, parser::choose, text};

/// Values stay in the caller's text, which is wiped. Of repeated members the last counts, as
/// RFC 7517 allows.
type Object<'a> = BTreeMap<String, &'a RawValue>;

/// serde_json's own messages can quote the input.
fn problem(error: serde_json::Error) -> Error {
    match error {
        _ if error.is_eof() => Error::Truncated,
        _ if error.is_syntax() => Error::Malformed("the JSON is not valid"),
        _ => Error::Malformed("a member of the JWK has the wrong type"),
    }
}

pub fn read(text: &str, wanted: Option<&str>) -> Result<Parsed, Error> {
    let set = |list| serde_json::from_str(list).map_err(problem);
    let (keys, format): (Vec<Object<'_>>, _) = if text.starts_with('[') {
        (set(text)?, Format::JwkSet)
    } else {
        let object: Object<'_> = serde_json::from_str(text).map_err(problem)?;
        match object.get("keys") {
            Some(list) => (set(list.get())?, Format::JwkSet),
            None => (Vec::from([object]), Format::Jwk),
        }
    };
    let candidates = keys.iter().map(|object| {
        let name = member(object, "kid").ok().flatten().map(|kid| String::clone(&kid));
        (name, move || Ok(Parsed::new(key(object)?, format)))
    });
    choose(candidates, wanted)
}

fn member(object: &Object<'_>, name: &str) -> Result<Option<Zeroizing<String>>, Error> {
    let Some(value) = object.get(name) else { return Ok(None) };
    let text: Option<String> = serde_json::from_str(value.get()).map_err(problem)?;
    Ok(text.map(Zeroizing::new))
}

fn bytes(object: &Object<'_>, name: &str) -> Result<Option<Bytes>, Error> {
    let damaged = Error::Malformed("the JWK's \"x\" or \"d\" is not base64");
    member(object, name)?.map(|text| text::from_base64(text.as_bytes()).ok_or(damaged)).transpose()
}

fn key(object: &Object<'_>) -> Result<Key, Error> {
    let kty = member(object, "kty")?.ok_or(Error::Malformed("the JWK has no \"kty\""))?;
    let crv = member(object, "crv")?.unwrap_or_default();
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
    match (bytes(object, "d")?, bytes(object, "x")?) {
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
