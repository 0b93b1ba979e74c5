//! From the bytes of keys, signatures and messages to numbers.

use der::{
    Decode,
    asn1::{AnyRef, UintRef},
};
use sha2::{Digest, Sha256, Sha384, Sha512};

use crate::math::{Affine, Field, Group, Uint, uint_from_bytes};
use crate::{Cause, Message, Signature};

/// SHA-1's length. Anything shorter is a caller's mistake, and would make forging easy.
const MIN_DIGEST: usize = 20;

/// Decodes and fully validates a SEC1 point. The point at infinity is no key.
pub fn public_key<G: Group>(group: &G, bytes: &[u8]) -> Result<Affine<G::F>, Cause> {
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

/// r and s, both in 1..order. Either takes `width` bytes in the fixed form.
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

/// The number e: as many of the digest's leftmost bits as the order has, reduced.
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
