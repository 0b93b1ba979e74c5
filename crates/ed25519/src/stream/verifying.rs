//! Verifying a message as it is read.

use crate::{Error, Rules, Signature, VerifyingKey, hash::Hash};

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

reader_traits!(StreamVerifier);
