//! What `EdwardsPoint` and `RistrettoPoint` have alike: the group law, and every product.

use crate::{
    error::Error,
    group::point::Point,
    mul::variable_base::{Product, TERMS, sum_of_few},
};
#[cfg(feature = "alloc")]
use crate::{mul::multiscalar, scalar::Scalar};

/// [`EdwardsPoint`](crate::EdwardsPoint) or [`RistrettoPoint`](crate::RistrettoPoint), for the
/// tables that serve both. No other type can implement it.
pub trait GroupPoint: Copy + Send + Sync + Wrapper {}

/// A type that is a point of the curve inside.
pub trait Wrapper {
    fn wrap(point: Point, _: Private) -> Self;
    fn point(&self, _: Private) -> &Point;
}

/// A bound brings its supertraits' methods into scope. Other crates cannot name this argument, and so
/// cannot turn any point of the curve into an element of ristretto255.
#[derive(Debug)]
pub struct Private;

/// The sum of the products, in constant time.
pub fn sum(products: impl Iterator<Item = Product>) -> Point {
    let (mut products, mut total) = (products.fuse(), Point::IDENTITY);
    while let Some(first) = products.next() {
        let (mut group, mut count) = ([first; TERMS], 1);
        while count < TERMS
            && let Some(product) = products.next()
        {
            (group[count], count) = (product, count + 1);
        }
        total = total.add(&sum_of_few(&group[..count]));
    }
    total
}

/// The sum of public products.
#[cfg(feature = "alloc")]
pub fn sum_vartime<P: Wrapper>(
    method: multiscalar::Method,
    terms: impl IntoIterator<Item = (Scalar, P)>,
) -> Point {
    multiscalar::sum_vartime(method, &Scalar::ZERO, &mut self::terms(terms))
}

/// Products in the form that the methods take.
#[cfg(feature = "alloc")]
pub fn terms<P: Wrapper>(
    products: impl IntoIterator<Item = (Scalar, P)>,
) -> alloc::vec::Vec<multiscalar::Term> {
    let term = |(scalar, point): (_, P)| multiscalar::Term::new(scalar, *point.point(Private));
    products.into_iter().map(term).collect()
}

pub fn same_length(scalars: usize, points: usize) -> Result<(), Error> {
    if scalars == points { Ok(()) } else { Err(Error::UnequalLengths { scalars, points }) }
}

/// The sum of each two neighbours.
pub fn in_pairs(
    mut points: impl ExactSizeIterator<Item = Point>,
) -> impl ExactSizeIterator<Item = Point> {
    let pairs = 0..points.len() / 2;
    let mut next = move || points.next().unwrap_or(Point::IDENTITY);
    pairs.map(move |_| next().add(&next()))
}

/// Shares `count` terms among the threads of rayon's current pool, and totals the parts' sums.
#[cfg(feature = "rayon")]
pub fn in_parallel(count: usize, sum: impl Fn(core::ops::Range<usize>) -> Point + Sync) -> Point {
    use rayon::prelude::*;

    /// Each part repeats the doublings, which cost about as much as four terms.
    const FEWEST: usize = 16;
    let part = count.div_ceil(rayon::current_num_threads()).max(FEWEST);
    let parts = (0..count).into_par_iter().step_by(part);
    parts
        .map(|start| sum(start..count.min(start + part)))
        .reduce(|| Point::IDENTITY, |a, b| a.add(&b))
}

