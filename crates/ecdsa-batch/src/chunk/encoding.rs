//! From the bytes of keys, signatures and messages to numbers.

use der::{
    Decode,
    asn1::{AnyRef, UintRef},
};
use sha2::{Digest, Sha256, Sha384, Sha512};
use spki::{ObjectIdentifier, SubjectPublicKeyInfoRef};

use crate::api::{Cause, Curve, Message, Signature};
use crate::math::{Affine, Field, Group, Uint, uint_from_bytes};

/// SHA-1's length. Anything shorter is a caller's mistake, and would make forging easy.
const MIN_DIGEST: usize = 20;
/// id-ecPublicKey, from RFC 5480, section 2.1.1.
const EC_PUBLIC_KEY: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");

/// Decodes and fully validates a SEC1 point, bare or in an SPKI. The point at infinity is refused.
pub fn public_key<G: Group>(group: &G, curve: Curve, bytes: &[u8]) -> Result<Affine<G::F>, Cause> {
    // 0x30 starts a DER sequence, and no SEC1 point.
    let bytes = if bytes.starts_with(&[0x30]) { point_in_spki(curve, bytes)? } else { bytes };
    let coordinate = |bytes| G::F::from_uint(&uint_from_bytes(bytes));
    let point = match bytes {
        [tag @ (2 | 3), x @ ..] if x.len() == G::WIDTH => {
            coordinate(x).and_then(|x| group.lift(x, *tag == 3))
        }
        [4, both @ ..] if both.len() == 2 * G::WIDTH => {
            let (x, y) = both.split_at(G::WIDTH);
            let point = coordinate(x).zip(coordinate(y)).map(|(x, y)| Affine { x, y });
            point.filter(|point| group.contains(point))
        }
        _ => return Err(Cause::KeyEncoding),
    };
    point.ok_or(Cause::KeyNotInGroup)
}

/// The SEC1 bytes in a SubjectPublicKeyInfo, which must name `curve`. RFC 5480 forbids spelling
/// out a curve's parameters in place of its name.
fn point_in_spki(curve: Curve, der: &[u8]) -> Result<&[u8], Cause> {
    let info = SubjectPublicKeyInfoRef::from_der(der).map_err(|_| Cause::KeyEncoding)?;
    if info.algorithm.oids() != Ok((EC_PUBLIC_KEY, Some(curve.oid()))) {
        return Err(Cause::KeyCurve);
    }
    info.subject_public_key.as_bytes().ok_or(Cause::KeyEncoding)
}

/// r and s, both in 1..order. Each takes `width` bytes in the fixed form.
pub fn signature(signature: Signature<'_>, order: &Uint, width: usize) -> Result<[Uint; 2], Cause> {
    let halves = match signature {
        Signature::Fixed(bytes) if bytes.len() == 2 * width => [&bytes[..width], &bytes[width..]],
        Signature::Fixed(_) => return Err(Cause::SignatureEncoding),
        Signature::Der(bytes) => der_pair(bytes).map_err(|_| Cause::SignatureEncoding)?,
    };
    if halves.iter().any(|half| half.len() > width) {
        return Err(Cause::Invalid);
    }
    let numbers = halves.map(uint_from_bytes);
    let in_range = numbers.iter().all(|number| *number != Uint::ZERO && number < order);
    in_range.then_some(numbers).ok_or(Cause::Invalid)
}

fn der_pair(bytes: &[u8]) -> der::Result<[&[u8]; 2]> {
    AnyRef::from_der(bytes)?.sequence(|reader| {
        Ok([UintRef::decode(reader)?.as_bytes(), UintRef::decode(reader)?.as_bytes()])
    })
}

/// The number e: as many of the digest's leftmost bits as the order has, modulo the order.
pub fn digest(message: Message<'_>, order: &Uint) -> Result<Uint, Cause> {
    let leftmost = |digest: &[u8]| {
        let bits = order.bit_width_vartime();
        let kept = &digest[..digest.len().min(bits.div_ceil(8) as usize)];
        let e = uint_from_bytes(kept).shr_vartime((8 * kept.len() as u32).saturating_sub(bits));
        if e < *order { e } else { e.wrapping_sub(order) }
    };
    Ok(match message {
        Message::Sha256(message) => leftmost(&Sha256::digest(message)),
        Message::Sha384(message) => leftmost(&Sha384::digest(message)),
        Message::Sha512(message) => leftmost(&Sha512::digest(message)),
        Message::Digest(digest) if digest.len() < MIN_DIGEST => return Err(Cause::ShortDigest),
        Message::Digest(digest) => leftmost(digest),
    })
}
