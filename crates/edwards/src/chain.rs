//! One long chain of doublings and additions, in whichever set of formulas runs it fastest.

use saltflat_field25519::internal::{Backend, Packed};

use crate::{
    formulas::{Cached, Completed, Extended, Niels, NielsEntry},
    point::Point,
};

/// The steps of a chain. As with a [`Backend`], they belong inside an [`outline`](Self::outline).
pub trait Chain: Copy {
    /// The running sum.
    type Sum;
    /// Any point, ready to be added.
    type Addend: Copy;

    /// See [`Backend::outline`].
    fn outline<R>(self, f: impl FnOnce() -> R) -> R;
    /// A sum of one point.
    fn start(self, point: &Point) -> Self::Sum;
    /// The point that the sum has reached.
    fn finish(self, sum: &Self::Sum) -> Point;
    /// Zeros, to fill memory that will be written before it is read.
    fn blank(self) -> Self::Addend;
    /// Writes 1, 3, 5, … times the point.
    fn odd_multiples<const N: usize>(self, point: &Point, multiples: &mut [Self::Addend; N]);
    /// Doubles the sum.
    fn double(self, sum: &mut Self::Sum);
    /// Adds a point, or subtracts it if `negative` is 1.
    fn add_vartime(self, sum: &mut Self::Sum, addend: &Self::Addend, negative: u32);
    /// The same with a table's entry.
    fn add_entry_vartime(self, sum: &mut Self::Sum, entry: &NielsEntry, negative: u32);
}

/// Evaluates `|chain| body` with the fastest [`Chain`].
macro_rules! with_chain {
    (|$chain:ident| $body:expr) => {
        saltflat_field25519::with_quad!(
            |quad| {
                let $chain = $crate::across::Across(quad);
                $body
            },
            saltflat_field25519::with_serial!(|$chain| $body)
        )
    };
}
pub(crate) use with_chain;

/// A backend, which must have one lane, takes the products one after another.
impl<B: Backend> Chain for B {
    type Sum = Completed<B>;
    type Addend = Cached<B>;

    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        Backend::outline(self, f)
    }

    #[inline(always)]
    fn start(self, point: &Point) -> Completed<B> {
        Completed::splat(self, point)
    }

    #[inline(always)]
    fn finish(self, sum: &Completed<B>) -> Point {
        sum.pack()
    }

    #[inline(always)]
    fn blank(self) -> Cached<B> {
        Cached::load(self, |_| &[Packed::ZERO; 4])
    }

    #[inline(always)]
    fn odd_multiples<const N: usize>(self, point: &Point, multiples: &mut [Cached<B>; N]) {
        multiples[0] = Extended::splat(self, point).cached();
        let mut sum = Completed::splat(self, point);
        sum.double();
        let twice = sum.extended();
        for i in 1..N {
            sum.set_sum_of(&twice, &multiples[i - 1]);
            multiples[i] = sum.extended().cached();
        }
    }

    #[inline(always)]
    fn double(self, sum: &mut Completed<B>) {
        sum.double();
    }

    #[inline(always)]
    fn add_vartime(self, sum: &mut Completed<B>, addend: &Cached<B>, negative: u32) {
        sum.add_cached(addend, negative);
    }

    #[inline(always)]
    fn add_entry_vartime(self, sum: &mut Completed<B>, entry: &NielsEntry, negative: u32) {
        sum.add_niels(&Niels::load_vartime(self, |_| entry, negative));
    }
}
