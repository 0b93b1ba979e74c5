//! Sums over generators that stay the same from one proof to the next.

use core::{fmt, marker::PhantomData};

use super::shared::{GroupPoint, Private, same_length, terms};
use crate::{error::Error, mul::multiscalar::fixed, scalar::Scalar};

/// Public points with tables, for sums by public scalars. Needs the `alloc` feature.
///
/// ```
/// # mod saltflat { pub use saltflat_edwards as edwards; }
/// use saltflat::edwards::{FixedPoints, RistrettoPoint, Scalar};
///
/// let [g, h, fresh] = [1, 2, 3].map(|seed| RistrettoPoint::from_uniform_bytes(&[seed; 64]));
/// let [a, b, c] = [4, 5, 6].map(Scalar::from);
/// let generators = FixedPoints::new(&[g, h]);
/// let sum = generators.multiscalar_mul_vartime(&[a, b], &[(c, fresh)])?;
/// assert_eq!(sum, a * g + b * h + c * fresh);
/// # Ok::<(), saltflat_edwards::Error>(())
/// ```
///
/// Each point takes 12 KiB. Beyond about a thousand points, a sum without tables is as fast.
#[derive(Clone)]
#[doc(alias = "VartimeEdwardsPrecomputation", alias = "VartimeRistrettoPrecomputation")]
pub struct FixedPoints<P> {
    pub(crate) tables: fixed::Tables,
    group: PhantomData<P>,
}

impl<P: GroupPoint> FixedPoints<P> {
    /// Computes the tables.
    pub fn new(points: &[P]) -> Self {
        Self::with_width(points, 8)
    }

    /// The same for digits of so many bits.
    pub(crate) fn with_width(points: &[P], width: u32) -> Self {
        let points = points.iter().map(|point| *point.point(Private)).collect();
        Self { tables: fixed::Tables::new(points, width), group: PhantomData }
    }

    /// The sum, for as many of the first points as there are scalars.
    pub(crate) fn sum_vartime(&self, scalars: &[Scalar], others: &[(Scalar, P)]) -> P {
        P::wrap(self.tables.sum_vartime(0, scalars, terms(others.iter().copied())), Private)
    }

    /// Each of `scalars` times its fixed point, plus the products in `others`. For public values only.
    ///
    /// # Errors
    ///
    /// [`Error::UnequalLengths`], unless there is one scalar for each fixed point.
    #[doc(alias = "vartime_mixed_multiscalar_mul")]
    pub fn multiscalar_mul_vartime(
        &self,
        scalars: &[Scalar],
        others: &[(Scalar, P)],
    ) -> Result<P, Error> {
        same_length(scalars.len(), self.tables.count())?;
        Ok(self.sum_vartime(scalars, others))
    }

    /// [`multiscalar_mul_vartime`](Self::multiscalar_mul_vartime) on the threads of rayon's current
    /// pool. Needs the `rayon` feature.
    ///
    /// # Errors
    ///
    /// [`Error::UnequalLengths`], unless there is one scalar for each fixed point.
    #[cfg(feature = "rayon")]
    pub fn parallel_multiscalar_mul_vartime(
        &self,
        scalars: &[Scalar],
        others: &[(Scalar, P)],
    ) -> Result<P, Error> {
        use alloc::vec::Vec;

        use super::shared::{in_parallel, sum_vartime};
        use crate::mul::multiscalar::Method;

        same_length(scalars.len(), self.tables.count())?;
        let fixed = in_parallel(scalars.len(), |part| {
            self.tables.sum_vartime(part.start, &scalars[part], Vec::new())
        });
        let fresh = in_parallel(others.len(), |part| {
            sum_vartime(Method::Auto, others[part].iter().copied())
        });
        Ok(P::wrap(fixed.add(&fresh), Private))
    }
}

impl<P> fmt::Debug for FixedPoints<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FixedPoints").field("count", &self.tables.count()).finish_non_exhaustive()
    }
}
