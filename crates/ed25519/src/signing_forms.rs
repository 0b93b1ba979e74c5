//! The ways to sign, which keys offer alike with and without their seed.

/// The public methods of a type with a field `expanded`.
macro_rules! signing_methods {
    () => {
        /// The public key.
        #[doc(alias = "public_key")]
        pub fn verifying_key(&self) -> $crate::VerifyingKey {
            self.expanded.public
        }

        /// Signs a message. The same key and message always give the same signature.
        #[doc(alias = "crypto_sign_detached")]
        pub fn sign(&self, message: &[u8]) -> $crate::Signature {
            self.expanded.sign($crate::hash::Domain::PLAIN, message)
        }

        /// What [`sign`](Self::sign) gives for each message, in less time. Needs the `alloc` feature.
        #[cfg(feature = "alloc")]
        pub fn sign_many(
            &self,
            messages: &[impl AsRef<[u8]>],
        ) -> alloc::vec::Vec<$crate::Signature> {
            use saltflat_base::internal::{MANY_SIGNATURES_STACK, scrubbed};

            scrubbed::<MANY_SIGNATURES_STACK, _>(|| self.expanded.sign_many(messages))
        }

        /// Signs by Ed25519ctx, which binds the signature to a context such as a protocol's name.
        ///
        /// # Errors
        ///
        /// The context does not have 1 to 255 bytes.
        pub fn sign_ctx(
            &self,
            message: &[u8],
            context: &[u8],
        ) -> Result<$crate::Signature, $crate::Error> {
            Ok(self.expanded.sign($crate::hash::Domain::context(context)?, message))
        }

        /// Signs by Ed25519ph, given the SHA-512 of the message. The context may be empty.
        ///
        /// # Errors
        ///
        /// The context has more than 255 bytes.
        pub fn sign_prehashed(
            &self,
            prehash: &[u8; 64],
            context: &[u8],
        ) -> Result<$crate::Signature, $crate::Error> {
            Ok(self.expanded.sign($crate::hash::Domain::prehashed(context)?, prehash))
        }

        /// Starts to sign a message that is not in memory but can be read twice, such as a file.
        pub fn sign_stream(&self) -> $crate::FirstPass<'_> {
            $crate::FirstPass::new(&self.expanded)
        }

        /// NaCl's signed message: the signature, then the message. Needs the `alloc` feature.
        #[cfg(feature = "alloc")]
        #[doc(alias = "crypto_sign")]
        pub fn sign_combined(&self, message: &[u8]) -> alloc::vec::Vec<u8> {
            [self.sign(message).as_bytes(), message].concat()
        }
    };
}
