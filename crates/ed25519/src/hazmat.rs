//! Keys that have no seed. Needs the `hazmat` feature.

use core::fmt;

use saltflat_base::internal::{
    SIGNING_STACK, WRAPPER_STACK, reveal, scrubbed, secret_clone, sized,
};
use saltflat_edwards::{Scalar, internal::clamp};
use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{Error, SigningKey, expanded::Expanded, signature::halves};

/// A secret key that exists only as a scalar and a nonce prefix, as Tor's and derived keys do.
///
/// ```
/// # mod saltflat { pub use saltflat_ed25519 as ed25519; }
/// use saltflat::ed25519::hazmat::ExpandedSigningKey;
///
/// # let stored = [7; 64];
/// let key = ExpandedSigningKey::from_bytes(&stored)?;
/// key.verifying_key().verify(b"message", &key.sign(b"message"))?;
/// # Ok::<(), saltflat_ed25519::Error>(())
/// ```
///
/// The hazard: the prefix must be secret, uniformly random and used with no other scalar, or
/// signatures reveal the key. Nothing here can check that. libsodium's 64-byte keys are not of
/// this kind; they belong in [`SigningKey::from_keypair_bytes`].
#[doc(alias = "ExpandedSecretKey")]
pub struct ExpandedSigningKey {
    expanded: Expanded,
}

secret_clone!(ExpandedSigningKey { expanded });

impl ExpandedSigningKey {
    /// Reads the scalar, then the prefix. The scalar is used as it is: a blinded key is not clamped.
    ///
    /// # Errors
    ///
    /// [`Error::KeySmallOrder`] if the scalar is a multiple of ℓ, as in a zeroed key.
    pub fn from_bytes(bytes: &[u8; 64]) -> Result<Self, Error> {
        let (scalar, prefix) = halves(bytes);
        Self::from_parts(scalar, prefix)
    }

    /// The key with this scalar, such as a blinded or a derived one, and this nonce prefix.
    /// **Each scalar needs a secret prefix of its own.**
    ///
    /// # Errors
    ///
    /// [`Error::KeySmallOrder`] if the scalar is zero.
    pub fn from_scalar(scalar: &Scalar, prefix: &[u8; 32]) -> Result<Self, Error> {
        scrubbed::<WRAPPER_STACK, _>(|| {
            Self::from_parts(&Zeroizing::new(scalar.to_bytes()), prefix)
        })
    }

    fn from_parts(scalar: &[u8; 32], prefix: &[u8; 32]) -> Result<Self, Error> {
        scrubbed::<SIGNING_STACK, _>(|| {
            if reveal(Zeroizing::new(Scalar::from_bytes_mod_order(scalar)).ct_eq(&Scalar::ZERO)) {
                return Err(Error::KeySmallOrder);
            }
            Ok(Self { expanded: Expanded::new(scalar, prefix) })
        })
    }

    /// Reads the SHA-512 of a seed, and clamps its scalar as ed25519-dalek's `from_bytes` does.
    pub fn from_seed_hash(bytes: &[u8; 64]) -> Self {
        let (scalar, prefix) = halves(bytes);
        scrubbed::<SIGNING_STACK, _>(|| Self { expanded: Expanded::new(&clamp(scalar), prefix) })
    }

    /// The scalar and the prefix that an ordinary key signs with.
    pub fn from_signing_key(key: &SigningKey) -> Self {
        scrubbed::<WRAPPER_STACK, _>(|| Self { expanded: key.expanded.clone() })
    }

    /// The secret scalar: the public key is this times B.
    pub fn scalar(&self) -> &Scalar {
        &self.expanded.scalar
    }

    signing_methods!();
}

impl TryFrom<&[u8]> for ExpandedSigningKey {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(sized(bytes)?)
    }
}

impl ZeroizeOnDrop for ExpandedSigningKey {}

impl fmt::Debug for ExpandedSigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExpandedSigningKey").finish_non_exhaustive()
    }
}
