//! The sending and the receiving end of a stream.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;

use saltflat_base::internal::{CHUNK_STACK, REKEY_STACK, WRAPPER_STACK, scrubbed};
use zeroize::ZeroizeOnDrop;

use super::{
    chunk::{Chunk, Tag},
    state::State,
};
use crate::{
    boxes::construction::{self, Construction},
    error::Error,
};

/// The sending end. It wipes itself when dropped, and has no `Clone`: a copy would reuse key stream.
#[doc(alias = "PushStream")]
pub struct Encryptor(pub(crate) State);

impl Encryptor {
    saltflat_base::if_system_random! {
        /// Starts a stream, and gives the header that the receiver needs, which is no secret. The
        /// key must be 32 uniformly random bytes, and may serve any number of streams. Needs the
        /// `getrandom` feature.
        ///
        /// # Errors
        ///
        /// [`Error::Random`].
        #[doc(alias = "crypto_secretstream_xchacha20poly1305_init_push")]
        pub fn new(key: &[u8; 32]) -> Result<(Self, [u8; 24]), Error> {
            Self::new_with(|header| Ok(saltflat_base::internal::system_random(header)?), key)
        }
    }

    /// `new` with a generator of your own, which must fill its slice with cryptographically secure
    /// random bytes.
    ///
    /// # Errors
    ///
    /// Whatever `fill` returns.
    pub fn new_with<E>(
        fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
        key: &[u8; 32],
    ) -> Result<(Self, [u8; 24]), E> {
        scrubbed::<WRAPPER_STACK, _>(|| {
            let mut header = [0; 24];
            fill(&mut header)?;
            Ok((Self(State::new(key, &header)), header))
        })
    }

    /// The next chunk, which is [`OVERHEAD`](super::OVERHEAD) bytes longer than the message. The
    /// receiver must give the same associated data, `b""` for none. Needs the `alloc` feature.
    ///
    /// # Errors
    ///
    /// [`Error::AfterFinal`], or [`Error::EndOfStream`] for more than 2^38 − 128 bytes.
    #[cfg(feature = "alloc")]
    #[doc(alias = "crypto_secretstream_xchacha20poly1305_push")]
    pub fn push(&mut self, associated: &[u8], message: &[u8], tag: Tag) -> Result<Vec<u8>, Error> {
        self.accept(message.len())?;
        Ok(construction::encrypt_to_vec(message, |buffer| self.encrypt(associated, buffer, tag)))
    }

    /// Makes the next chunk where its message is. `chunk` holds one spare byte, the message, and 16
    /// spare bytes.
    ///
    /// # Errors
    ///
    /// [`Error::NoRoom`], or those of `push`. Nothing is changed.
    pub fn push_in_place(
        &mut self,
        associated: &[u8],
        chunk: &mut [u8],
        tag: Tag,
    ) -> Result<(), Error> {
        let (first, message, authenticator) = parts(chunk).ok_or(Error::NoRoom)?;
        self.accept(message.len())?;
        ([*first], *authenticator) = self.encrypt(associated, message, tag);
        Ok(())
    }

    /// Takes a new key and forgets the old. Unlike [`Tag::Rekey`] this sends nothing, so the receiver
    /// must call its own `rekey` at the same place. After 2^32 − 1 chunks both do so by themselves.
    pub fn rekey(&mut self) {
        scrubbed::<REKEY_STACK, _>(|| self.0.rekey());
    }

    fn accept(&self, length: usize) -> Result<(), Error> {
        self.0.check_open()?;
        if Chunk::fits(length) { Ok(()) } else { Err(Error::EndOfStream) }
    }

    /// Gives what goes before and after the ciphertext.
    fn encrypt(&mut self, associated: &[u8], message: &mut [u8], tag: Tag) -> ([u8; 1], [u8; 16]) {
        scrubbed::<CHUNK_STACK, _>(|| {
            let chunk = Chunk::to_encrypt(&self.0.stream, associated, tag);
            let authenticator = construction::encrypt(&chunk, message).to_bytes();
            let first = chunk.first_byte();
            self.0.advance(tag, &authenticator);
            ([first], authenticator)
        })
    }
}

