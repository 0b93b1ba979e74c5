//! XSalsa20-Poly1305. The stream's first 32 bytes are the Poly1305 key, and the rest encrypt.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use saltflat_base::internal::{bytes_equal, reveal};
use zeroize::Zeroizing;

use crate::{
    authenticator::{Tag, tag_of},
    error::Error,
    keystream::{Keystream, xor},
    plan::{self, Route},
    salsa20::Salsa,
};

pub fn encrypt(key: &[u8; 32], nonce: &[u8; 24], buffer: &mut [u8]) -> Tag {
    let length = buffer.len().saturating_add(32);
    match plan::route(length) {
        #[cfg(kernel = "avx2")]
        Route::Interleaved(adx) => plan::cleared(length, |room| {
            super::interleaved::xor_and_tag(
                adx,
                &Salsa::extended_stream(key, nonce),
                room,
                None,
                buffer,
            )
        }),
        Route::InTurn => plan::cleared(
            length,
            #[inline(always)]
            |room| {
                let stream = Salsa::extended_stream(key, nonce);
                let session = Session::start(&stream, room);
                session.xor(buffer);
                session.tag(buffer)
            },
        ),
    }
}

pub fn decrypt(
    key: &[u8; 32],
    nonce: &[u8; 24],
    buffer: impl Buffer,
    tag: &Tag,
) -> Result<(), Error> {
    plan::cleared(
        buffer.input().len().saturating_add(32),
        #[inline(always)]
        |room| {
            let stream = Salsa::extended_stream(key, nonce);
            let session = Session::start(&stream, room);
            check(session.tag(buffer.input()), tag)?;
            buffer.overwrite(
                #[inline(always)]
                |buffer| session.xor(buffer),
            );
            Ok(())
        },
    )
}

/// Decrypts into a new vector. The caller sees it only once the tag is right, so it may be filled
/// while the tag is computed.
#[cfg(feature = "alloc")]
pub fn decrypt_to_vec(
    key: &[u8; 32],
    nonce: &[u8; 24],
    ciphertext: &[u8],
    tag: &Tag,
) -> Result<Vec<u8>, Error> {
    let (mut message, length) = (ciphertext.to_vec(), ciphertext.len().saturating_add(32));
    match plan::route(length) {
        #[cfg(kernel = "avx2")]
        Route::Interleaved(adx) => plan::cleared(length, |room| {
            let stream = Salsa::extended_stream(key, nonce);
            let expected =
                super::interleaved::xor_and_tag(adx, &stream, room, Some(ciphertext), &mut message);
            // A forgery's plaintext would give the key stream away.
            check(expected, tag).inspect_err(|_| saltflat_base::internal::wipe(&mut message))
        }),
        Route::InTurn => decrypt(key, nonce, &mut message[..], tag),
    }?;
    Ok(message)
}

/// The right tag would make a forgery pass, so it is a secret too.
#[inline(always)]
fn check(expected: Tag, tag: &Tag) -> Result<(), Error> {
    let expected = Zeroizing::new(expected.to_bytes());
    if reveal(bytes_equal(&expected, tag.as_bytes())) { Ok(()) } else { Err(Error::Decryption) }
}

/// A ciphertext, and the place for its plaintext, which is not touched until the tag is checked.
pub trait Buffer {
    fn input(&self) -> &[u8];
    /// Calls `decrypt` on the output, filled with the input.
    fn overwrite(self, decrypt: impl FnOnce(&mut [u8]));
}

impl Buffer for &mut [u8] {
    fn input(&self) -> &[u8] {
        self
    }

    fn overwrite(self, decrypt: impl FnOnce(&mut [u8])) {
        decrypt(self);
    }
}

/// The key stream for one message. Its first group is kept, since the Poly1305 key is needed before
/// the rest of that group can be used.
struct Session<'a> {
    stream: &'a Keystream<Salsa>,
    /// Whole blocks, at least one.
    head: &'a [u8],
}

impl<'a> Session<'a> {
    #[inline(always)]
    fn start(stream: &'a Keystream<Salsa>, room: &'a mut [u8]) -> Self {
        plan::xor(stream, 0, room);
        Self { stream, head: room }
    }

    /// The Poly1305 key, and the stream that follows it.
    #[inline(always)]
    fn parts(&self) -> (&[u8; 32], &[u8]) {
        self.head.split_first_chunk().expect("a block is longer than a key")
    }

    #[inline(always)]
    fn tag(&self, ciphertext: &[u8]) -> Tag {
        tag_of(self.parts().0, ciphertext)
    }

    #[inline(always)]
    fn xor(&self, buffer: &mut [u8]) {
        let (_, kept) = self.parts();
        xor(buffer, kept);
        if let Some(rest @ [_, ..]) = buffer.get_mut(kept.len()..) {
            plan::xor(self.stream, self.head.len() as u64 / 64, rest);
        }
    }
}
