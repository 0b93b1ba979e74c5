//! The hashes of a signature, and the prefix that keeps the three variants apart.

use saltflat_edwards::Scalar;
pub use saltflat_edwards::internal::finish_scalar;
pub use saltflat_sha512::internal::Hash;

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

    /// The hash of the domain and `parts`, reduced modulo ℓ.
    ///
    /// Never inlined, so that the hash's state does not add to the frame of a caller that goes on to
    /// the curve arithmetic.
    #[inline(never)]
    pub fn scalar(self, parts: &[&[u8]]) -> Scalar {
        let mut hash = Hash::of(&[]);
        if let Some((flag, context)) = self.0 {
            hash.update(b"SigEd25519 no Ed25519 collisions");
            hash.update(&[flag, context.len() as u8]);
            hash.update(context);
        }
        parts.iter().for_each(|part| hash.update(part));
        finish_scalar(&mut hash)
    }
}

/// Plain Ed25519's k = H(R, A, M), reduced.
pub fn challenge(r: &[u8; 32], key: &[u8; 32], message: &[u8]) -> Scalar {
    Domain::PLAIN.scalar(&[r, key, message])
}