/// Gives a wrapper of [`Point`] its arithmetic. The type supplies its encoding and `ConstantTimeEq`.
macro_rules! group_point {
    ($Type:ident) => {
        const _: () = {
            use core::{fmt, iter::Sum, ops::Neg};

            use saltflat_base::internal::sized;
            use subtle::{Choice, ConditionallySelectable};
            use $crate::{
                error::Error,
                group::{in_lanes::in_groups, point::Point},
                mul::{comb, multiscalar::straus, variable_base},
                public::shared::{self, GroupPoint, Private, Wrapper},
                scalar::Scalar,
            };

            impl $Type {
                /// The neutral element.
                pub const IDENTITY: Self = Self(Point::IDENTITY);
                /// B, the standard generator, of order ℓ.
                #[doc(alias = "ED25519_BASEPOINT_POINT", alias = "RISTRETTO_BASEPOINT_POINT")]
                #[doc(alias = "generator")]
                pub const BASEPOINT: Self = Self(Point::BASE);

                /// Twice the point.
                #[must_use]
                pub fn double(&self) -> Self {
                    Self(self.0.double_times(1))
                }

                /// `scalar`·B, several times faster than `BASEPOINT * scalar` with the `tables` feature.
                pub fn mul_base(scalar: &Scalar) -> Self {
                    Self(comb::mul_base(scalar))
                }

                /// `a`·`point` + `b`·B, for public values only.
                #[doc(alias = "vartime_double_scalar_mul_basepoint")]
                #[cfg_attr(on_demand, inline)]
                pub fn double_base_mul_vartime(a: &Scalar, point: &Self, b: &Scalar) -> Self {
                    Self(straus::double_base_mul_vartime(a, &point.0, b))
                }

                /// Each scalar times its own point, sooner than one by one.
                ///
                /// # Errors
                ///
                /// [`Error::UnequalLengths`].
                #[cfg_attr(on_demand, inline)]
                pub fn mul_many(
                    scalars: &[Scalar],
                    points: &[Self],
                ) -> Result<impl ExactSizeIterator<Item = Self>, Error> {
                    shared::same_length(scalars.len(), points.len())?;
                    let products = scalars.iter().zip(points).map(|(s, point)| (s.0, point.0));
                    Ok(in_groups(points.len(), products, Point::BLANK, variable_base::mul_many).map(Self))
                }

                /// One scalar times each point, sooner than one by one.
                #[cfg_attr(on_demand, inline)]
                pub fn scale_many(scalar: &Scalar, points: &[Self]) -> impl ExactSizeIterator<Item = Self> {
                    let products = points.iter().map(|point| (scalar.0, point.0));
                    in_groups(points.len(), products, Point::BLANK, variable_base::mul_many).map(Self)
                }

                /// The sum of the products, in a time that depends only on their number. It needs no
                /// allocator, and an empty sum is the identity.
                pub fn multiscalar_mul(terms: impl IntoIterator<Item = (Scalar, Self)>) -> Self {
                    Self(shared::sum(terms.into_iter().map(|(scalar, point)| (scalar.0, point.0))))
                }

                /// The sum of the products, for public values only. Needs the `alloc` feature.
                ///
                /// ```
                /// # mod saltflat { pub use saltflat_edwards as edwards; }
                #[doc = concat!("use saltflat::edwards::{Method, ", stringify!($Type), " as Point, Scalar};")]
                ///
                /// let terms = (1..=4).map(|n| (Scalar::from(n), Point::BASEPOINT));
                /// let sum = Point::multiscalar_mul_vartime(Method::Auto, terms);
                /// assert_eq!(sum, Point::mul_base(&Scalar::from(10)));
                /// ```
                #[cfg(feature = "alloc")]
                #[doc(alias = "vartime_multiscalar_mul")]
                pub fn multiscalar_mul_vartime(
                    method: $crate::mul::multiscalar::Method,
                    terms: impl IntoIterator<Item = (Scalar, Self)>,
                ) -> Self {
                    Self(shared::sum_vartime(method, terms))
                }

                /// [`multiscalar_mul`](Self::multiscalar_mul) on the threads of rayon's current pool.
                /// Needs the `rayon` feature.
                #[cfg(feature = "rayon")]
                #[cfg_attr(on_demand, inline)]
                pub fn parallel_multiscalar_mul(terms: &[(Scalar, Self)]) -> Self {
                    Self(shared::in_parallel(terms.len(), |part| {
                        Self::multiscalar_mul(terms[part].iter().copied()).0
                    }))
                }

                /// [`multiscalar_mul_vartime`](Self::multiscalar_mul_vartime) on the threads of rayon's
                /// current pool. Needs the `rayon` feature.
                #[cfg(feature = "rayon")]
                #[cfg_attr(on_demand, inline)]
                pub fn parallel_multiscalar_mul_vartime(
                    method: $crate::mul::multiscalar::Method,
                    terms: &[(Scalar, Self)],
                ) -> Self {
                    Self(shared::in_parallel(terms.len(), |part| {
                        shared::sum_vartime(method, terms[part].iter().copied())
                    }))
                }
            }

            impl GroupPoint for $Type {}

            impl Wrapper for $Type {
                fn wrap(point: Point, _: Private) -> Self {
                    Self(point)
                }

                fn point(&self, _: Private) -> &Point {
                    &self.0
                }
            }

            operator!(Add::add, AddAssign::add_assign, |a: $Type, b: $Type| $Type(a.0.add(&b.0)));
            operator!(Sub::sub, SubAssign::sub_assign, |a: $Type, b: $Type| $Type(a.0.sub(&b.0)));
            operator!(Mul::mul, MulAssign::mul_assign, |point: $Type, scalar: Scalar| {
                $Type(variable_base::mul(&point.0, &scalar.0))
            });
            scalar_times!($Type);
            total!(Sum::sum, $Type, $Type::IDENTITY, +);
            constant_time_equality!($Type);

            impl Neg for &$Type {
                type Output = $Type;

                #[inline]
                fn neg(self) -> $Type {
                    $Type(self.0.neg())
                }
            }

            impl Neg for $Type {
                type Output = Self;

                #[inline]
                fn neg(self) -> Self {
                    -&self
                }
            }

            impl Default for $Type {
                fn default() -> Self {
                    Self::IDENTITY
                }
            }

            impl zeroize::DefaultIsZeroes for $Type {}

            impl TryFrom<&[u8]> for $Type {
                type Error = Error;

                #[cfg_attr(on_demand, inline)]
                fn try_from(bytes: &[u8]) -> Result<Self, Error> {
                    Self::from_bytes(sized(bytes).map_err(Error::Length)?)
                }
            }

            impl ConditionallySelectable for $Type {
                fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
                    Self(Point::select(choice.unwrap_u8().into(), &b.0, &a.0))
                }
            }

            impl fmt::Debug for $Type {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.debug_struct(stringify!($Type)).finish_non_exhaustive()
                }
            }
        };
    };
}
