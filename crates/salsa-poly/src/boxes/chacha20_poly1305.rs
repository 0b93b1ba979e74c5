//! The two ciphers with associated data.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use saltflat_base::internal::{
    NO_STACK, scrubbed, secret_clone, secret_constructors, secret_from_slice,
};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{
    construction::{self, Construction},
    rfc8439::{Nonce, Rfc8439},
};
use crate::{authenticator::Tag, error::Error};

macro_rules! aead {
    ($(#[$doc:meta])+ $Aead:ident, $nonce:literal, $Nonce:path) => {
        $(#[$doc])+
        ///
        /// The tag also covers the *associated data*, such as a header or a database row's key. That
        /// is neither encrypted nor stored in the box: give the same bytes to open it, or `b""` for none.
        /// A message has at most 2^38 − 64 bytes, about 256 GiB. The value wipes itself when dropped.
        pub struct $Aead {
            key: Zeroizing<[u8; 32]>,
        }

        secret_constructors!($Aead, $Aead::new);
        secret_from_slice!($Aead, $Aead::new);
        secret_clone!($Aead { key });

        impl ZeroizeOnDrop for $Aead {}

        impl $Aead {
            /// The cipher with this key, which must be 32 uniformly random bytes and not a password.
            pub fn new(key: &[u8; 32]) -> Self {
                scrubbed::<NO_STACK, _>(|| Self { key: Zeroizing::new(*key) })
            }

            /// The key.
            pub fn as_bytes(&self) -> &[u8; 32] {
                &self.key
            }

            /// Encrypts in libsodium's layout: the ciphertext, then the 16-byte tag. Needs the
            /// `alloc` feature.
            ///
            /// A nonce that repeats under one key exposes both messages and allows forgeries.
            ///
            /// # Panics
            ///
            /// If the message has more than 2^38 − 64 bytes.
            #[cfg(feature = "alloc")]
            pub fn encrypt(&self, nonce: &[u8; $nonce], associated: &[u8], message: &[u8]) -> Vec<u8> {
                refuse_past_limit(message.len());
                construction::encrypt_to_vec(message, |buffer| {
                    ([], self.encrypt_in_place_detached(nonce, associated, buffer).to_bytes())
                })
            }

            /// Opens libsodium's layout: ciphertext, tag. Needs the `alloc` feature.
            ///
            /// # Errors
            ///
            /// [`Error::Decryption`].
            #[cfg(feature = "alloc")]
            pub fn decrypt(&self, nonce: &[u8; $nonce], associated: &[u8], boxed: &[u8]) -> Result<Vec<u8>, Error> {
                let (ciphertext, tag) = boxed.split_last_chunk().ok_or(Error::Decryption)?;
                construction::decrypt_to_vec(&self.with(nonce, associated), ciphertext, &Tag::from_bytes(tag))
            }

            /// Encrypts `buffer` where it is, and returns the tag. The nonce must never repeat.
            ///
            /// # Panics
            ///
            /// If `buffer` has more than 2^38 − 64 bytes. It is then unchanged.
            #[must_use = "the box cannot be opened without its tag"]
            pub fn encrypt_in_place_detached(&self, nonce: &[u8; $nonce], associated: &[u8], buffer: &mut [u8]) -> Tag {
                refuse_past_limit(buffer.len());
                construction::encrypt(&self.with(nonce, associated), buffer)
            }

            /// Checks the tag, and only then decrypts `buffer` where it is.
            ///
            /// # Errors
            ///
            /// [`Error::Decryption`], with `buffer` unchanged.
            pub fn decrypt_in_place_detached(
                &self,
                nonce: &[u8; $nonce],
                associated: &[u8],
                buffer: &mut [u8],
                tag: &Tag,
            ) -> Result<(), Error> {
                construction::decrypt(&self.with(nonce, associated), buffer, tag)
            }

            #[inline(always)]
            pub(crate) fn with<'a>(&'a self, nonce: &'a [u8; $nonce], associated: &'a [u8]) -> Rfc8439<'a> {
                Rfc8439 { key: &self.key, nonce: $Nonce(nonce), associated }
            }
        }
    };
}

/// A longer message would use key stream twice. A 32-bit target can hold none, and links no panic.
#[inline(always)]
fn refuse_past_limit(length: usize) {
    assert!(Rfc8439::fits(length), "ChaCha20-Poly1305 encrypts at most 2^38 - 64 bytes at once");
}

