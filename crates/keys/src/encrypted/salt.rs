//! The randomness that one encrypted file takes.

use saltflat_base::internal::secret_constructors;

/// The random bytes that [`Key::encode_encrypted`](crate::Key::encode_encrypted) uses up, so that no
/// two files share a derived key.
///
/// ```
/// # mod saltflat { pub use saltflat_keys as keys; }
/// let salt = saltflat::keys::Salt::random()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Salt {
    pub(crate) for_derivation: [u8; 16],
    /// PKCS#8's IV, or OpenSSH's check number.
    pub(crate) rest: [u8; 16],
}

secret_constructors!(Salt, |bytes: &[u8; 32]| {
    let halves = bytes.as_chunks().0;
    Salt { for_derivation: halves[0], rest: halves[1] }
});
