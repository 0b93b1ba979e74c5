//! NaCl's `crypto_box`: a secretbox under the hash of an X25519 exchange.

use core::fmt;

use saltflat_base::internal::{DERIVATION_STACK, scrubbed, secret_clone};
use saltflat_sha512::internal::Hash;
use saltflat_x25519::{PublicKey, SharedSecret, StaticSecret};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{error::Error, salsa20::hsalsa20_uncleared};

/// Authenticated encryption between two key pairs. It wipes itself when dropped.
///
/// ```
/// # mod saltflat { pub use saltflat_salsa_poly as nacl; }
/// use saltflat::nacl::{SalsaBox, key_pair_from_seed};
///
/// # let ((alice, alice_public), (bob, bob_public)) = (key_pair_from_seed(&[1; 32]), key_pair_from_seed(&[2; 32]));
/// # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
/// let boxed = SalsaBox::new(&bob_public, &alice)?.encrypt_nonce_prefixed(b"hello Bob")?;
/// assert_eq!(SalsaBox::new(&alice_public, &bob)?.decrypt_nonce_prefixed(&boxed)?, b"hello Bob");
/// # }
/// # Ok::<(), saltflat_salsa_poly::Error>(())
/// ```
///
/// The shared key is computed once, so keep the value for a conversation. Both directions use that
/// one key: the two sides must not use the same nonce, and a box can be reflected to its sender.
#[doc(alias = "crypto_box", alias = "Box")]
pub struct SalsaBox {
    pub(crate) key: Zeroizing<[u8; 32]>,
}

secret_clone!(SalsaBox { key });

impl SalsaBox {
    /// Computes the shared key.
    ///
    /// # Errors
    ///
    /// [`Error::LowOrder`].
    #[doc(alias = "crypto_box_beforenm")]
    pub fn new(their_public: &PublicKey, our_secret: &StaticSecret) -> Result<Self, Error> {
        scrubbed::<DERIVATION_STACK, _>(|| Self::new_uncleared(their_public, our_secret))
    }

    /// [`new`](Self::new), for a caller that clears the stack.
    pub(crate) fn new_uncleared(theirs: &PublicKey, ours: &StaticSecret) -> Result<Self, Error> {
        Self::from_exchange(ours.diffie_hellman(theirs))
    }

    /// The caller clears the stack.
    pub(crate) fn from_exchange(
        shared: Result<SharedSecret, saltflat_x25519::Error>,
    ) -> Result<Self, Error> {
        let shared = shared.as_ref().map_err(|_| Error::LowOrder)?;
        Ok(Self { key: hsalsa20_uncleared(shared.as_bytes(), &[0; 16]) })
    }

    box_methods!();
}

impl ZeroizeOnDrop for SalsaBox {}

impl fmt::Debug for SalsaBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SalsaBox").finish_non_exhaustive()
    }
}

/// The key pair that libsodium derives from a seed: the secret is half of the seed's SHA-512.
#[doc(alias = "crypto_box_seed_keypair")]
pub fn key_pair_from_seed(seed: &[u8; 32]) -> (StaticSecret, PublicKey) {
    scrubbed::<DERIVATION_STACK, _>(|| {
        let mut digest = Zeroizing::new([0; 64]);
        Hash::of(&[seed]).finish_into(&mut digest);
        let secret = StaticSecret::from_bytes(&digest.as_chunks().0[0]);
        let public = secret.public_key();
        (secret, public)
    })
}
