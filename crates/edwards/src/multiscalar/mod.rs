//! Sums of many products of public scalars and points.

mod bos_coster;
#[cfg(any(test, feature = "alloc"))]
pub mod pippenger;
pub mod straus;

use crate::{comb::mul_base, point::Point, scalar::Scalar};

/// A way to compute a sum of many products. All give the same result.
///
/// ```
/// # use saltflat_edwards::Method;
/// assert_eq!(Method::default(), Method::Auto);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Whichever measures fastest for the number of terms.
    #[default]
    Auto,
    /// A small table for each point, and one chain of doublings for all. Best for few terms.
    Straus,
    /// Points sorted into buckets by their digits, across the SIMD lanes. Best for many terms.
    Pippenger,
    /// The Ed25519 paper's choice: subtract the two largest scalars, over and over. It needs no
    /// memory beyond its terms.
    BosCoster,
}

/// One product in a sum.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    weight: bos_coster::Weight,
    point: Point,
}

impl Term {
    /// Zeros, to fill memory that will be written before it is read.
    pub const BLANK: Self = Self::new(Scalar::ZERO, Point::BLANK);

    /// `scalar`·`point`.
    pub const fn new(scalar: Scalar, point: Point) -> Self {
        Self { weight: bos_coster::Weight { scalar: scalar.0, owner: 0 }, point }
    }

    /// Merges in another product with the same point.
    pub fn add_to_scalar(&mut self, scalar: &Scalar) {
        self.weight.scalar = (Scalar(self.weight.scalar) + scalar).0;
    }
}

/// `base`·B plus the terms, which are used up. Allocates nothing.
pub fn sum_in_place_vartime(base: &Scalar, terms: &mut [Term]) -> Point {
    let sum = bos_coster::sum_vartime(terms);
    debug_assert!(sum.is_some());
    // It cannot be missing, but firmware must link no panic. B passes no check for zero.
    sum.map_or(Point::BASE, |sum| sum.add(&mul_base(base)))
}

/// `base`·B plus the terms, which are used up.
#[cfg(any(test, feature = "alloc"))]
pub fn sum_vartime(method: Method, base: &Scalar, terms: &mut [Term]) -> Point {
    use saltflat_field25519::internal::with_quad;

    use crate::{chain::with_chain, lanes::lane_count};

    // The measured crossovers are in docs/performance.md.
    let few = terms.len() < with_quad!(|_quad| 112, if lane_count(4) > 1 { 48 } else { 128 });
    match method {
        Method::BosCoster => sum_in_place_vartime(base, terms),
        Method::Straus => with_chain!(|chain| {
            let mut strands = straus::Strand::blanks::<1>(chain).repeat(terms.len());
            for (strand, term) in strands.iter_mut().zip(terms) {
                strand.set_vartime(chain, &term.weight.scalar, &term.point, false);
            }
            straus::sum_vartime(chain, base, &mut strands)
        }),
        Method::Pippenger => pippenger::with_base(base, terms, |terms| {
            with_quad!(
                |quad| pippenger::sum_vartime::<pippenger::across::AcrossLanes<_>>(quad, terms),
                saltflat_field25519::with_lanes!(4, |backend| pippenger::sum_vartime::<
                    pippenger::in_lanes::InLanes<_>,
                >(backend, terms))
            )
        }),
        Method::Auto => {
            sum_vartime(if few { Method::Straus } else { Method::Pippenger }, base, terms)
        }
    }
}
