//! One chunk: its encrypted [`Tag`], the ciphertext, and the authenticator.
//!
//! Block 0 of the key stream gives the Poly1305 key, block 1 encrypts the tag and 63 zeros, and the
//! message starts at block 2. All of block 1 is authenticated, though only its first byte is sent.

use core::cell::Cell;

use saltflat_base::internal::{equal_bit, reveal};
use subtle::Choice;

use crate::{
    boxes::{
        construction::Construction,
        rfc8439::{absorb_padded, lengths},
    },
    chacha20::ChaCha,
    error::Error,
    keystream::Keystream,
    plan::ByCaller,
    poly1305::Accumulator,
};

/// The bytes that a chunk has more than its message: one before it, and 16 after.
#[doc(alias = "ABYTES")]
pub const OVERHEAD: usize = 17;

/// What a chunk says about its place in the stream. It is encrypted and authenticated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// Nothing special.
    Message = 0,
    /// It ends a set of chunks that belong together, and more may follow.
    Push = 1,
    /// After it both sides take a new key and forget the old.
    Rekey = 2,
    /// It ends the stream.
    Final = 3,
}

/// The construction of one chunk.
pub struct Chunk<'a> {
    stream: &'a Keystream<ChaCha>,
    associated: &'a [u8],
    /// The tag's byte as it was given, and then after its encryption or decryption.
    byte: Cell<u8>,
    encrypting: bool,
}

impl<'a> Chunk<'a> {
    pub fn to_encrypt(stream: &'a Keystream<ChaCha>, associated: &'a [u8], tag: Tag) -> Self {
        Self { stream, associated, byte: Cell::new(tag as u8), encrypting: true }
    }

    pub fn to_decrypt(stream: &'a Keystream<ChaCha>, associated: &'a [u8], first: u8) -> Self {
        Self { stream, associated, byte: Cell::new(first), encrypting: false }
    }

    /// The first byte of a chunk that has been encrypted.
    pub fn first_byte(&self) -> u8 {
        self.byte.get()
    }

    /// The tag of a chunk that has been found authentic. Both sides act on it, so it is no secret.
    pub fn tag(&self) -> Tag {
        let bit = |place: u8| reveal(Choice::from(self.byte.get() >> place & 1));
        match (bit(1), bit(0)) {
            (false, false) => Tag::Message,
            (false, true) => Tag::Push,
            (true, false) => Tag::Rekey,
            (true, true) => Tag::Final,
        }
    }
}

impl Construction for Chunk<'_> {
    type Cipher = ChaCha;
    /// The stream moves on after the chunk, and then clears up after both.
    type Clearing = ByCaller;
    const RESERVED: usize = 128;

    #[inline(always)]
    fn stream(&self) -> Keystream<ChaCha> {
        self.stream.clone()
    }

    #[inline(always)]
    fn begin(&self, mac: &mut Accumulator, head: &[u8]) {
        absorb_padded(mac, self.associated);
        let blocks = &head.as_chunks::<16>().0[4..8];
        let (mut first, given) = (blocks[0], self.byte.get());
        self.byte.set(given ^ first[0]);
        first[0] = if self.encrypting { self.byte.get() } else { given };
        mac.absorb(&[first], 1);
        mac.absorb(&blocks[1..], 1);
    }

    /// libsodium follows a tail of n bytes with n zeros, where RFC 8439 has 16 − n. That is as safe,
    /// since the lengths follow, and is now part of the format.
    #[inline(always)]
    fn end(&self, mac: &mut Accumulator, tail: &[u8], length: usize, pad: &[u8; 16]) -> [u8; 16] {
        let (mut bytes, padded) = ([0; 48], 2 * (tail.len() % 16));
        bytes.iter_mut().zip(tail).for_each(|(slot, byte)| *slot = *byte);
        let lengths = lengths(self.associated.len() as u64, 64 + length as u64);
        bytes[padded..][..16].copy_from_slice(&lengths);
        let (blocks, rest) = bytes[..padded + 16].as_chunks();
        mac.absorb(blocks, 1);
        mac.finish(rest, pad)
    }

    fn admit(&self) -> Result<(), Error> {
        let known = Choice::from(equal_bit(u32::from(self.byte.get() >> 2), 0) as u8);
        if reveal(known) { Ok(()) } else { Err(Error::UnknownTag) }
    }
}
