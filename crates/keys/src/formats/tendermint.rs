//! The Ed25519 keys of Tendermint and CometBFT: `priv_validator_key.json`, `node_key.json`, and
//! what `show-validator` prints.

use alloc::format;

use base64ct::Base64;
use sha2::{Digest, Sha256};

use super::{bare, json::Object};
use crate::spelling::text;
use crate::{Bytes, Error, Format, Key, Kind, Parsed};

/// `None` if the object is not Tendermint's.
pub fn read(file: &Object<'_>) -> Option<Result<Parsed, Error>> {
    let member = |name| typed_key(&Object::parse(file.get(name)?).ok()?);
    let key = match (member("priv_key"), member("pub_key")) {
        (Some(secret), Some(public)) => matching(secret, public),
        (secret, public) => secret.or(public).or_else(|| typed_key(file))?,
    };
    Some(key.map(|key| Parsed::new(key, Format::Tendermint)))
}

fn matching(secret: Result<Key, Error>, public: Result<Key, Error>) -> Result<Key, Error> {
    let secret = secret?;
    if secret.verifying_key() == public?.verifying_key() {
        Ok(secret)
    } else {
        Err(Error::Mismatch)
    }
}

/// A key beside the name of its type. The Cosmos SDK spells both members in its own way.
fn typed_key(object: &Object<'_>) -> Option<Result<Key, Error>> {
    let (label, value) = if object.has("@type") { ("@type", "key") } else { ("type", "value") };
    let label = object.string(label).ok()??;
    let prefixes = ["tendermint/", "cometbft/", "/cosmos.crypto."];
    let kind = match prefixes.iter().find_map(|prefix| label.strip_prefix(prefix))? {
        "PrivKeyEd25519" | "ed25519.PrivKey" => Kind::Ed25519Secret,
        "PubKeyEd25519" | "ed25519.PubKey" => Kind::Ed25519Public,
        "PrivKeySecp256k1" | "PubKeySecp256k1" | "secp256k1.PrivKey" | "secp256k1.PubKey" => {
            return Some(Err(Error::algorithm("secp256k1")));
        }
        _ => return Some(Err(Error::algorithm("another of Tendermint's"))),
    };
    let absent = Error::Malformed("the Tendermint key has a type but no value");
    Some(object.base64(value).and_then(|bytes| bare::read(&bytes.ok_or(absent)?, Some(kind))))
}

/// The text is joined by hand: a JSON writer would look each digit of the secret up in a table.
pub fn write(key: &Key) -> Option<Bytes> {
    let typed = |half: &str, key: &Key| {
        let start = format!("{{\"type\":\"tendermint/{half}KeyEd25519\",\"value\":\"");
        text::join(&[start.as_bytes(), &text::base64::<Base64>(&key.pair_bytes()), b"\"}"])
    };
    // A validator's address is the start of its public key's hash.
    let address = text::hex(&Sha256::digest(key.verifying_key().ok()?.as_bytes())[..20]);
    let public = typed("Pub", &key.public());
    if !key.kind().is_secret() {
        return Some(text::join(&[&public, b"\n"]));
    }
    let start =
        text::join(&[b"{\"address\":\"", &address.to_ascii_uppercase(), b"\",\"pub_key\":"]);
    Some(text::join(&[&start, &public, b",\"priv_key\":", &typed("Priv", key), b"}\n"]))
}
