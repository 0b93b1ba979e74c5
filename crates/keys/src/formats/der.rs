//! PKCS#8 and SubjectPublicKeyInfo, as RFC 8410 fills them in.

use alloc::{format, string::ToString, vec::Vec};

use pkcs8::der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use pkcs8::der::{self, Decode, Encode, ErrorKind, Reader, SliceReader, Tag, TagNumber, Tagged};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::pem;
use crate::types::key::Curve;
use crate::{Bytes, Error, Format, Key, Parsed, encrypted};

const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
const X25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.110");
pub const EC: &str = "ECDSA or ECDH (EC)";
const NOT_A_KEY: Error = Error::Malformed("the DER is neither PKCS#8 nor SPKI");

/// A SEQUENCE begins with the digit `0`, but text does not go on with a long length or a low tag.
pub fn is_der(bytes: &[u8]) -> bool {
    matches!(bytes, [0x30, 0x81..=0x84, ..] | [0x30, _, 2, ..] | [0x30, _, 0x30, _, 6, ..])
}

/// The crate's own messages can quote the input.
fn problem(error: der::Error) -> Error {
    match error.kind() {
        ErrorKind::Incomplete { .. } => Error::Truncated,
        _ => NOT_A_KEY,
    }
}

/// Tells the structures apart by their fields, since DER has no label and PEM's can be wrong.
pub fn read(bytes: &[u8], passphrase: Option<&[u8]>) -> Result<Parsed, Error> {
    let (bytes, fields) = sequence(bytes)?;
    let tags: Vec<_> = fields.iter().map(Tagged::tag).collect();
    match tags[..] {
        [Tag::Integer, Tag::Sequence, Tag::OctetString, ..] => read_pkcs8(bytes, &fields),
        [Tag::Sequence, Tag::BitString] => {
            let info = SubjectPublicKeyInfoRef::from_der(bytes).or(Err(NOT_A_KEY))?;
            let key = curve(&info.algorithm)?.public_key(whole(info.subject_public_key)?)?;
            Ok(Parsed::new(key, Format::SpkiDer))
        }
        [Tag::Sequence, Tag::OctetString] => {
            let plain = encrypted::open_pkcs8(fields[0], fields[1].value(), passphrase)?;
            // One wrong passphrase in 256 leaves valid padding.
            let (bytes, fields) = sequence(&plain).or(Err(Error::WrongPassphrase))?;
            Ok(Parsed { encrypted: true, ..read_pkcs8(bytes, &fields)? })
        }
        [Tag::Sequence, Tag::Sequence, Tag::BitString] => Err(pem::CERTIFICATE),
        [Tag::Integer, Tag::Sequence, ..] => {
            Err(Error::UnsupportedFormat("PKCS#12; `openssl pkcs12 -nocerts` gives its key"))
        }
        [Tag::Integer, Tag::OctetString, ..] => Err(Error::algorithm(EC)),
        [Tag::Integer, Tag::Integer, ..] if tags.len() == 6 => Err(Error::algorithm("DSA")),
        [Tag::Integer, Tag::Integer, ..] => Err(Error::algorithm("RSA")),
        _ => Err(NOT_A_KEY),
    }
}

/// The DER that is all of `bytes`, decrypted if it is encrypted.
pub fn contents(bytes: &[u8], passphrase: Option<&[u8]>) -> Result<Bytes, Error> {
    let (bytes, fields) = sequence(bytes)?;
    match fields[..] {
        [algorithm, data] if data.tag() == Tag::OctetString => {
            encrypted::open_pkcs8(algorithm, data.value(), passphrase)
        }
        _ => Ok(Bytes::new(bytes.into())),
    }
}

/// The outer SEQUENCE, without any line end that an editor added, and its fields.
fn sequence(bytes: &[u8]) -> Result<(&[u8], Vec<AnyRef<'_>>), Error> {
    let (outer, rest) = AnyRef::from_der_partial(bytes).map_err(problem)?;
    if outer.tag() != Tag::Sequence || !rest.trim_ascii().is_empty() {
        return Err(NOT_A_KEY);
    }
    let mut reader = SliceReader::new(outer.value()).map_err(problem)?;
    let mut fields = Vec::new();
    while !reader.is_finished() {
        fields.push(reader.decode().map_err(problem)?);
    }
    Ok((&bytes[..bytes.len() - rest.len()], fields))
}