aead! {
    /// ChaCha20-Poly1305 of RFC 8439, for protocols that count their nonces. The 12 bytes are too
    /// few to choose at random: for that, take [`XChaCha20Poly1305`].
    ///
    /// ```
    /// # mod saltflat { pub use saltflat_salsa_poly as nacl; }
    /// use saltflat::nacl::ChaCha20Poly1305;
    ///
    /// # let (key, nonce) = ([7; 32], [0; 12]);
    /// let (cipher, mut buffer) = (ChaCha20Poly1305::new(&key), *b"attack at dawn");
    /// let tag = cipher.encrypt_in_place_detached(&nonce, b"header", &mut buffer);
    /// cipher.decrypt_in_place_detached(&nonce, b"header", &mut buffer, &tag)?;
    /// # Ok::<(), saltflat_salsa_poly::Error>(())
    /// ```
    #[doc(alias = "crypto_aead_chacha20poly1305_ietf")]
    ChaCha20Poly1305, 12, Nonce::Short
}

aead! {
    /// ChaCha20-Poly1305 with a nonce long enough to choose at random.
    ///
    /// ```
    /// # mod saltflat { pub use saltflat_salsa_poly as nacl; }
    /// use saltflat::nacl::XChaCha20Poly1305;
    ///
    /// # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
    /// let cipher = XChaCha20Poly1305::random()?;
    /// let boxed = cipher.encrypt_nonce_prefixed(b"row 7", b"attack at dawn")?;
    /// assert_eq!(cipher.decrypt_nonce_prefixed(b"row 7", &boxed)?, b"attack at dawn");
    /// assert!(cipher.decrypt_nonce_prefixed(b"row 8", &boxed).is_err());
    /// # }
    /// # Ok::<(), saltflat_salsa_poly::Error>(())
    /// ```
    #[doc(alias = "crypto_aead_xchacha20poly1305_ietf")]
    XChaCha20Poly1305, 24, Nonce::Extended
}

#[cfg(feature = "alloc")]
impl XChaCha20Poly1305 {
    saltflat_base::if_system_random! {
        /// Encrypts under a new random nonce, in the layout of PyNaCl's `Aead`: nonce, ciphertext,
        /// tag. That is 40 bytes more than the message. Needs the `alloc` and `getrandom` features.
        ///
        /// # Errors
        ///
        /// [`Error::Random`], or [`Error::EndOfStream`] for more than 2^38 − 64 bytes.
        pub fn encrypt_nonce_prefixed(&self, associated: &[u8], message: &[u8]) -> Result<Vec<u8>, Error> {
            if !Rfc8439::fits(message.len()) {
                return Err(Error::EndOfStream);
            }
            let fill = saltflat_base::internal::system_random;
            Ok(self.encrypt_nonce_prefixed_with(fill, associated, message)?)
        }
    }

    /// `encrypt_nonce_prefixed` with a generator of your own, which must fill its slice with
    /// cryptographically secure random bytes. Needs the `alloc` feature.
    ///
    /// # Errors
    ///
    /// Whatever `fill` returns.
    ///
    /// # Panics
    ///
    /// If the message has more than 2^38 − 64 bytes.
    pub fn encrypt_nonce_prefixed_with<E>(
        &self,
        fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
        associated: &[u8],
        message: &[u8],
    ) -> Result<Vec<u8>, E> {
        refuse_past_limit(message.len());
        let mut nonce = [0; 24];
        fill(&mut nonce)?;
        Ok(construction::encrypt_to_vec(message, |buffer| {
            (nonce, self.encrypt_in_place_detached(&nonce, associated, buffer).to_bytes())
        }))
    }

    /// Opens the layout nonce, ciphertext, tag. Needs the `alloc` feature.
    ///
    /// # Errors
    ///
    /// [`Error::Decryption`].
    pub fn decrypt_nonce_prefixed(
        &self,
        associated: &[u8],
        boxed: &[u8],
    ) -> Result<Vec<u8>, Error> {
        let (nonce, boxed) = boxed.split_first_chunk().ok_or(Error::Decryption)?;
        self.decrypt(nonce, associated, boxed)
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
#[should_panic(expected = "at most 2^38 - 64 bytes")]
fn the_limit_is_the_rfc_s() {
    assert!(Rfc8439::fits(274_877_906_880));
    refuse_past_limit(274_877_906_881);
}
