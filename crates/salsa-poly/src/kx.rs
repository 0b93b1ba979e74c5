//! libsodium's `crypto_kx`: from two X25519 key pairs, a key for each direction of a session.
//!
//! ```
//! # mod saltflat { pub use saltflat_salsa_poly as nacl; }
//! use saltflat::nacl::kx;
//!
//! # let (client, client_public) = kx::key_pair_from_seed(&[1; 32]);
//! # let (server, server_public) = kx::key_pair_from_seed(&[2; 32]);
//! let at_client = kx::client_session_keys(&server_public, &client)?;
//! let at_server = kx::server_session_keys(&client_public, &server)?;
//! assert_eq!(at_client.transmit(), at_server.receive());
//! # Ok::<(), saltflat_salsa_poly::Error>(())
//! ```
//!
//! The same two key pairs always give the same keys, so a nonce that only counts would repeat in
//! the next session. Use a [`secretstream`](crate::secretstream), random nonces or new key pairs.

use core::fmt;

use blake2::{Blake2b256, Blake2b512, Digest};
use saltflat_base::internal::{DERIVATION_STACK, scrubbed, secret_clone};
use saltflat_x25519::{PublicKey, StaticSecret};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::error::Error;

/// One side's two keys. It wipes itself when dropped.
pub struct SessionKeys {
    /// For receiving, and for transmitting.
    keys: Zeroizing<[[u8; 32]; 2]>,
}

secret_clone!(SessionKeys { keys });

impl SessionKeys {
    /// The key that opens what the other side sends.
    #[doc(alias = "rx")]
    pub fn receive(&self) -> &[u8; 32] {
        &self.keys[0]
    }

    /// The key for what this side sends.
    #[doc(alias = "tx")]
    pub fn transmit(&self) -> &[u8; 32] {
        &self.keys[1]
    }
}

impl ZeroizeOnDrop for SessionKeys {}

impl fmt::Debug for SessionKeys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SessionKeys").finish_non_exhaustive()
    }
}

/// The client's keys.
///
/// # Errors
///
/// [`Error::LowOrder`].
#[doc(alias = "crypto_kx_client_session_keys")]
pub fn client_session_keys(
    server_public: &PublicKey,
    client_secret: &StaticSecret,
) -> Result<SessionKeys, Error> {
    session_keys(server_public, client_secret, false)
}

/// The server's keys.
///
/// # Errors
///
/// [`Error::LowOrder`].
#[doc(alias = "crypto_kx_server_session_keys")]
pub fn server_session_keys(
    client_public: &PublicKey,
    server_secret: &StaticSecret,
) -> Result<SessionKeys, Error> {
    session_keys(client_public, server_secret, true)
}

/// BLAKE2b-512 of the shared secret, the client's key and the server's. The client receives under
/// the first half.
fn session_keys(
    theirs: &PublicKey,
    secret: &StaticSecret,
    as_server: bool,
) -> Result<SessionKeys, Error> {
    scrubbed::<DERIVATION_STACK, _>(|| {
        let (shared, ours) = (secret.diffie_hellman(theirs), &secret.public_key());
        let shared = shared.as_ref().map_err(|_| Error::LowOrder)?;
        let (client, server) = if as_server { (theirs, ours) } else { (ours, theirs) };
        let (mut hash, mut digest) = (Blake2b512::new(), Zeroizing::new([0; 64]));
        [shared.as_bytes(), client.as_bytes(), server.as_bytes()]
            .into_iter()
            .for_each(|part| hash.update(part));
        hash.finalize_into((&mut *digest).into());
        let half = |second: bool| digest.as_chunks().0[usize::from(second)];
        Ok(SessionKeys { keys: Zeroizing::new([half(as_server), half(!as_server)]) })
    })
}

/// The key pair that `crypto_kx` derives from a seed: the secret is the seed's BLAKE2b-256. Boxes
/// [derive another](crate::key_pair_from_seed). For a random pair, take `StaticSecret::random()`.
#[doc(alias = "crypto_kx_seed_keypair")]
pub fn key_pair_from_seed(seed: &[u8; 32]) -> (StaticSecret, PublicKey) {
    scrubbed::<DERIVATION_STACK, _>(|| {
        let mut digest = Zeroizing::new([0; 32]);
        Blake2b256::new_with_prefix(seed).finalize_into((&mut *digest).into());
        let secret = StaticSecret::from_bytes(&digest);
        let public = secret.public_key();
        (secret, public)
    })
}
