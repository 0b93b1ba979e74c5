//! The hashes of a signature, and the prefix that keeps the three variants apart.

use saltflat_edwards::Scalar;
use sha2::{Digest, Sha512};
use zeroize::Zeroizing;

use crate::Error;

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

    /// A hash that has read the domain and then `parts`.
    #[inline]
    pub fn hash(self, parts: &[&[u8]]) -> Hash {
        let mut hash = Hash(Sha512::new());
        if let Some((flag, context)) = self.0 {
            hash.update(b"SigEd25519 no Ed25519 collisions");
            hash.update(&[flag, context.len() as u8]);
            hash.update(context);
        }
        for part in parts {
            hash.update(part);
        }
        hash
    }
}

/// SHA-512, which wipes its state when dropped.
#[derive(Clone)]
pub struct Hash(Sha512);

impl Hash {
    pub fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    pub fn finish(self) -> Zeroizing<[u8; 64]> {
        let mut digest = Zeroizing::new([0; 64]);
        self.0.finalize_into((&mut *digest).into());
        digest
    }

    pub fn into_scalar(self) -> Scalar {
        Scalar::from_bytes_mod_order_wide(&self.finish())
    }
}

/// Plain Ed25519's k = H(R, A, M), reduced.
pub fn challenge(r: &[u8; 32], key: &[u8; 32], message: &[u8]) -> Scalar {
    Domain::PLAIN.hash(&[r, key, message]).into_scalar()
}
