//! Straus's method: each point has a table of odd multiples, and all share one chain of doublings.

use saltflat_field25519::internal::{Backend, outline};

use crate::{
    digits::SlidingDigits,
    formulas::{Cached, Completed, Extended, Niels},
    point::Point,
    scalar::Scalar,
    tables::{BASE_MULTIPLES, POINT_MULTIPLES},
    uint::U256,
};

/// One product, ready for the chain.
pub struct Strand<B: Backend> {
    digits: SlidingDigits,
    odd_multiples: [Cached<B>; POINT_MULTIPLES],
}

impl<B: Backend> Strand<B> {
    /// `scalar`·`point`, for a scalar below 2^255.
    pub fn new_vartime(backend: B, scalar: &U256, point: &Point) -> Self {
        let twice = Extended::splat(backend, &point.double_times(1));
        let odd_multiples = outline!(backend, {
            let mut multiples = [Extended::splat(backend, point).cached(); POINT_MULTIPLES];
            for i in 1..POINT_MULTIPLES {
                multiples[i] = twice.plus_cached(&multiples[i - 1]).extended().cached();
            }
            multiples
        });
        Self { digits: SlidingDigits::new_vartime(scalar, POINT_MULTIPLES), odd_multiples }
    }
}

/// `base`·B plus the strands. With tables for B and 2^128·B, `base` needs only 128 doublings.
pub fn sum_vartime<B: Backend>(backend: B, base: &Scalar, strands: &mut [Strand<B>]) -> Point {
    let mut halves =
        base.0.halves().map(|half| SlidingDigits::new_vartime(&half, BASE_MULTIPLES[0].len()));
    let all = halves.iter().chain(strands.iter().map(|strand| &strand.digits));
    let top = all.fold(-1, |top, digits| digits.position().max(top));
    outline!(backend, {
        let mut sum = Completed::identity(backend);
        for position in (0..top + 1).rev() {
            sum.double();
            for strand in strands.iter_mut() {
                if let Some(digit) = strand.digits.take_vartime(position) {
                    let addend = &strand.odd_multiples[digit.size as usize / 2 % POINT_MULTIPLES];
                    sum.add_cached(addend, digit.negative);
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