fn read_pkcs8(bytes: &[u8], fields: &[AnyRef<'_>]) -> Result<Parsed, Error> {
    const WRAPPED: Tag = Tag::ContextSpecific { constructed: true, number: TagNumber(1) };
    let info = match fields {
        // ring before 0.17 wrapped the public key in one tag too many, and its keys are still in use.
        [_, algorithm, secret, public] if public.tag() == WRAPPED => PrivateKeyInfoRef {
            algorithm: algorithm.decode_as().map_err(problem)?,
            private_key: secret.decode_as().map_err(problem)?,
            public_key: Some(BitStringRef::from_der(public.value()).map_err(problem)?),
        },
        _ => PrivateKeyInfoRef::from_der(bytes).map_err(problem)?,
    };
    let curve = curve(&info.algorithm)?;
    let secret = <&OctetStringRef>::from_der(info.private_key.as_bytes()).map_err(problem)?;
    let public = info.public_key.map(whole).transpose()?;
    let format = if public.is_some() { Format::Pkcs8V2Der } else { Format::Pkcs8Der };
    Ok(Parsed::new(curve.secret_key(secret.as_bytes(), public)?, format))
}

fn whole(bits: BitStringRef<'_>) -> Result<&[u8], Error> {
    bits.as_bytes().ok_or(Error::Malformed("the public key is not a whole number of bytes"))
}

fn curve(algorithm: &AlgorithmIdentifierRef<'_>) -> Result<Curve, Error> {
    let curve = match algorithm.oid {
        ED25519 => Curve::Ed25519,
        X25519 => Curve::X25519,
        other => {
            return Err(Error::algorithm(match other.to_string().as_str() {
                "1.2.840.113549.1.1.1" => "RSA",
                "1.2.840.113549.1.1.10" => "RSA-PSS",
                "1.2.840.113549.1.3.1" | "1.2.840.10046.2.1" => "Diffie-Hellman (DH)",
                "1.2.840.10040.4.1" => "DSA",
                "1.2.840.10045.2.1" => EC,
                "1.3.101.111" => "X448",
                "1.3.101.113" => "Ed448",
                oid => return Err(Error::UnsupportedAlgorithm(format!("OID {oid}"))),
            }));
        }
    };
    // RFC 8410 forbids parameters, but some versions of Java write a NULL, which means nothing.
    match algorithm.parameters {
        Some(any) if !any.is_null() => Err(Error::Malformed("the algorithm has parameters")),
        _ => Ok(curve),
    }
}

fn identifier(key: &Key) -> AlgorithmIdentifierRef<'static> {
    let oid = if key.kind().curve() == Curve::Ed25519 { ED25519 } else { X25519 };
    AlgorithmIdentifierRef { oid, parameters: None }
}

/// Encoding fails only on lengths that no key has.
fn encode(value: &impl Encode) -> Option<Bytes> {
    value.to_der().ok().map(Bytes::new)
}

pub fn write_pkcs8(key: &Key, with_public: bool) -> Option<Bytes> {
    key.kind().is_secret().then_some(())?;
    let secret = encode(&OctetStringRef::new(key.as_bytes()).ok()?)?;
    let public = with_public.then(|| key.public());
    encode(&PrivateKeyInfoRef {
        algorithm: identifier(key),
        private_key: OctetStringRef::new(&secret).ok()?,
        public_key: public.as_ref().and_then(|key| BitStringRef::from_bytes(key.as_bytes()).ok()),
    })
}

pub fn write_spki(key: &Key) -> Option<Bytes> {
    encode(&SubjectPublicKeyInfoRef {
        algorithm: identifier(key),
        subject_public_key: BitStringRef::from_bytes(key.public().as_bytes()).ok()?,
    })
}
