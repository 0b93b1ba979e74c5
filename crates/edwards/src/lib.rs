//! Scalars and points of Curve25519, for people who build protocols.
//!
//! Everything runs in constant time unless its name ends in `_vartime` or its page says that it is
//! for public data. The curve has 8ℓ points, not ℓ: a protocol that needs a group of prime order
//! must check [`EdwardsPoint::is_torsion_free`] or clear the cofactor itself.
//!
//! ```
//! # use saltflat_edwards as edwards;
//! use edwards::{EdwardsPoint, Scalar};
//!
//! let (a, b) = (Scalar::from(6), Scalar::from(7));
//! assert_eq!(EdwardsPoint::mul_base(&a) * b, EdwardsPoint::mul_base(&(a * b)));
//! ```
#![no_std]
#![forbid(unsafe_code)]

#[cfg(any(test, feature = "alloc"))]
extern crate alloc;

/// Implements a binary operator, and its assigning form, for every mix of values and references.
macro_rules! operator {
    ($Trait:ident::$method:ident, $Assign:ident::$assign:ident,
     |$a:ident: $Left:ty, $b:ident: $Right:ty| $body:expr) => {
        impl core::ops::$Trait<&$Right> for &$Left {
            type Output = $Left;

            fn $method(self, $b: &$Right) -> $Left {
                let $a = self;
                $body
            }
        }
        operator!(@by_value $Trait::$method, $Left, $Right, $Left, $Right);
        operator!(@by_value $Trait::$method, $Left, $Right, $Left, &$Right);
        operator!(@by_value $Trait::$method, $Left, $Right, &$Left, $Right);
        operator!(@assign $Trait::$method, $Assign::$assign, $Left, $Right);
        operator!(@assign $Trait::$method, $Assign::$assign, $Left, &$Right);
    };
    (@by_value $Trait:ident::$method:ident, $Left:ty, $Right:ty, $This:ty, $Other:ty) => {
        impl core::ops::$Trait<$Other> for $This {
            type Output = $Left;

            fn $method(self, other: $Other) -> $Left {
                <&$Left as core::ops::$Trait<&$Right>>::$method(&self, &other)
            }
        }
    };
    (@assign $Trait:ident::$method:ident, $Assign:ident::$assign:ident, $Left:ty, $Other:ty) => {
        impl core::ops::$Assign<$Other> for $Left {
            fn $assign(&mut self, other: $Other) {
                *self = core::ops::$Trait::$method(&*self, other);
            }
        }
    };
}

/// Implements `==` through `ConstantTimeEq`.
macro_rules! constant_time_equality {
    ($Type:ty) => {
        impl PartialEq for $Type {
            fn eq(&self, other: &Self) -> bool {
                subtle::ConstantTimeEq::ct_eq(self, other).into()
            }
        }

        impl Eq for $Type {}
    };
}

#[allow(dead_code, reason = "only some targets have such lanes")]
mod across;
#[cfg(test)]
mod bounds;
mod chain;
mod comb;
mod digits;
mod edwards;
mod encoding;
mod equation;
mod euclid;
mod formulas;
mod ladder;
#[allow(dead_code, reason = "only some targets have such lanes")]
mod ladder_across;
mod lanes;
mod montgomery;
mod multiples;
mod multiscalar;
mod point;
mod scalar;
#[cfg(test)]
mod tests;
mod uint;
mod variable_base;
mod wide_comb;

/// The tables that the build script computes.
mod tables {
    use saltflat_field25519::internal::Packed;

    use crate::{comb::Comb, formulas::NielsEntry, wide_comb::WideComb};

    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

pub use edwards::EdwardsPoint;
pub use encoding::Error;
pub use montgomery::MontgomeryPoint;
pub use multiscalar::Method;
pub use scalar::Scalar;

/// What the sibling crates build on. It can change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::comb::{MANY, encode_base_multiples, mul_base};
    pub use crate::encoding::{Decoded, decode, decode_many, decode_pair};
    pub use crate::equation::{Cofactor, Equation, check_each_vartime};
    pub use crate::ladder::{clamp, ladder_many};
    pub use crate::montgomery::montgomery_u;
    #[cfg(feature = "alloc")]
    pub use crate::multiscalar::sum_vartime;
    pub use crate::multiscalar::{Term, sum_in_place_vartime};
    pub use crate::point::{Affine, Point};
    pub use crate::scalar::{canonical_scalar_vartime, scalar_from_u128};
    pub use crate::variable_base::is_torsion_free;
    pub use crate::wide_comb::WideComb;
}
