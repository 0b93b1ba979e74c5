//! One signature in a batch.

use super::curve::Curve;

/// What was signed: a message with its hash function, or the digest itself.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Message<'a> {
    /// A message to hash with SHA-256.
    Sha256(&'a [u8]),
    /// A message to hash with SHA-384.
    Sha384(&'a [u8]),
    /// A message to hash with SHA-512.
    Sha512(&'a [u8]),
    /// The output of any hash function, 20 bytes or more. Compute it yourself: whoever may choose
    /// the digest can make a signature that fits it, without the secret key.
    #[doc(alias = "prehash")]
    Digest(&'a [u8]),
}

/// The bytes of a signature, in either common form.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Signature<'a> {
    /// r then s, big-endian, in [`Curve::signature_len`] bytes, as in JOSE and WebCrypto.
    #[doc(alias = "p1363", alias = "compact")]
    Fixed(&'a [u8]),
    /// Strict ASN.1 DER, as in X.509, WebAuthn and OpenSSL.
    Der(&'a [u8]),
}

/// A public key, a message and a signature, all borrowed. Nothing is decoded until it is verified.
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub(crate) curve: Curve,
    pub(crate) public_key: &'a [u8],
    pub(crate) message: Message<'a>,
    pub(crate) signature: Signature<'a>,
    pub(crate) recovery_id: Option<u8>,
}

impl<'a> Item<'a> {
    /// The key is a SEC1 point, compressed or not. It may be bare, or inside the DER of a
    /// SubjectPublicKeyInfo (SPKI) that names `curve`, as certificates and key services give it.
    /// Items whose keys have the same bytes share the work of decoding them.
    pub const fn new(
        curve: Curve,
        public_key: &'a [u8],
        message: Message<'a>,
        signature: Signature<'a>,
    ) -> Self {
        Self { curve, public_key, message, signature, recovery_id: None }
    }

    /// Adds the recovery id, a hint that names the signature's point R. A wrong one makes
    /// verification slower, but never changes a verdict.
    ///
    /// The id is 2j + b, where x(R) = r + jn, and b is the bit that SEC1 point compression keeps:
    /// the parity of y on a prime curve, and of y/x on a Koblitz curve. Here n is the group's
    /// order. From Ethereum's `v`, subtract 27, or under EIP-155 twice the chain id plus 35.
    /// [`recovery_id`](crate::recovery_id) computes the id from a signature.
    #[must_use]
    pub const fn with_recovery_id(mut self, id: u8) -> Self {
        self.recovery_id = Some(id);
        self
    }
}
