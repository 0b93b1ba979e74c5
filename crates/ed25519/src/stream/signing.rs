//! Signing a message in two readings.

use saltflat_base::internal::{reveal, scrubbed};
use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{
    Error, Signature,
    expanded::{Commitment, Expanded, STACK},
    hash::Hash,
};

/// The first of the two readings that signing needs, from
/// [`SigningKey::sign_stream`](crate::SigningKey::sign_stream).
///
/// ```
/// # use saltflat_ed25519::SigningKey;
/// # let key = SigningKey::from_bytes(&[7; 32]);
/// let chunks = [&b"a long "[..], b"file"];
/// let mut first = key.sign_stream();
/// chunks.iter().for_each(|chunk| first.update(chunk));
/// let mut second = first.second_pass();
/// chunks.iter().for_each(|chunk| second.update(chunk));
/// assert_eq!(second.finish()?, key.sign(b"a long file"));
/// # Ok::<(), saltflat_ed25519::Error>(())
/// ```
///
/// With the `std` feature both passes are also an `io::Write`, for `io::copy`.
#[must_use = "nothing is signed until the second pass finishes"]
pub struct FirstPass<'a> {
    key: &'a Expanded,
    nonce: Hash,
}

impl<'a> FirstPass<'a> {
    pub(crate) fn new(key: &'a Expanded) -> Self {
        Self { key, nonce: key.nonce_hash() }
    }

    /// Reads the next part of the message.
    pub fn update(&mut self, chunk: &[u8]) {
        self.nonce.update(chunk);
    }

    /// Ends this reading. Give the result the same message again, cut up in any way.
    pub fn second_pass(mut self) -> SecondPass<'a> {
        scrubbed::<STACK, _>(|| {
            let commitment = Commitment::new(self.nonce.finish_scalar());
            SecondPass {
                again: Self::new(self.key),
                challenge: self.key.challenge_hash(&commitment),
                commitment,
            }
        })
    }
}

/// The second reading of a message that is being signed. See [`FirstPass`].
///
/// ```
/// # use saltflat_ed25519::{Error, SigningKey};
/// # let key = SigningKey::from_bytes(&[7; 32]);
/// let mut first = key.sign_stream();
/// first.update(b"pay Bob 5");
/// let mut second = first.second_pass();
/// second.update(b"pay Bob 6");
/// assert_eq!(second.finish(), Err(Error::MessageChanged));
/// ```
#[must_use = "nothing is signed until `finish`"]
pub struct SecondPass<'a> {
    /// One nonce under two challenges would reveal the key, so the nonce is hashed again from the
    /// very bytes that make the challenge.
    again: FirstPass<'a>,
    challenge: Hash,
    commitment: Commitment,
}

impl SecondPass<'_> {
    /// Reads the next part of the message.
    pub fn update(&mut self, chunk: &[u8]) {
        self.again.update(chunk);
        self.challenge.update(chunk);
    }

    /// The signature: the same that `sign` gives for the whole message.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`] if the two readings differed.
    pub fn finish(mut self) -> Result<Signature, Error> {
        scrubbed::<STACK, _>(|| {
            if !reveal(
                Zeroizing::new(self.again.nonce.finish_scalar()).ct_eq(&self.commitment.nonce),
            ) {
                return Err(Error::MessageChanged);
            }
            Ok(self.again.key.respond(&self.commitment, &self.challenge.finish_scalar()))
        })
    }
}

impl ZeroizeOnDrop for FirstPass<'_> {}
impl ZeroizeOnDrop for SecondPass<'_> {}

reader_traits!(FirstPass<'_>, SecondPass<'_>);
