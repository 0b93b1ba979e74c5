//! The ways to verify, which keys offer alike with and without a table.

use crate::{
    Error, PreparedKey, PreparedStreamVerifier, Rules, Signature, StreamVerifier, VerifyingKey,
    hash::Domain,
};

/// The forms differ only in how they hash the challenge, and the keys only in their `check` of it.
macro_rules! verification_forms {
    ($Stream:ty) => {
        /// Verifies a signature.
        #[doc(alias = "crypto_sign_verify_detached")]
        pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
            self.verify_with(Rules::Standard, message, signature)
        }

        /// [`verify`](Self::verify) under the given rules.
        pub fn verify_with(
            &self,
            rules: Rules,
            message: &[u8],
            signature: &Signature,
        ) -> Result<(), Error> {
            self.verify_in(Domain::PLAIN, rules, message, signature)
        }

        /// Starts to verify a plain Ed25519 signature on a message that arrives in chunks.
        pub fn verify_stream(&self, signature: &Signature) -> $Stream {
            self.verify_stream_with(Rules::Standard, signature)
        }

        /// [`verify_stream`](Self::verify_stream) under the given rules.
        pub fn verify_stream_with(&self, rules: Rules, signature: &Signature) -> $Stream {
            <$Stream>::new(self, rules, signature)
        }

        /// Verifies an Ed25519ctx signature, whose context has 1 to 255 bytes.
        pub fn verify_ctx(
            &self,
            message: &[u8],
            context: &[u8],
            signature: &Signature,
        ) -> Result<(), Error> {
            self.verify_ctx_with(Rules::Standard, message, context, signature)
        }

        /// [`verify_ctx`](Self::verify_ctx) under the given rules.
        pub fn verify_ctx_with(
            &self,
            rules: Rules,
            message: &[u8],
            context: &[u8],
            signature: &Signature,
        ) -> Result<(), Error> {
            self.verify_in(Domain::context(context)?, rules, message, signature)
        }

        /// Verifies an Ed25519ph signature, given the message's SHA-512. The context has up to
        /// 255 bytes.
        pub fn verify_prehashed(
            &self,
            prehash: &[u8; 64],
            context: &[u8],
            signature: &Signature,
        ) -> Result<(), Error> {
            self.verify_prehashed_with(Rules::Standard, prehash, context, signature)
        }

        /// [`verify_prehashed`](Self::verify_prehashed) under the given rules.
        pub fn verify_prehashed_with(
            &self,
            rules: Rules,
            prehash: &[u8; 64],
            context: &[u8],
            signature: &Signature,
        ) -> Result<(), Error> {
            self.verify_in(Domain::prehashed(context)?, rules, prehash, signature)
        }

        /// Verifies NaCl's signed message, a signature and then the message, and returns the
        /// message.
        #[doc(alias = "crypto_sign_open")]
        pub fn verify_combined<'a>(&self, signed: &'a [u8]) -> Result<&'a [u8], Error> {
            self.verify_combined_with(Rules::Standard, signed)
        }

        /// [`verify_combined`](Self::verify_combined) under the given rules.
        pub fn verify_combined_with<'a>(
            &self,
            rules: Rules,
            signed: &'a [u8],
        ) -> Result<&'a [u8], Error> {
            let (signature, message) = signed.split_first_chunk().ok_or(Error::InvalidSignature)?;
            self.verify_with(rules, message, &Signature::from_bytes(signature)).map(|()| message)
        }

        fn verify_in(
            &self,
            domain: Domain<'_>,
            rules: Rules,
            message: &[u8],
            signature: &Signature,
        ) -> Result<(), Error> {
            let k = domain.scalar(&[signature.r_bytes(), self.as_bytes(), message]);
            self.check(rules, &k, signature)
        }
    };
}

impl VerifyingKey {
    verification_forms!(StreamVerifier);
}

impl PreparedKey {
    verification_forms!(PreparedStreamVerifier<'_>);
}
