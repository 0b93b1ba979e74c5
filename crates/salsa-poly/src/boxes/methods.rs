//! The methods that `SecretBox` and `SalsaBox` share, and the layouts of their boxes.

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
            Ok($crate::boxes::construction::encrypt_to_vec(message, |buffer| {
                let mut header = [0; 40];
                header[..24].copy_from_slice(&nonce);
                header[24..].copy_from_slice(self.encrypt_in_place_detached(&nonce, buffer).as_ref());
                (header, [])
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
            $crate::boxes::construction::encrypt_to_vec(message, |buffer| (self.encrypt_in_place_detached(nonce, buffer).to_bytes(), []))
        }

        /// Opens libsodium's layout: tag, ciphertext. Needs the `alloc` feature.
        ///
        /// # Errors
        ///
        /// [`Error::Decryption`](crate::Error::Decryption).
        #[cfg(feature = "alloc")]
        pub fn decrypt(&self, nonce: &[u8; 24], boxed: &[u8]) -> Result<alloc::vec::Vec<u8>, $crate::Error> {
            let (tag, ciphertext) = boxed.split_first_chunk().ok_or($crate::Error::Decryption)?;
            $crate::boxes::construction::decrypt_to_vec(&self.with(nonce), ciphertext, &$crate::Tag::from_bytes(tag))
        }

        /// Encrypts `buffer` where it is, and returns the tag. The nonce must never repeat.
        #[must_use = "the box cannot be opened without its tag"]
        pub fn encrypt_in_place_detached(&self, nonce: &[u8; 24], buffer: &mut [u8]) -> $crate::Tag {
            $crate::boxes::construction::encrypt(&self.with(nonce), buffer)
        }

        /// Checks the tag, and only then decrypts `buffer` where it is.
        ///
        /// # Errors
        ///
        /// [`Error::Decryption`](crate::Error::Decryption), with `buffer` unchanged.
        pub fn decrypt_in_place_detached(&self, nonce: &[u8; 24], buffer: &mut [u8], tag: &$crate::Tag) -> Result<(), $crate::Error> {
            $crate::boxes::construction::decrypt(&self.with(nonce), buffer, tag)
        }

        #[inline(always)]
        pub(crate) fn with<'a>(&'a self, nonce: &'a [u8; 24]) -> $crate::boxes::xsalsa20_poly1305::XSalsa20Poly1305<'a> {
            $crate::boxes::xsalsa20_poly1305::XSalsa20Poly1305(&self.key, nonce)
        }
    };
}
