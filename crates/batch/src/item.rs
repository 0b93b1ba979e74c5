//! One signature in a batch.

use saltflat_ed25519::VerifyingKey;

/// A public key, a message and a signature, all borrowed. Nothing is decoded until it is verified.
///
/// ```
/// # use saltflat_batch::Item;
/// # let key = saltflat_ed25519::SigningKey::from_bytes(&[7; 32]);
/// # let (public, signature) = (key.verifying_key(), key.sign(b"message"));
/// let from_bytes = Item::new(public.as_bytes(), b"message", signature.as_bytes());
/// let already_decoded = Item::with_key(&public, b"message", signature.as_bytes());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub(crate) public_key: &'a [u8; 32],
    pub(crate) decoded_key: Option<&'a VerifyingKey>,
    pub(crate) message: &'a [u8],
    pub(crate) signature: &'a [u8; 64],
}

impl<'a> Item<'a> {
    /// An item whose key is still bytes. A key that repeats in a batch is decoded once.
    pub const fn new(public_key: &'a [u8; 32], message: &'a [u8], signature: &'a [u8; 64]) -> Self {
        Self { public_key, decoded_key: None, message, signature }
    }

    /// An item whose key is already decoded, which saves a square root.
    pub fn with_key(key: &'a VerifyingKey, message: &'a [u8], signature: &'a [u8; 64]) -> Self {
        Self { decoded_key: Some(key), ..Self::new(key.as_bytes(), message, signature) }
    }
}
