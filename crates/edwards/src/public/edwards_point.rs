//! The public type for points of the Edwards curve.

use core::{fmt, ops::Neg};

use saltflat_base::internal::sized;
use saltflat_field25519::internal::Packed;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::{DefaultIsZeroes, Zeroizing};

use super::MontgomeryPoint;
use crate::{
    group::{
        encoding::{Error, decode},
        point::Point,
    },
    montgomery::{clamp, montgomery_u},
    mul::{comb, multiscalar::straus, variable_base},
    scalar::Scalar,
};

/// A point of the Ed25519 curve, −x² + y² = 1 − (121665/121666)·x²·y², of any order.
///
/// ```
/// # mod saltflat { pub use saltflat_edwards as edwards; }
/// use saltflat::edwards::{EdwardsPoint, Scalar};
///
/// let point = EdwardsPoint::mul_base(&Scalar::from(3));
/// assert_eq!(point - EdwardsPoint::BASEPOINT, EdwardsPoint::BASEPOINT.double());
/// assert_eq!(EdwardsPoint::from_bytes(&point.to_bytes()), Ok(point));
/// ```
///
/// A point may be a shared secret, so `Debug` shows nothing. The type is `Copy`, so it cannot wipe
/// itself: keep a secret one in a [`Zeroizing`].
#[derive(Clone, Copy)]
pub struct EdwardsPoint(pub(crate) Point);

impl EdwardsPoint {
    /// The neutral element.
    pub const IDENTITY: Self = Self(Point::IDENTITY);
    /// B, the generator of the subgroup of order ℓ.
    #[doc(alias = "ED25519_BASEPOINT_POINT", alias = "generator")]
    pub const BASEPOINT: Self = Self(Point::BASE);

    /// Decodes the canonical encoding of a public point of any order (RFC 8032, section 5.1.3).
    ///
    /// # Errors
    ///
    /// The bytes encode no point, or are not that point's canonical encoding.
    #[doc(alias = "decompress")]
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        match decode(bytes) {
            None => Err(Error::NotOnCurve),
            Some(decoded) if !decoded.canonical => Err(Error::NotCanonical),
            Some(decoded) => Ok(Self(decoded.point.extended())),
        }
    }

    /// The canonical encoding.
    #[doc(alias = "compress")]
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.encode()
    }

    /// The same point on the Montgomery curve, which forgets the sign of x.
    pub fn to_montgomery(&self) -> MontgomeryPoint {
        MontgomeryPoint::from_bytes(&montgomery_u(&self.0))
    }

    /// `scalar`·B, several times faster than `BASEPOINT * scalar` with the `tables` feature.
    pub fn mul_base(scalar: &Scalar) -> Self {
        Self(comb::mul_base(scalar))
    }

    /// B times 32 secret bytes, clamped as in X25519 and Ed25519.
    pub fn mul_base_clamped(scalar: &[u8; 32]) -> Self {
        Self::mul_base(&Zeroizing::new(Scalar::from_bytes_mod_order(&clamp(scalar))))
    }

    /// `a`·`point` + `b`·B, for public values only.
    #[doc(alias = "vartime_double_scalar_mul_basepoint")]
    pub fn double_base_mul_vartime(a: &Scalar, point: &Self, b: &Scalar) -> Self {
        Self(straus::short_sum_vartime::<1>(b, |_| (&a.0, point.0, false)))
    }

    /// The sum of the products, for public values only. Needs the `alloc` feature.
    ///
    /// ```
    /// # mod saltflat { pub use saltflat_edwards as edwards; }
    /// use saltflat::edwards::{EdwardsPoint, Method, Scalar};
    ///
    /// let terms = (1..=4).map(|n| (Scalar::from(n), EdwardsPoint::BASEPOINT));
    /// let sum = EdwardsPoint::multiscalar_mul_vartime(Method::Auto, terms);
    /// assert_eq!(sum, EdwardsPoint::mul_base(&Scalar::from(10)));
    /// ```
    #[cfg(feature = "alloc")]
    #[doc(alias = "vartime_multiscalar_mul")]
    pub fn multiscalar_mul_vartime(
        method: crate::Method,
        terms: impl IntoIterator<Item = (Scalar, Self)>,
    ) -> Self {
        use crate::mul::multiscalar::{Term, sum_vartime};

        let terms = terms.into_iter().map(|(scalar, point)| Term::new(scalar, point.0));
        Self(sum_vartime(method, &Scalar::ZERO, &mut terms.collect::<alloc::vec::Vec<_>>()))
    }

    /// Twice the point.
    #[must_use]
    pub fn double(&self) -> Self {
        Self(self.0.double_times(1))
    }

    /// Eight times the point, which lies in the subgroup of order ℓ.
    #[must_use]
    pub fn mul_by_cofactor(&self) -> Self {
        Self(self.0.double_times(3))
    }

    /// Whether this is the neutral element.
    pub fn is_identity(&self) -> bool {
        self.0.is_identity()
    }

    /// Whether the point's order divides 8.
    pub fn is_small_order(&self) -> bool {
        self.0.is_small_order()
    }

    /// Whether the point lies in the subgroup of order ℓ. This costs a multiplication.
    pub fn is_torsion_free(&self) -> bool {
        variable_base::is_torsion_free(&self.0)
    }
}

operator!(Add::add, AddAssign::add_assign, |a: EdwardsPoint, b: EdwardsPoint| EdwardsPoint(
    Point::add(&a.0, &b.0)
));
operator!(Sub::sub, SubAssign::sub_assign, |a: EdwardsPoint, b: EdwardsPoint| EdwardsPoint(
    Point::sub(&a.0, &b.0)
));
operator!(Mul::mul, MulAssign::mul_assign, |point: EdwardsPoint, scalar: Scalar| EdwardsPoint(
    variable_base::mul(&point.0, &scalar.0)
));

impl Neg for &EdwardsPoint {
    type Output = EdwardsPoint;

    fn neg(self) -> EdwardsPoint {
        EdwardsPoint(self.0.neg())
    }
}

impl Neg for EdwardsPoint {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl Default for EdwardsPoint {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl DefaultIsZeroes for EdwardsPoint {}

impl TryFrom<&[u8]> for EdwardsPoint {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(sized(bytes).map_err(Error::Length)?)
    }
}

impl ConstantTimeEq for EdwardsPoint {
    fn ct_eq(&self, other: &Self) -> Choice {
        Choice::from(u8::from((self - other).is_identity()))
    }
}

constant_time_equality!(EdwardsPoint);

impl ConditionallySelectable for EdwardsPoint {
    fn conditional_select(Self(a): &Self, Self(b): &Self, choice: Choice) -> Self {
        let select = |a, b| Packed::select(choice.unwrap_u8().into(), b, a);
        Self(Point {
            x: select(&a.x, &b.x),
            y: select(&a.y, &b.y),
            z: select(&a.z, &b.z),
            t: select(&a.t, &b.t),
        })
    }
}

impl fmt::Debug for EdwardsPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EdwardsPoint").finish_non_exhaustive()
    }
}
