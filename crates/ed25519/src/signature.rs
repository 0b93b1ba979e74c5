//! Signatures as bytes.

use saltflat_base::internal::public_bytes;
use saltflat_edwards::{Scalar, internal::canonical_scalar_vartime};

/// A signature: the 32 bytes of R, then the 32 of S.
///
/// ```
/// # mod saltflat { pub use saltflat_ed25519 as ed25519; }
/// use saltflat::ed25519::{Signature, SigningKey};
///
/// let signature = SigningKey::from_bytes(&[7; 32]).sign(b"message");
/// assert_eq!(Signature::from_bytes(&signature.to_bytes()), signature);
/// assert!(Signature::try_from(&[0; 63][..]).is_err());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Signature([u8; 64]);

public_bytes!(Signature, 64);

impl Signature {
    pub(crate) fn from_parts(r: &[u8; 32], s: &Scalar) -> Self {
        let mut bytes = [0; 64];
        bytes[..32].copy_from_slice(r);
        bytes[32..].copy_from_slice(&s.to_bytes());
        Self(bytes)
    }

    pub(crate) fn r_bytes(&self) -> &[u8; 32] {
        halves(&self.0).0
    }
}

/// The first and the last 32 bytes.
pub fn halves(bytes: &[u8; 64]) -> (&[u8; 32], &[u8; 32]) {
    let halves = bytes.as_chunks().0;
    (&halves[0], &halves[1])
}

/// A signature's R, and its S if that is below ℓ.
#[inline]
pub fn split(signature: &[u8; 64]) -> (&[u8; 32], Option<Scalar>) {
    let (r, s) = halves(signature);
    (r, canonical_scalar_vartime(s))
}
