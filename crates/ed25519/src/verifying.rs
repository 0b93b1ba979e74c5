//! Public keys, and verifying one signature.

use core::{cmp::Ordering, fmt, hash};

use saltflat_base::internal::{Hex, sized};
use saltflat_edwards::{
    Scalar,
    internal::{Decoded, Equation, Point, decode, is_torsion_free, montgomery_u},
};

use crate::{
    Error, Rules, Signature, StreamVerifier, hash::Domain, rules::Policy, signature::split,
};

/// A public key, already decoded.
///
/// ```
/// # use saltflat_ed25519::{Rules, SigningKey, VerifyingKey};
/// # let key = SigningKey::from_bytes(&[7; 32]);
/// # let (bytes, signature) = (key.verifying_key().to_bytes(), key.sign(b"message"));
/// let public = VerifyingKey::from_bytes(&bytes)?;
/// public.verify(b"message", &signature)?;
/// public.verify_with(Rules::Libsodium, b"message", &signature)?;
/// # Ok::<(), saltflat_ed25519::Error>(())
/// ```
///
/// It keeps, hashes and compares the bytes that it was given, canonical or not. Each `verify`
/// method uses [`Rules::Standard`], and has a `_with` form that takes the rules. They fail with
/// [`Error::InvalidSignature`], or say why the rules refuse the key itself.
#[derive(Clone, Copy)]
#[doc(alias = "PublicKey")]
pub struct VerifyingKey {
    bytes: [u8; 32],
    decoded: Decoded,
}

/// The point of a key.
pub fn decoded(key: &VerifyingKey) -> &Decoded {
    &key.decoded
}

impl VerifyingKey {
    /// Decodes a key. Whether the rules allow it is decided when it verifies.
    ///
    /// # Errors
    ///
    /// [`Error::KeyNotOnCurve`].
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        Ok(Self { bytes: *bytes, decoded: decode(bytes).ok_or(Error::KeyNotOnCurve)? })
    }

    pub(crate) fn from_prime_order(point: &Point) -> Self {
        let point = point.affine();
        Self {
            bytes: point.encode(),
            decoded: Decoded { point, canonical: true, small_order: false },
        }
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.bytes
    }

    /// A copy of the bytes.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.bytes
    }

    /// The X25519 public key of the same secret, as libsodium gives it.
    ///
    /// # Errors
    ///
    /// [`Error::KeySmallOrder`] or [`Error::KeyMixedOrder`]: no secret has such a key.
    #[doc(alias = "crypto_sign_ed25519_pk_to_curve25519", alias = "to_montgomery")]
    pub fn to_x25519(&self) -> Result<[u8; 32], Error> {
        let point = self.decoded.point.extended();
        if self.decoded.small_order {
            Err(Error::KeySmallOrder)
        } else if is_torsion_free(&point) {
            Ok(montgomery_u(&point))
        } else {
            Err(Error::KeyMixedOrder)
        }
    }

    /// Verifies a signature.
    #[doc(alias = "crypto_sign_verify_detached")]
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
        self.verify_in(Domain::PLAIN, rules, message, signature)
    }

    /// Verifies an Ed25519ctx signature, whose context has 1 to 255 bytes.
    pub fn verify_ctx(
        &self,
        message: &[u8],
        context: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        self.verify_ctx_with(Rules::Standard, message, context, signature)
    }

    /// [`verify_ctx`](Self::verify_ctx) under the given rules.
    pub fn verify_ctx_with(
        &self,
        rules: Rules,
        message: &[u8],
        context: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        self.verify_in(Domain::context(context)?, rules, message, signature)
    }

    /// Verifies an Ed25519ph signature, given the message's SHA-512 and a context of up to 255 bytes.
    pub fn verify_prehashed(
        &self,
        prehash: &[u8; 64],
        context: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        self.verify_prehashed_with(Rules::Standard, prehash, context, signature)
    }

    /// [`verify_prehashed`](Self::verify_prehashed) under the given rules.
    pub fn verify_prehashed_with(
        &self,
        rules: Rules,
        prehash: &[u8; 64],
        context: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        self.verify_in(Domain::prehashed(context)?, rules, prehash, signature)
    }

    /// Verifies NaCl's signed message, a signature and then the message, and returns the message.
    #[doc(alias = "crypto_sign_open")]
    pub fn verify_combined<'a>(&self, signed: &'a [u8]) -> Result<&'a [u8], Error> {
        self.verify_combined_with(Rules::Standard, signed)
    }

    /// [`verify_combined`](Self::verify_combined) under the given rules.
    pub fn verify_combined_with<'a>(
        &self,
        rules: Rules,
        signed: &'a [u8],
    ) -> Result<&'a [u8], Error> {
        let (signature, message) = signed.split_first_chunk().ok_or(Error::InvalidSignature)?;
        self.verify_with(rules, message, &Signature::from_bytes(signature)).map(|()| message)
    }

    /// Starts to verify a plain Ed25519 signature on a message that arrives in chunks.
    pub fn verify_stream(&self, signature: &Signature) -> StreamVerifier {
        self.verify_stream_with(Rules::Standard, signature)
    }

    /// [`verify_stream`](Self::verify_stream) under the given rules.
    pub fn verify_stream_with(&self, rules: Rules, signature: &Signature) -> StreamVerifier {
        StreamVerifier::new(self, rules, signature)
    }

    fn verify_in(
        &self,
        domain: Domain<'_>,
        rules: Rules,
        message: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        let k = domain.scalar(&[signature.r_bytes(), &self.bytes, message]);
        self.check(rules, &k, signature)
    }

    /// The verdict, given the challenge.
    pub(crate) fn check(
        &self,
        rules: Rules,
        k: &Scalar,
        signature: &Signature,
    ) -> Result<(), Error> {
        let policy = Policy::of(rules);
        policy.admit_key(&self.decoded)?;
        let (r, s) = split(signature.as_bytes());
        let s = s.as_ref().ok_or(Error::InvalidSignature)?;
        let r = decode(r);
        let r = r.as_ref().filter(|r| policy.admits_r(r)).ok_or(Error::InvalidSignature)?;
        let equation = Equation { s, r: &r.point, k, a: &self.decoded.point };
        equation.holds_vartime(policy.cofactor).then_some(()).ok_or(Error::InvalidSignature)
    }
}

impl TryFrom<&[u8]> for VerifyingKey {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(sized(bytes)?)
    }
}

impl AsRef<[u8]> for VerifyingKey {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl PartialEq for VerifyingKey {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for VerifyingKey {}

impl PartialOrd for VerifyingKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for VerifyingKey {
    fn cmp(&self, other: &Self) -> Ordering {
        self.bytes.cmp(&other.bytes)
    }
}

impl hash::Hash for VerifyingKey {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl fmt::Debug for VerifyingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VerifyingKey").field(&Hex(&self.bytes)).finish()
    }
}
