//! The `signature` crate's traits.
//!
//! One feature implements them for both our `Signature` and the `ed25519` crate's. With two features,
//! a dependency that turned on the second would break type inference in code that used the first.

use signature_3::{
    Error, Keypair, MultipartSigner, MultipartVerifier, SignatureEncoding, Signer, Verifier,
};

use crate::{PreparedKey, Signature, SigningKey, VerifyingKey};

impl From<ed25519_3::Signature> for Signature {
    fn from(signature: ed25519_3::Signature) -> Self {
        signature.to_bytes().into()
    }
}

impl From<Signature> for ed25519_3::Signature {
    fn from(signature: Signature) -> Self {
        Self::from_bytes(signature.as_bytes())
    }
}

impl From<Signature> for [u8; 64] {
    fn from(signature: Signature) -> Self {
        signature.to_bytes()
    }
}

impl SignatureEncoding for Signature {
    type Repr = [u8; 64];
}

impl Keypair for SigningKey {
    type VerifyingKey = VerifyingKey;

    fn verifying_key(&self) -> VerifyingKey {
        self.verifying_key()
    }
}

/// The traits' error is opaque by design.
fn opaque(_: crate::Error) -> Error {
    Error::new()
}

macro_rules! sign_and_verify {
    ($Signature:ty) => {
        impl Signer<$Signature> for SigningKey {
            fn try_sign(&self, message: &[u8]) -> Result<$Signature, Error> {
                Ok(self.sign(message).into())
            }
        }

        impl MultipartSigner<$Signature> for SigningKey {
            fn try_multipart_sign(&self, parts: &[&[u8]]) -> Result<$Signature, Error> {
                Ok(self.expanded.sign_parts(parts).into())
            }
        }

        impl MultipartVerifier<$Signature> for VerifyingKey {
            fn multipart_verify(&self, parts: &[&[u8]], by: &$Signature) -> Result<(), Error> {
                let mut verifier = self.verify_stream(&(*by).into());
                parts.iter().for_each(|part| verifier.update(part));
                verifier.finish().map_err(opaque)
            }
        }

        sign_and_verify!($Signature, VerifyingKey);
        sign_and_verify!($Signature, PreparedKey);
    };
    ($Signature:ty, $Key:ty) => {
        /// Verifies under [`Rules::Standard`](crate::Rules::Standard).
        impl Verifier<$Signature> for $Key {
            fn verify(&self, message: &[u8], signature: &$Signature) -> Result<(), Error> {
                self.verify(message, &(*signature).into()).map_err(opaque)
            }
        }
    };
}

sign_and_verify!(Signature);
sign_and_verify!(ed25519_3::Signature);
