//! Straus's method: each point has a table of odd multiples, and all share one chain of doublings.

use saltflat_field25519::internal::{Backend, Packed, outline};

use crate::{
    digits::SlidingDigits,
    formulas::{Cached, Completed, Extended, Niels},
    point::Point,
    scalar::Scalar,
    tables::{BASE_MULTIPLES, POINT_MULTIPLES},
    uint::U256,
};

/// One product, ready for the chain.
#[derive(Clone, Copy)]
pub struct Strand<B: Backend> {
    digits: SlidingDigits,
    /// 1 if the product is to be subtracted.
    negative: u32,
    odd_multiples: [Cached<B>; POINT_MULTIPLES],
}

impl<B: Backend> Strand<B> {
    /// Zeros, for `set_vartime` to overwrite.
    #[inline(always)]
    pub fn blank(backend: B) -> Self {
        let odd_multiples = [Cached::load(backend, |_| &[Packed::ZERO; 4]); POINT_MULTIPLES];
        Self { digits: SlidingDigits::BLANK, negative: 0, odd_multiples }
    }

    /// `scalar`·`point`, for a scalar below 2^255.
    pub fn new_vartime(backend: B, scalar: &U256, point: &Point) -> Self {
        let mut strand = Self::blank(backend);
        strand.set_vartime(backend, scalar, point, false);
        strand
    }

    /// Becomes ±`scalar`·`point` in place, since a move would take as much stack again.
    pub fn set_vartime(&mut self, backend: B, scalar: &U256, point: &Point, negative: bool) {
        self.digits = SlidingDigits::new_vartime(scalar, POINT_MULTIPLES);
        self.negative = negative.into();
        let multiples = &mut self.odd_multiples;
        outline!(backend, {
            multiples[0] = Extended::splat(backend, point).cached();
            let mut sum = Completed::splat(backend, point);
            sum.double();
            let twice = sum.extended();
            for i in 1..POINT_MULTIPLES {
                sum.set_sum_of(&twice, &multiples[i - 1]);
                multiples[i] = sum.extended().cached();
            }
        });
    }
}

/// `base`·B plus the strands. With tables for B and 2^128·B, `base` needs only 128 doublings.
pub fn sum_vartime<B: Backend>(backend: B, base: &Scalar, strands: &mut [Strand<B>]) -> Point {
    let mut halves = {
        let digits = |half| SlidingDigits::new_vartime(half, BASE_MULTIPLES[0].len());
        let [low, high] = &base.0.halves();
        [digits(low), digits(high)]
    };
    let all = halves.iter().chain(strands.iter().map(|strand| &strand.digits));
    let top = all.fold(-1, |top, digits| digits.position().max(top));
    outline!(backend, {
        let mut sum = Completed::identity(backend);
        for position in (0..top + 1).rev() {
            sum.double();
            for strand in strands.iter_mut() {
                if let Some(digit) = strand.digits.take_vartime(position) {
                    let addend = &strand.odd_multiples[digit.size as usize / 2 % POINT_MULTIPLES];
                    sum.add_cached(addend, digit.negative ^ strand.negative);
                }
            }
            for (digits, table) in halves.iter_mut().zip(&BASE_MULTIPLES) {
                if let Some(digit) = digits.take_vartime(position) {
                    let entry = &table[digit.size as usize / 2 % table.len()];
                    sum.add_niels(&Niels::load_vartime(backend, |_| entry, digit.negative));
                }
            }
        }
        sum.pack()
    })
}
