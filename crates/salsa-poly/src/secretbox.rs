//! XSalsa20-Poly1305. The stream's first 32 bytes are the Poly1305 key, and the rest encrypt.

use saltflat_base::internal::{
    bytes_equal, outline, reveal, scrubbed, secret_clone, secret_constructors, secret_from_slice,
    wipe,
};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{
    Error, Poly1305, Tag,
    kernels::{self, MAX_BLOCKS},
    keystream::{Keystream, xor},
};

/// The stack that a box uses without the wide kernels, as does the derivation of a box's key.
pub const STACK: usize = 2560;

/// The key stream for one message, with its first blocks made together.
struct Session<'a> {
    keystream: &'a Keystream,
    /// Whole blocks, at least one.
    head: &'a [u8],
}

impl Session<'_> {
    /// Runs `work` on the session for a message of this length, then wipes it and the stack.
    #[inline(always)]
    fn with<T>(
        key: &[u8; 32],
        nonce: &[u8; 24],
        length: usize,
        work: impl FnOnce(&Session<'_>) -> T,
    ) -> T {
        if kernels::pair().is_some() && length <= 96 {
            // For so little, clearing a deep stack would take a tenth of the time.
            return scrubbed::<1280, _>(|| Self::within::<128, T>(key, nonce, length, work));
        }
        #[cfg(kernel = "avx512")]
        {
            if let Some(double) = kernels::Double::for_length(length.saturating_add(32)) {
                const ROOM: usize = kernels::Double::BYTES;
                return scrubbed::<6400, _>(|| {
                    outline!(double, Self::within::<ROOM, T>(key, nonce, length, work))
                });
            }
        }
        const ROOM: usize = 64 * MAX_BLOCKS;
        match kernels::widest() {
            // The wide instructions also speed up the plain loops over bytes.
            Some(w) => scrubbed::<4608, _>(|| {
                outline!(w, Self::within::<ROOM, T>(key, nonce, length, work))
            }),
            None => {
                scrubbed::<{ if cfg!(target_arch = "x86_64") { 4352 } else { STACK } }, _>(|| {
                    Self::within::<ROOM, T>(key, nonce, length, work)
                })
            }
        }
    }

    /// The same, with at most `ROOM` bytes made at the start.
    #[inline(always)]
    fn within<const ROOM: usize, T>(
        key: &[u8; 32],
        nonce: &[u8; 24],
        length: usize,
        work: impl FnOnce(&Session<'_>) -> T,
    ) -> T {
        let keystream = &Keystream::extended(key, nonce);
        let mut room = [0; ROOM];
        let head = &mut room[..Keystream::round_up(length.saturating_add(32)).clamp(64, ROOM)];
        keystream.xor(0, head);
        let result = work(&Session { keystream, head });
        wipe(head);
        result
    }

    /// The Poly1305 key, and the stream that follows it.
    #[inline(always)]
    fn parts(&self) -> (&[u8; 32], &[u8]) {
        self.head.split_first_chunk().expect("a block is longer than a key")
    }

    #[inline(always)]
    fn tag(&self, ciphertext: &[u8]) -> Tag {
        Poly1305::compute(self.parts().0, ciphertext)
    }

    #[inline(always)]
    fn xor(&self, buffer: &mut [u8]) {
        let (_, stream) = self.parts();
        xor(buffer, stream);
        if let Some(rest) = buffer.get_mut(stream.len()..) {
            self.keystream.xor(self.head.len() as u64 / 64, rest);
        }
    }
}

pub fn encrypt(key: &[u8; 32], nonce: &[u8; 24], buffer: &mut [u8]) -> Tag {
    #[cfg(kernel = "avx512")]
    {
        if let Some(tag) = crate::seal_avx512::encrypt(key, nonce, buffer) {
            return tag;
        }
    }
    #[cfg(kernel = "avx2")]
    if let Some(tag) = crate::seal_avx2::encrypt(key, nonce, buffer) {
        return tag;
    }
    Session::with(
        key,
        nonce,
        buffer.len(),
        #[inline(always)]
        |session| {
            session.xor(buffer);
            session.tag(buffer)
        },
    )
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

pub fn decrypt(
    key: &[u8; 32],
    nonce: &[u8; 24],
    buffer: impl Buffer,
    tag: &Tag,
) -> Result<(), Error> {
    Session::with(
        key,
        nonce,
        buffer.input().len(),
        #[inline(always)]
        |session| {
            // The right tag would make a forgery pass, so it is a secret too.
            let expected = Zeroizing::new(session.tag(buffer.input()).to_bytes());
            if !reveal(bytes_equal(&expected, tag.as_bytes())) {
                return Err(Error::Decryption);
            }
            buffer.overwrite(
                #[inline(always)]
                |buffer| session.xor(buffer),
            );
            Ok(())
        },
    )
}

/// A new vector: the header that `encrypt` returns, then the copy of `message` that it encrypts.
#[cfg(feature = "alloc")]
pub fn with_header<const N: usize>(
    message: &[u8],
    encrypt: impl FnOnce(&mut [u8]) -> [u8; N],
) -> alloc::vec::Vec<u8> {
    let mut boxed = alloc::vec::Vec::with_capacity(N + message.len());
    boxed.extend_from_slice(&[0; N]);
    boxed.extend_from_slice(message);
    let header = encrypt(&mut boxed[N..]);
    boxed[..N].copy_from_slice(&header);
    boxed
}

/// The public methods of a type with a field `key`.
macro_rules! box_methods {
    () => {
        #[cfg(feature = "alloc")]
        saltflat_base::if_system_random! {
            /// Encrypts under a new random nonce, in PyNaCl's layout: nonce, tag, ciphertext. That
            /// is 40 bytes more than the message. Needs the `alloc` and `getrandom` features.
            ///
            /// # Errors
            ///
            /// [`Error::Random`](crate::Error::Random).
            pub fn encrypt_nonce_prefixed(&self, message: &[u8]) -> Result<alloc::vec::Vec<u8>, $crate::Error> {
                let fill = saltflat_base::internal::system_random;
                Ok(self.encrypt_nonce_prefixed_with(fill, message)?)
            }
        }

        /// `encrypt_nonce_prefixed` with a generator of your own, which must fill its slice with
        /// cryptographically secure random bytes. Needs the `alloc` feature.
        ///
        /// # Errors
        ///
        /// Whatever `fill` returns.
        #[cfg(feature = "alloc")]
        pub fn encrypt_nonce_prefixed_with<E>(
            &self,
            fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
            message: &[u8],
        ) -> Result<alloc::vec::Vec<u8>, E> {
            let mut nonce = [0; 24];
            fill(&mut nonce)?;
            Ok($crate::secretbox::with_header(message, |buffer| {
                let mut header = [0; 40];
                header[..24].copy_from_slice(&nonce);
                header[24..].copy_from_slice(self.encrypt_in_place_detached(&nonce, buffer).as_ref());
                header
            }))
        }

        /// Opens PyNaCl's layout: nonce, tag, ciphertext. Needs the `alloc` feature.
        ///
        /// # Errors
        ///
        /// [`Error::Decryption`](crate::Error::Decryption).
        #[cfg(feature = "alloc")]
        pub fn decrypt_nonce_prefixed(&self, boxed: &[u8]) -> Result<alloc::vec::Vec<u8>, $crate::Error> {
            let (nonce, boxed) = boxed.split_first_chunk().ok_or($crate::Error::Decryption)?;
            self.decrypt(nonce, boxed)
        }

        /// Encrypts in libsodium's layout: the 16-byte tag, then the ciphertext. Needs the `alloc`
        /// feature.
        ///
        /// A nonce that repeats under one key exposes both messages and allows forgeries.
        #[cfg(feature = "alloc")]
        pub fn encrypt(&self, nonce: &[u8; 24], message: &[u8]) -> alloc::vec::Vec<u8> {
            $crate::secretbox::with_header(message, |buffer| self.encrypt_in_place_detached(nonce, buffer).to_bytes())
        }

        /// Opens libsodium's layout: tag, ciphertext. Needs the `alloc` feature.
        ///
        /// # Errors
        ///
        /// [`Error::Decryption`](crate::Error::Decryption).
        #[cfg(feature = "alloc")]
        pub fn decrypt(&self, nonce: &[u8; 24], boxed: &[u8]) -> Result<alloc::vec::Vec<u8>, $crate::Error> {
            let (tag, ciphertext) = boxed.split_first_chunk().ok_or($crate::Error::Decryption)?;
            let mut message = ciphertext.to_vec();
            self.decrypt_in_place_detached(nonce, &mut message, &$crate::Tag::from_bytes(tag))?;
            Ok(message)
        }

        /// Encrypts `buffer` where it is, and returns the tag. The nonce must never repeat.
        #[must_use = "the box cannot be opened without its tag"]
        pub fn encrypt_in_place_detached(&self, nonce: &[u8; 24], buffer: &mut [u8]) -> $crate::Tag {
            $crate::secretbox::encrypt(&self.key, nonce, buffer)
        }

        /// Checks the tag, and only then decrypts `buffer` where it is.
        ///
        /// # Errors
        ///
        /// [`Error::Decryption`](crate::Error::Decryption), with `buffer` unchanged.
        pub fn decrypt_in_place_detached(&self, nonce: &[u8; 24], buffer: &mut [u8], tag: &$crate::Tag) -> Result<(), $crate::Error> {
            $crate::secretbox::decrypt(&self.key, nonce, buffer, tag)
        }
    };
}

/// Authenticated encryption under a shared key: XSalsa20-Poly1305. It wipes itself when dropped.
///
/// ```
/// # use saltflat_salsa_poly::SecretBox;
/// # let (key, nonce) = ([7; 32], [0; 24]);
/// let secretbox = SecretBox::new(&key);
/// # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
/// let boxed = secretbox.encrypt_nonce_prefixed(b"attack at dawn")?;
/// assert_eq!(secretbox.decrypt_nonce_prefixed(&boxed)?, b"attack at dawn");
/// # }
///
/// // With no allocator, and a nonce that you never use again:
/// let mut buffer = *b"attack at dawn";
/// let tag = secretbox.encrypt_in_place_detached(&nonce, &mut buffer);
/// secretbox.decrypt_in_place_detached(&nonce, &mut buffer, &tag)?;
/// # Ok::<(), saltflat_salsa_poly::Error>(())
/// ```
#[doc(alias = "crypto_secretbox", alias = "XSalsa20Poly1305")]
pub struct SecretBox {
    pub(crate) key: Zeroizing<[u8; 32]>,
}

secret_constructors!(SecretBox, SecretBox::new);
secret_from_slice!(SecretBox, SecretBox::new);
secret_clone!(SecretBox { key });

impl SecretBox {
    /// The box with this key, which must be 32 uniformly random bytes and not a password.
    pub fn new(key: &[u8; 32]) -> Self {
        Self { key: Zeroizing::new(*key) }
    }

    /// The key.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.key
    }

    box_methods!();
}

impl ZeroizeOnDrop for SecretBox {}
