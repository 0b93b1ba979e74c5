//! Public keys with a table, for keys that verify often.

use core::fmt;

use saltflat_edwards::internal::{Cofactor, WideComb, decode};

use crate::{
    Error, Rules, Signature, VerifyingKey, hash::challenge, rules::Policy, signature::split,
    verifying::decoded,
};

/// A public key with a table that makes each verification about three times faster.
///
/// ```
/// # use saltflat_ed25519::{PreparedKey, SigningKey};
/// # let key = SigningKey::from_bytes(&[7; 32]);
/// # let (public, signature) = (key.verifying_key(), key.sign(b"message"));
/// let hot = Box::new(PreparedKey::new(&public));
/// hot.verify(b"message", &signature)?;
/// # Ok::<(), saltflat_ed25519::Error>(())
/// ```
///
/// The table is 48 KiB, inside the value, and repays its making within 20 verifications. The gain
/// needs the `tables` feature. Verdicts and errors are those of [`VerifyingKey`].
#[derive(Clone)]
pub struct PreparedKey {
    key: VerifyingKey,
    minus_key: WideComb,
}

impl PreparedKey {
    /// Computes the table.
    pub fn new(key: &VerifyingKey) -> Self {
        Self { key: *key, minus_key: WideComb::new(&decoded(key).point.extended().neg()) }
    }

    /// The key without its table.
    pub fn verifying_key(&self) -> VerifyingKey {
        self.key
    }

    /// Verifies a signature under [`Rules::Standard`].
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_with(Rules::Standard, message, signature)
    }

    /// [`verify`](Self::verify) under the given rules.
    pub fn verify_with(
        &self,
        rules: Rules,
        message: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        let policy = Policy::of(rules);
        policy.admit_key(decoded(&self.key))?;
        let (r, s) = split(signature.as_bytes());
        let s = s.ok_or(Error::InvalidSignature)?;
        let k = challenge(r, self.key.as_bytes(), message);
        let expected = self.minus_key.double_base_mul_vartime(&s, &k);

        // An honest R is the encoding of S·B − k·A, and comparing bytes spares its square root.
        // Any other R can pass only with the cofactor: the rules without it want R canonical.
        let valid = if expected.affine_vartime().encode() == *r {
            policy.admits_small_order_r() || !expected.is_small_order()
        } else {
            policy.cofactor == Cofactor::Cleared
                && decode(r).is_some_and(|r| {
                    policy.admits_r(&r) && expected.sub(&r.point.extended()).is_small_order()
                })
        };
        valid.then_some(()).ok_or(Error::InvalidSignature)
    }
}

impl fmt::Debug for PreparedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PreparedKey").field(&self.key).finish()
    }
}
