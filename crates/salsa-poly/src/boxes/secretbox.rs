//! NaCl's `crypto_secretbox`.

use saltflat_base::internal::{
    NO_STACK, scrubbed, secret_clone, secret_constructors, secret_from_slice,
};
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// Authenticated encryption under a shared key: XSalsa20-Poly1305. It wipes itself when dropped.
///
/// ```
/// # mod saltflat { pub use saltflat_salsa_poly as nacl; }
/// use saltflat::nacl::SecretBox;
///
/// # let (key, nonce) = ([7; 32], [0; 24]);
/// let secretbox = SecretBox::new(&key);
/// # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
/// let boxed = secretbox.encrypt_nonce_prefixed(b"attack at dawn")?;
/// assert_eq!(secretbox.decrypt_nonce_prefixed(&boxed)?, b"attack at dawn");
/// # }
///
/// // With no allocator, and a nonce that you never use again:
/// let mut buffer = *b"attack at dawn";
/// let tag = secretbox.encrypt_in_place_detached(&nonce, &mut buffer);
/// secretbox.decrypt_in_place_detached(&nonce, &mut buffer, &tag)?;
/// # Ok::<(), saltflat_salsa_poly::Error>(())
/// ```
#[doc(alias = "crypto_secretbox", alias = "XSalsa20Poly1305")]
pub struct SecretBox {
    pub(crate) key: Zeroizing<[u8; 32]>,
}

secret_constructors!(SecretBox, SecretBox::new);
secret_from_slice!(SecretBox, SecretBox::new);
secret_clone!(SecretBox { key });

impl SecretBox {
    /// The box with this key, which must be 32 uniformly random bytes and not a password.
    pub fn new(key: &[u8; 32]) -> Self {
        scrubbed::<NO_STACK, _>(|| Self { key: Zeroizing::new(*key) })
    }

    /// The key.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.key
    }

    box_methods!();
}

impl ZeroizeOnDrop for SecretBox {}
