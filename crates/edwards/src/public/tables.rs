//! Tables for points that are multiplied again and again.

use core::{fmt, marker::PhantomData, ops::Mul};

use super::shared::{GroupPoint, Private};
use crate::{mul::tables::BaseComb, scalar::Scalar};

/// A table that makes any point as fast to multiply as B. Making and using it take constant time.
///
/// ```
/// # mod saltflat { pub use saltflat_edwards as edwards; }
/// use saltflat::edwards::{BasepointTable, RistrettoPoint, Scalar};
///
/// let h = RistrettoPoint::hash_to_curve(b"blinding generator", b"my protocol, version 1")?;
/// let table = BasepointTable::new(&h);
/// assert_eq!(&table * &Scalar::from(7), h * Scalar::from(7));
/// # Ok::<(), saltflat_edwards::Error>(())
/// ```
///
/// It has the size of B's own table for signing, inside the value: 76.5 KiB on a hosted target, where
/// it saves the time that it took to make within 25 products. The gain needs the `tables` feature.
#[derive(Clone)]
#[doc(alias = "EdwardsBasepointTable", alias = "RistrettoBasepointTable")]
pub struct BasepointTable<P> {
    comb: BaseComb,
    group: PhantomData<P>,
}

impl<P: GroupPoint> BasepointTable<P> {
    /// All zeros, to be filled where it lies: each move would cost its size in stack.
    const BLANK: Self = Self { comb: BaseComb::BLANK, group: PhantomData };

    /// Computes the table, on the stack. A small thread should call `BasepointTable::boxed`.
    #[doc(alias = "create")]
    pub fn new(point: &P) -> Self {
        let mut table = Self::BLANK;
        table.comb.set(point.point(Private));
        table
    }

    /// Computes the table on the heap. Needs the `alloc` feature.
    #[cfg(feature = "alloc")]
    pub fn boxed(point: &P) -> alloc::boxed::Box<Self> {
        use alloc::boxed::Box;

        // Allocating first lets an optimiser write the constant straight into the box. Without one,
        // it only makes more copies.
        #[cfg(not(debug_assertions))]
        let mut table = Box::write(Box::new_uninit(), Self::BLANK);
        #[cfg(debug_assertions)]
        let mut table = Box::new(Self::BLANK);
        table.comb.set(point.point(Private));
        table
    }
}

impl<P: GroupPoint> Mul<&Scalar> for &BasepointTable<P> {
    type Output = P;

    fn mul(self, scalar: &Scalar) -> P {
        P::wrap(self.comb.mul(scalar), Private)
    }
}

/// The other mixes of a table's reference and a scalar.
macro_rules! product {
    ($(|$a:ident: $Left:ty, $b:ident: $Right:ty| $body:expr),+) => {$(
        impl<P: GroupPoint> Mul<$Right> for $Left {
            type Output = P;

            fn mul(self, $b: $Right) -> P {
                let $a = self;
                $body
            }
        }
    )+};
}

product!(
    |table: &BasepointTable<P>, scalar: Scalar| table * &scalar,
    |scalar: &Scalar, table: &BasepointTable<P>| table * scalar,
    |scalar: Scalar, table: &BasepointTable<P>| table * &scalar
);

impl<P> fmt::Debug for BasepointTable<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BasepointTable").finish_non_exhaustive()
    }
}
