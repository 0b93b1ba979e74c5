//! Operator traits for the public types.

/// Implements a binary operator, and its assigning form, for every mix of values and references.
#[cfg_attr(feature = "dalek-internals", macro_export, doc(hidden))]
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

            #[inline]
            fn $method(self, other: $Other) -> $Left {
                <&$Left as core::ops::$Trait<&$Right>>::$method(&self, &other)
            }
        }
    };
    (@assign $Trait:ident::$method:ident, $Assign:ident::$assign:ident, $Left:ty, $Other:ty) => {
        impl core::ops::$Assign<$Other> for $Left {
            #[inline]
            fn $assign(&mut self, other: $Other) {
                *self = core::ops::$Trait::$method(&*self, other);
            }
        }
    };
}

/// Implements `==` through `ConstantTimeEq`.
#[cfg_attr(feature = "dalek-internals", macro_export, doc(hidden))]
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

/// Implements `scalar * point` through `point * scalar`, for every mix of values and references.
#[cfg_attr(feature = "dalek-internals", macro_export, doc(hidden))]
macro_rules! scalar_times {
    ($Point:ty) => {
        scalar_times!($Point: Scalar, $Point; Scalar, &$Point; &Scalar, $Point; &Scalar, &$Point);
    };
    ($Point:ty: $($Left:ty, $Right:ty);+) => {$(
        impl core::ops::Mul<$Right> for $Left {
            type Output = $Point;

            fn mul(self, point: $Right) -> $Point {
                point * self
            }
        }
    )+};
}

/// Implements `Sum` or `Product`, over values and over references.
#[cfg_attr(feature = "dalek-internals", macro_export, doc(hidden))]
macro_rules! total {
    ($Trait:ident::$method:ident, $Type:ty, $empty:expr, $operator:tt) => {
        impl<T: core::borrow::Borrow<$Type>> $Trait<T> for $Type {
            fn $method<I: Iterator<Item = T>>(terms: I) -> Self {
                terms.fold($empty, |total, term| total $operator term.borrow())
            }
        }
    };
}
