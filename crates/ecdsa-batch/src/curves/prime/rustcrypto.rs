//! RustCrypto's fields, behind this crate's traits.

/// Defines `Fe` around the field of a RustCrypto curve.
///
/// k256 lets limbs grow in a sum, and leaves carrying to its caller. `$tidy` does that after each
/// addition, subtraction and negation. It need not reduce fully, so `$is_zero` must recognise every
/// form of zero that it can leave.
macro_rules! wrap_field {
    ($krate:ident :: $curve:ident, $uint:ty, tidy: $tidy:expr, is_zero: $is_zero:expr) => {
        use $krate::elliptic_curve::{ff, hazmat::FieldArithmetic};

        type Inner = <$krate::$curve as FieldArithmetic>::FieldElement;

        #[derive(Clone, Copy)]
        pub struct Fe(Inner);

        impl PartialEq for Fe {
            fn eq(&self, other: &Self) -> bool {
                (*self - *other).is_zero()
            }
        }

        impl core::ops::Add for Fe {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self($tidy(&(self.0 + other.0)))
            }
        }

        impl core::ops::Sub for Fe {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self($tidy(&(self.0 - other.0)))
            }
        }

        impl core::ops::Neg for Fe {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self($tidy(&-self.0))
            }
        }

        impl core::ops::Mul for Fe {
            type Output = Self;
            #[inline(never)]
            fn mul(self, other: Self) -> Self {
                Self(self.0 * other.0)
            }
        }

        impl Field for Fe {
            const ZERO: Self = Self(<Inner as ff::Field>::ZERO);
            const ONE: Self = Self(<Inner as ff::Field>::ONE);

            fn from_uint(integer: &Uint) -> Option<Self> {
                let mut repr = $krate::FieldBytes::default();
                let bytes = integer.to_be_bytes();
                let (excess, bytes) = bytes.split_at(Uint::BYTES - repr.len());
                repr.copy_from_slice(bytes);
                let element = Option::from(<Inner as ff::PrimeField>::from_repr(repr));
                element.filter(|_| excess.iter().all(|&byte| byte == 0)).map(Self)
            }

            fn to_uint(self) -> Uint {
                crate::math::uint_from_bytes(&ff::PrimeField::to_repr(&self.0))
            }

            #[inline(never)]
            fn square(self) -> Self {
                Self(self.0.square())
            }

            fn invert(self) -> Option<Self> {
                Option::from(self.0.invert_vartime()).map(Self)
            }

            #[inline]
            fn is_zero(self) -> bool {
                $is_zero(&self.0).into()
            }
        }

        impl PrimeField for Fe {
            fn sqrt(self) -> Option<Self> {
                Option::from(ff::Field::sqrt(&self.0)).map(Self)
            }

            fn is_square(self) -> bool {
                let modulus: $uint = (-Self::ONE).to_uint().wrapping_add(&Uint::ONE).resize();
                let modulus = modulus.to_odd().expect("an odd prime");
                let value: $uint = self.to_uint().resize();
                value.jacobi_symbol_vartime(&modulus).is_one().into()
            }
        }
    };
}

pub(super) use wrap_field;
