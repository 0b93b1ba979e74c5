//! `expand_message_xmd` with SHA-512 (RFC 9380, section 5.3.1).

use zeroize::Zeroizing;

use super::sha512::Hash;
use crate::error::Error;

/// A domain separation tag, ready for use.
#[derive(Clone, Copy)]
pub enum Tag<'a> {
    Short(&'a [u8]),
    /// The hash of one whose length does not fit a byte (section 5.3.3).
    Hashed([u8; 64]),
}

impl<'a> Tag<'a> {
    /// Section 3.1 forbids an empty one.
    pub fn new(tag: &'a [u8]) -> Result<Self, Error> {
        match tag.len() {
            0 => Err(Error::EmptyTag),
            1..=255 => Ok(Self::Short(tag)),
            _ => Ok(Self::Hashed(*digest(&[b"H2C-OVERSIZE-DST-", tag]))),
        }
    }

    /// `N` uniform bytes. The message may be secret.
    pub fn expand<const N: usize>(&self, message: &[u8]) -> [u8; N] {
        const { assert!(N <= 255 * 64, "blocks are numbered by a byte") };
        let mut out = [0; N];
        self.fill(message, &mut out);
        out
    }

    fn fill(&self, message: &[u8], out: &mut [u8]) {
        let tag = match self {
            Self::Short(tag) => *tag,
            Self::Hashed(hash) => hash,
        };
        let (tag_length, length) = (&[tag.len() as u8], &(out.len() as u16).to_be_bytes());
        let first = Hash::of(&[&[0; 128], message, length, &[0], tag, tag_length]).finish();
        // Block i hashes the first digest, XORed with block i − 1 if there is one.
        let mut input = first.clone();
        for (number, out) in (1..=u8::MAX).zip(out.chunks_mut(64)) {
            let block = digest(&[&*input, &[number], tag, tag_length]);
            out.iter_mut().zip(&*block).for_each(|(out, byte)| *out = *byte);
            *input = core::array::from_fn(|i| first[i] ^ block[i]);
        }
    }
}

#[inline(never)]
fn digest(parts: &[&[u8]]) -> Zeroizing<[u8; 64]> {
    Hash::of(parts).finish()
}
