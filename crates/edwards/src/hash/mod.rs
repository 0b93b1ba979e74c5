//! From SHA-512 to a scalar, and to the uniform bytes that RFC 9380 maps to the curve.

pub mod expand;

use saltflat_base::internal::wipe;
use saltflat_sha512::internal::Hash;

use crate::scalar::Scalar;

/// The digest, reduced modulo ℓ. As after [`Hash::finish`], the hash is of no further use.
#[inline]
pub fn finish_scalar(hash: &mut Hash) -> Scalar {
    let mut digest = [0; 64];
    hash.finish_into(&mut digest);
    let scalar = Scalar::from_bytes_mod_order_wide(&digest);
    wipe(&mut digest);
    scalar
}
