//! Straus's method: each point has a table of odd multiples, and all share one chain of doublings.

use saltflat_field25519::internal::outline;

use crate::{
    chain::Chain,
    digits::SlidingDigits,
    point::Point,
    scalar::Scalar,
    tables::{BASE_MULTIPLES, POINT_MULTIPLES},
    uint::U256,
};

/// One product, ready for the chain.
#[derive(Clone, Copy)]
pub struct Strand<C: Chain> {
    digits: SlidingDigits,
    /// 1 if the product is to be subtracted.
    negative: u32,
    odd_multiples: [C::Addend; POINT_MULTIPLES],
}

impl<C: Chain> Strand<C> {
    /// Zeros, for `set_vartime` to overwrite.
    #[inline(always)]
    pub fn blanks<const N: usize>(chain: C) -> [Self; N] {
        outline!(chain, {
            let odd_multiples = [chain.blank(); POINT_MULTIPLES];
            [Self { digits: SlidingDigits::BLANK, negative: 0, odd_multiples }; N]
        })
    }

    /// Becomes ±`scalar`·`point`, for a scalar below 2^255. A move would take as much stack again.
    pub fn set_vartime(&mut self, chain: C, scalar: &U256, point: &Point, negative: bool) {
        self.digits = SlidingDigits::new_vartime(scalar, POINT_MULTIPLES);
        self.negative = negative.into();
        let multiples = &mut self.odd_multiples;
        outline!(chain, chain.odd_multiples(point, multiples));
    }
}

/// `base`·B plus the strands. With tables for B and 2^128·B, `base` needs only 128 doublings.
pub fn sum_vartime<C: Chain>(chain: C, base: &Scalar, strands: &mut [Strand<C>]) -> Point {
    let mut halves = {
        let digits = |half| SlidingDigits::new_vartime(half, BASE_MULTIPLES[0].len());
        let [low, high] = &base.0.halves();
        [digits(low), digits(high)]
    };
    let all = halves.iter().chain(strands.iter().map(|strand| &strand.digits));
    let top = all.fold(-1, |top, digits| digits.position().max(top));
    outline!(chain, {
        let mut sum = chain.start(&Point::IDENTITY);
        for position in (0..top + 1).rev() {
            chain.double(&mut sum);
            for strand in strands.iter_mut() {
                if let Some(digit) = strand.digits.take_vartime(position) {
                    let addend = &strand.odd_multiples[digit.size as usize / 2 % POINT_MULTIPLES];
                    chain.add_vartime(&mut sum, addend, digit.negative ^ strand.negative);
                }
            }
            for (digits, table) in halves.iter_mut().zip(&BASE_MULTIPLES) {
                if let Some(digit) = digits.take_vartime(position) {
                    let entry = &table[digit.size as usize / 2 % table.len()];
                    chain.add_entry_vartime(&mut sum, entry, digit.negative);
                }
            }
        }
        chain.finish(&sum)
    })
}
