//! The traits of `group` 0.14, for points.

use group_0_14::{Group, GroupEncoding, cofactor::CofactorGroup, prime::PrimeGroup};
use saltflat_base::internal::rand_core::TryRng;
use subtle::{Choice, ConstantTimeEq, CtOption};
use zeroize::Zeroizing;

use crate::{
    public::{EdwardsPoint, RistrettoPoint},
    scalar::Scalar,
};

/// `$draw` turns `$length` random bytes into a uniform point, or into none.
macro_rules! group {
    ($Type:ident, $length:literal, $draw:expr, $(#[$doc:meta])* $decode:path) => {
        impl Group for $Type {
            type Scalar = Scalar;

            fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
                let mut bytes = Zeroizing::new([0; $length]);
                loop {
                    rng.try_fill_bytes(&mut *bytes)?;
                    if let Some(point) = $draw(&*bytes).filter(|point| !Self::is_identity(point)) {
                        return Ok(point);
                    }
                }
            }

            fn identity() -> Self {
                Self::IDENTITY
            }

            fn generator() -> Self {
                Self::BASEPOINT
            }

            fn is_identity(&self) -> Choice {
                self.ct_eq(&Self::IDENTITY)
            }

            fn double(&self) -> Self {
                Self::double(self)
            }

            fn mul_by_generator(scalar: &Scalar) -> Self {
                Self::mul_base(scalar)
            }
        }

        $(#[$doc])*
        impl GroupEncoding for $Type {
            type Repr = [u8; 32];

            fn from_bytes(bytes: &[u8; 32]) -> CtOption<Self> {
                $decode(bytes)
            }

            fn from_bytes_unchecked(bytes: &[u8; 32]) -> CtOption<Self> {
                $decode(bytes)
            }

            fn to_bytes(&self) -> [u8; 32] {
                Self::to_bytes(self)
            }
        }
    };
}

group! {
    EdwardsPoint, 32, |bytes| EdwardsPoint::from_bytes(bytes).ok(),
    /// As [`EdwardsPoint::from_bytes`], this takes only canonical encodings, and is for public points.
    /// `Group::random` decodes too, so its point must not be a secret.
    decode_edwards
}
group!(
    RistrettoPoint,
    64,
    |bytes| Some(RistrettoPoint::from_uniform_bytes(bytes)),
    RistrettoPoint::from_secret_bytes
);

fn decode_edwards(bytes: &[u8; 32]) -> CtOption<EdwardsPoint> {
    let point = EdwardsPoint::from_bytes(bytes);
    CtOption::new(point.unwrap_or_default(), u8::from(point.is_ok()).into())
}

impl PrimeGroup for RistrettoPoint {}

/// The cofactor is 1.
impl CofactorGroup for RistrettoPoint {
    type Subgroup = Self;

    fn clear_cofactor(&self) -> Self {
        *self
    }

    fn into_subgroup(self) -> CtOption<Self> {
        CtOption::new(self, 1.into())
    }

    fn is_torsion_free(&self) -> Choice {
        1.into()
    }
}
