//! Plain Ed25519 on messages that come in chunks.

use core::fmt;

use saltflat_field25519::internal::{reveal, scrubbed};
use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{
    Error, Rules, Signature, VerifyingKey,
    expanded::{Commitment, Expanded, STACK},
    hash::Hash,
};

/// A verification that is still reading its message, from [`VerifyingKey::verify_stream`].
///
/// ```
/// # use saltflat_ed25519::SigningKey;
/// # let key = SigningKey::from_bytes(&[7; 32]);
/// # let (public, signature) = (key.verifying_key(), key.sign(b"header, body"));
/// let mut verifier = public.verify_stream(&signature);
/// verifier.update(b"header, ");
/// verifier.update(b"body");
/// verifier.finish()?;
/// # Ok::<(), saltflat_ed25519::Error>(())
/// ```
///
/// Trust none of the message until `finish` succeeds. With the `std` feature this is also an
/// `io::Write`, for `io::copy`.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish`"]
pub struct StreamVerifier {
    key: VerifyingKey,
    rules: Rules,
    signature: Signature,
    challenge: Hash,
}

impl StreamVerifier {
    pub(crate) fn new(key: &VerifyingKey, rules: Rules, signature: &Signature) -> Self {
        let challenge = Hash::of(&[signature.r_bytes(), key.as_bytes()]);
        Self { key: *key, rules, signature: *signature, challenge }
    }

    /// Reads the next part of the message.
    pub fn update(&mut self, chunk: &[u8]) {
        self.challenge.update(chunk);
    }

    /// The verdict on all that was read, as from [`VerifyingKey::verify_with`].
    pub fn finish(mut self) -> Result<(), Error> {
        self.key.check(self.rules, &self.challenge.finish_scalar(), &self.signature)
    }
}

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

macro_rules! reader_traits {
    ($($Type:ident$(<$life:lifetime>)?),+) => {$(
        impl fmt::Debug for $Type$(<$life>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Type)).finish_non_exhaustive()
            }
        }

        #[cfg(feature = "std")]
        impl std::io::Write for $Type$(<$life>)? {
            fn write(&mut self, chunk: &[u8]) -> std::io::Result<usize> {
                self.update(chunk);
                Ok(chunk.len())
            }

            fn flush(&mut self) -> std::io::Result<()> {
                Ok(())
            }
        }
    )+};
}

reader_traits!(StreamVerifier, FirstPass<'_>, SecondPass<'_>);
