//! The hashes of a signature, and the prefix that keeps the three variants apart.

use saltflat_edwards::Scalar;
#[cfg(not(target_os = "none"))]
use sha2::{Digest, Sha512};
use zeroize::Zeroizing;

use crate::Error;
#[cfg(target_os = "none")]
use crate::small_sha512::Sha512;

/// Which variant is in use: RFC 8032's dom2, with its flag and context.
#[derive(Clone, Copy)]
pub struct Domain<'a>(Option<(u8, &'a [u8])>);

impl<'a> Domain<'a> {
    /// Ed25519.
    pub const PLAIN: Self = Self(None);

    /// Ed25519ctx.
    pub fn context(context: &'a [u8]) -> Result<Self, Error> {
        if context.is_empty() { Err(Error::ContextEmpty) } else { Self::flagged(0, context) }
    }

    /// Ed25519ph.
    pub fn prehashed(context: &'a [u8]) -> Result<Self, Error> {
        Self::flagged(1, context)
    }

    fn flagged(flag: u8, context: &'a [u8]) -> Result<Self, Error> {
        if context.len() > 255 {
            Err(Error::ContextTooLong)
        } else {
            Ok(Self(Some((flag, context))))
        }
    }

    /// The hash of the domain and `parts`, reduced modulo ℓ.
    ///
    /// Never inlined, so that the hash's state does not add to the frame of a caller that goes on to
    /// the curve arithmetic.
    #[inline(never)]
    pub fn scalar(self, parts: &[&[u8]]) -> Scalar {
        let mut hash = Hash(Sha512::new());
        if let Some((flag, context)) = self.0 {
            hash.update(b"SigEd25519 no Ed25519 collisions");
            hash.update(&[flag, context.len() as u8]);
            hash.update(context);
        }
        parts.iter().for_each(|part| hash.update(part));
        hash.finish_scalar()
    }
}

/// SHA-512, which wipes its state when dropped.
#[derive(Clone)]
pub struct Hash(Sha512);

impl Hash {
    /// A hash that has read `parts`.
    #[inline]
    pub fn of(parts: &[&[u8]]) -> Self {
        let mut hash = Self(Sha512::new());
        parts.iter().for_each(|part| hash.update(part));
        hash
    }

    /// Reads more bytes.
    pub fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// The digest. Do not use the hash afterwards: it is borrowed only since a move would leave a copy.
    #[inline]
    pub fn finish(&mut self) -> Zeroizing<[u8; 64]> {
        let mut digest = Zeroizing::new([0; 64]);
        #[cfg(target_os = "none")]
        self.0.finish_into(&mut digest);
        #[cfg(not(target_os = "none"))]
        self.0.finalize_into_reset((&mut *digest).into());
        digest
    }

    pub(crate) fn finish_scalar(&mut self) -> Scalar {
        Scalar::from_bytes_mod_order_wide(&self.finish())
    }
}

impl core::fmt::Debug for Hash {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Hash").finish_non_exhaustive()
    }
}

/// Plain Ed25519's k = H(R, A, M), reduced.
pub fn challenge(r: &[u8; 32], key: &[u8; 32], message: &[u8]) -> Scalar {
    Domain::PLAIN.scalar(&[r, key, message])
}
