//! Telling from a file's contents whether a secret key would be lost with it.
//!
//! The key parser alone cannot tell: it takes one key of two algorithms, and stops at any damage.

use saltflat::ed25519::SigningKey;
use saltflat::edwards::{EdwardsPoint, Scalar};
use saltflat::keys::{self, Error, Format, Kind, MAX_FILE_LEN, Parser};
use saltflat::x25519::{PublicKey, StaticSecret};
use zeroize::Zeroizing;

use super::base64::from_base64;

/// What a file holds, from the least to the most precious.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    NoSecret,
    /// Bytes of a key's length, with nothing to say what they are.
    BareBytes,
    Secret,
}

/// A file that has all the parts of one row holds a secret key.
const MARKS: [&[&str]; 12] = [
    &["-----BEGIN", "PRIVATE KEY"],
    &["---- BEGIN SSH2", "PRIVATE KEY"],
    &["PuTTY-User-Key-File"],
    &["AGE-SECRET-KEY-"],
    &["minisign encrypted secret key"],
    &["comment: signify secret key"],
    // Tor's, JWKs, Tendermint's, Tink's, and a wallet's keystore.
    &["== ed25519v1-secret"],
    &["\"kty\"", "\"d\""],
    &["\"kty\"", "\"k\""],
    &["\"priv_key\""],
    &["\"primaryKeyId\"", "PrivateKey"],
    &["\"kdf\"", "\"cipher"],
];
/// What stands between the words of a settings file, a script or JSON.
const SEPARATORS: &[u8] = b" \t\r\n\"'`=:,;<>()[]{}\\";
/// 32 bytes in base64 or base58.
const SHORTEST_KEY: usize = 43;

impl Holds {
    /// Looks at as many bytes as a key file may have.
    pub fn of(file: &[u8]) -> Self {
        let file = &file[..file.len().min(MAX_FILE_LEN)];
        // Without its zero bytes, ASCII in UTF-16 or UTF-32 is plain ASCII.
        let mut text = Zeroizing::new(file.to_vec());
        text.retain(|&byte| byte != 0);
        if MARKS.iter().any(|parts| parts.iter().all(|part| contains(&text, part))) {
            return Self::Secret;
        }
        Self::of_whole(file).max(Self::among_words(&text))
    }

    fn of_whole(file: &[u8]) -> Self {
        if let Ok(signature) = keys::parse_signature(file) {
            let bytes = Zeroizing::new(signature.to_bytes());
            if is_key_pair(&bytes) {
                return Self::Secret;
            }
            if is_signature_vartime(&bytes) {
                return Self::NoSecret;
            }
        }
        match keys::parse(file) {
            Ok(found) if found.key.kind().is_secret() => Self::Secret,
            Ok(_) => Self::NoSecret,
            Err(Error::Encrypted | Error::UnsupportedEncryption | Error::TooCostly(_)) => {
                Self::Secret
            }
            Err(Error::KindNeeded | Error::FormatNeeded | Error::Mismatch) => Self::BareBytes,
            // Random bytes may start as DER does.
            Err(Error::Truncated) if matches!(file.len(), 32 | 64) => Self::BareBytes,
            Err(_) if is_secret_der(file) => Self::Secret,
            Err(_) => match from_base64(file) {
                Some(bytes) if is_secret_der(&bytes) => Self::Secret,
                // An expanded secret, then its public key.
                Some(bytes) if bytes.len() == 96 => Self::BareBytes,
                _ => Self::NoSecret,
            },
        }
    }

    /// Finds keys that are values, as in `SIGNING_KEY=…`. Bare bytes count only after such a name,
    /// since a hash looks the same.
    fn among_words(text: &[u8]) -> Self {
        let is_separator = |byte: &u8| SEPARATORS.iter().fold(false, |is, one| is | (one == byte));
        let (mut most, mut name) = (Self::NoSecret, &[][..]);
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            if word.len() >= SHORTEST_KEY {
                match Self::of_whole(word) {
                    Self::Secret => return Self::Secret,
                    Self::BareBytes if names_a_secret(name) => most = Self::BareBytes,
                    _ => {}
                }
            }
            name = word;
        }
        most
    }
}

/// Whether `new` spells the 32 bytes of `old` again, as when a bare public key is written twice.
pub fn is_same_key(old: &[u8], new: &[u8]) -> bool {
    let bare = |file| {
        // Any 32 bytes are a key of this kind.
        let found = Parser::new().bare(Kind::X25519Public).parse(file).ok()?;
        let is_bare = matches!(found.format, Format::Hex | Format::Base64 | Format::Raw);
        found.key.encode(Format::Raw).ok().filter(|_| is_bare)
    };
    equal(old, new) || bare(old).zip(bare(new)).is_some_and(|(old, new)| equal(&old, &new))
}

fn names_a_secret(name: &[u8]) -> bool {
    let name = Zeroizing::new(name.to_ascii_lowercase());
    ["key", "secret", "priv", "seed"].iter().any(|part| contains(&name, part))
        && !contains(&name, "pub")
}

/// PKCS#1, PKCS#8, PKCS#12 and SEC1 are each a SEQUENCE that starts with a version from 0 to 3.
fn is_secret_der(bytes: &[u8]) -> bool {
    let ([0x30, 0..=0x7f, fields @ ..]
    | [0x30, 0x80, fields @ ..]
    | [0x30, 0x81, _, fields @ ..]
    | [0x30, 0x82, _, _, fields @ ..]) = bytes
    else {
        return false;
    };
    matches!(fields, [2, 1, 0..=3, ..])
}

/// Whether it is a secret followed by its own public key.
fn is_key_pair(bytes: &[u8; 64]) -> bool {
    let [secret, public] = bytes.as_chunks::<32>().0 else { unreachable!("64 is twice 32") };
    SigningKey::from_keypair_bytes(bytes).is_ok()
        || equal(PublicKey::from(&StaticSecret::from(*secret)).as_bytes(), public)
}

/// A signer's S is reduced, as 1 in 16 random strings is, and R has prime order, as 1 in 16 has.
fn is_signature_vartime(bytes: &[u8; 64]) -> bool {
    let [r, s] = bytes.as_chunks::<32>().0 else { unreachable!("64 is twice 32") };
    bool::from(Scalar::from_canonical_bytes(s).is_some())
        && EdwardsPoint::from_bytes(r).is_ok_and(|r| r.is_torsion_free())
}

fn contains(text: &[u8], part: &str) -> bool {
    text.windows(part.len()).any(|window| equal(window, part.as_bytes()))
}

/// Does not stop at the first difference, since either side may be secret.
fn equal(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
}
