//! The public type for points of the Montgomery curve.

use saltflat_base::internal::{bytes_equal, try_from_slice};
use saltflat_field25519::internal::Packed;
use subtle::{Choice, ConstantTimeEq};
use zeroize::{DefaultIsZeroes, Zeroizing};

use super::EdwardsPoint;
use crate::{
    error::Error,
    montgomery::{clamp, edwards_y, ladder},
    scalar::Scalar,
};

/// The u-coordinate of a point on v² = u³ + 486662·u² + u or on its twist, as X25519 uses it.
///
/// ```
/// # mod saltflat { pub use saltflat_edwards as edwards; }
/// use saltflat::edwards::{EdwardsPoint, MontgomeryPoint, Scalar};
///
/// let scalar = Scalar::from(25519);
/// let by_ladder = MontgomeryPoint::BASEPOINT * scalar;
/// assert_eq!(by_ladder, EdwardsPoint::mul_base(&scalar).to_montgomery());
/// ```
///
/// Zero stands both for the point at infinity and for the point of order 2. A point may be a
/// shared secret, so `Debug` shows nothing.
#[derive(Clone, Copy, Default)]
pub struct MontgomeryPoint([u8; 32]);

impl MontgomeryPoint {
    /// u = 9.
    pub const BASEPOINT: Self = {
        let mut bytes = [0; 32];
        bytes[0] = 9;
        Self(bytes)
    };

    /// Reads any 32 bytes as RFC 7748 does: the top bit is ignored and the rest reduced.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(Packed::from_bytes(bytes).to_bytes())
    }

    /// The canonical encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0
    }

    /// The u-coordinate of RFC 9380's `curve25519_XMD:SHA-512_ELL2_RO_`. See
    /// [`EdwardsPoint::hash_to_curve`].
    ///
    /// # Errors
    ///
    /// [`Error::EmptyTag`].
    #[cfg_attr(on_demand, inline)]
    pub fn hash_to_curve(message: &[u8], tag: &[u8]) -> Result<Self, Error> {
        // The map between the curves respects sums, so the two suites give corresponding points.
        Ok(EdwardsPoint::hash_to_curve(message, tag)?.to_montgomery())
    }

    /// The u-coordinate of `curve25519_XMD:SHA-512_ELL2_NU_`. See [`EdwardsPoint::encode_to_curve`].
    ///
    /// # Errors
    ///
    /// [`Error::EmptyTag`].
    #[cfg_attr(on_demand, inline)]
    pub fn encode_to_curve(message: &[u8], tag: &[u8]) -> Result<Self, Error> {
        Ok(EdwardsPoint::encode_to_curve(message, tag)?.to_montgomery())
    }

    /// Multiplies by 32 secret bytes, clamped as in X25519 and not reduced modulo ℓ.
    #[must_use]
    pub fn mul_clamped(&self, scalar: &[u8; 32]) -> Self {
        Self(ladder(&clamp(scalar), &self.0))
    }

    /// The Edwards point with y = (u − 1)/(u + 1), and x odd or even as asked. For public points.
    ///
    /// # Errors
    ///
    /// [`Error::NotOnCurve`] for a point of the twist, and [`Error::NotCanonical`] for an odd x
    /// when x is zero.
    pub fn to_edwards(&self, odd_x: bool) -> Result<EdwardsPoint, Error> {
        let (mut bytes, 1) = edwards_y(&self.0) else { return Err(Error::NotOnCurve) };
        bytes[31] |= u8::from(odd_x) << 7;
        EdwardsPoint::from_bytes(&bytes)
    }
}

operator!(Mul::mul, MulAssign::mul_assign, |point: MontgomeryPoint, scalar: Scalar| {
    MontgomeryPoint(ladder(&Zeroizing::new(scalar.to_bytes()), &point.0))
});

scalar_times!(MontgomeryPoint);
try_from_slice!(MontgomeryPoint);

impl ConstantTimeEq for MontgomeryPoint {
    fn ct_eq(&self, other: &Self) -> Choice {
        bytes_equal(&self.0, &other.0)
    }
}

constant_time_equality!(MontgomeryPoint);

impl DefaultIsZeroes for MontgomeryPoint {}

impl core::fmt::Debug for MontgomeryPoint {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("MontgomeryPoint").finish_non_exhaustive()
    }
}