/// The receiving end. It wipes itself when dropped.
#[doc(alias = "PullStream")]
pub struct Decryptor(pub(crate) State);

impl Decryptor {
    /// Starts on a stream. A wrong key or header shows at the first chunk.
    #[doc(alias = "crypto_secretstream_xchacha20poly1305_init_pull")]
    pub fn new(key: &[u8; 32], header: &[u8; 24]) -> Self {
        scrubbed::<WRAPPER_STACK, _>(|| Self(State::new(key, header)))
    }

    /// The next chunk's message and tag. Needs the `alloc` feature.
    ///
    /// # Errors
    ///
    /// [`Error::Decryption`] if the chunk is forged, damaged or not the next one,
    /// [`Error::AfterFinal`] or [`Error::UnknownTag`]. The stream stays where it was.
    #[cfg(feature = "alloc")]
    #[doc(alias = "crypto_secretstream_xchacha20poly1305_pull")]
    pub fn pull(&mut self, associated: &[u8], chunk: &[u8]) -> Result<(Vec<u8>, Tag), Error> {
        self.0.check_open()?;
        let (&first, rest) = chunk.split_first().ok_or(Error::Decryption)?;
        let (ciphertext, authenticator) = rest.split_last_chunk().ok_or(Error::Decryption)?;
        self.decrypt(associated, first, authenticator, |chunk, authenticator| {
            construction::decrypt_to_vec(chunk, ciphertext, authenticator)
        })
    }

    /// Checks the next chunk, and only then decrypts it where it is. Gives the part of `chunk` that
    /// is the message, and the tag.
    ///
    /// # Errors
    ///
    /// Those of `pull`, with `chunk` unchanged.
    pub fn pull_in_place<'a>(
        &mut self,
        associated: &[u8],
        chunk: &'a mut [u8],
    ) -> Result<(&'a mut [u8], Tag), Error> {
        self.0.check_open()?;
        let (first, message, authenticator) = parts(chunk).ok_or(Error::Decryption)?;
        self.decrypt(associated, *first, authenticator, move |chunk, authenticator| {
            construction::decrypt(chunk, &mut *message, authenticator).map(|()| message)
        })
    }

    /// Takes a new key, where the sender called [`Encryptor::rekey`].
    pub fn rekey(&mut self) {
        scrubbed::<REKEY_STACK, _>(|| self.0.rekey());
    }

    /// Says whether the stream was whole. Call it when no more chunks come.
    ///
    /// # Errors
    ///
    /// [`Error::Truncated`], unless a chunk had [`Tag::Final`].
    pub fn finish(&self) -> Result<(), Error> {
        if self.0.ended { Ok(()) } else { Err(Error::Truncated) }
    }

    /// Moves past the chunk if `open` succeeds.
    fn decrypt<T>(
        &mut self,
        associated: &[u8],
        first: u8,
        authenticator: &[u8; 16],
        open: impl FnOnce(&Chunk<'_>, &crate::Tag) -> Result<T, Error>,
    ) -> Result<(T, Tag), Error> {
        scrubbed::<CHUNK_STACK, _>(|| {
            let chunk = Chunk::to_decrypt(&self.0.stream, associated, first);
            let message = open(&chunk, &crate::Tag::from_bytes(authenticator))?;
            let tag = chunk.tag();
            self.0.advance(tag, authenticator);
            Ok((message, tag))
        })
    }
}

/// A chunk's first byte, its message and its authenticator.
fn parts(chunk: &mut [u8]) -> Option<(&mut u8, &mut [u8], &mut [u8; 16])> {
    let (first, rest) = chunk.split_first_mut()?;
    let (message, authenticator) = rest.split_last_chunk_mut()?;
    Some((first, message, authenticator))
}

impl ZeroizeOnDrop for Encryptor {}
impl ZeroizeOnDrop for Decryptor {}

impl fmt::Debug for Encryptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encryptor").finish_non_exhaustive()
    }
}

impl fmt::Debug for Decryptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decryptor").finish_non_exhaustive()
    }
}
