//! Pippenger's method: in each window, add every point to the bucket for its digit, then weigh the
//! buckets. Only a few windows are open at once, so that their buckets stay in the nearest cache.

#[allow(dead_code, reason = "only some targets have such lanes")]
pub mod across;
pub mod in_lanes;

use alloc::{vec, vec::Vec};

use saltflat_field25519::internal::outline;

use super::Term;
use crate::{
    chain::{Chain, with_chain},
    digits::Digit,
    multiples::SIGNED_BITS,
    point::Point,
    scalar::Scalar,
};

/// The buckets of the open windows. Window w's bucket for the digit d is slot w·`per_window` + d − 1.
pub trait Buckets<'a> {
    /// The proof that the CPU has the instructions.
    type Token;
    /// How many windows are open.
    const WINDOWS: usize;

    /// Empty buckets for these points.
    fn new(token: Self::Token, terms: &'a [&'a Term], per_window: usize) -> Self;
    /// Adds a term's point to a bucket, or subtracts it if `negative` is 1.
    fn add(&mut self, slot: usize, term: usize, negative: u32);
    /// Writes Σ d·bucket for each window, and empties the buckets.
    fn weigh(&mut self, sums: &mut [Point]);
}

/// The terms and `base`·B, as [`sum_vartime`] takes them.
pub fn with_base<T>(base: &Scalar, terms: &[Term], then: impl FnOnce(&[&Term]) -> T) -> T {
    then(&terms.iter().chain([&Term::new(*base, Point::BASE)]).collect::<Vec<_>>())
}

/// The sum of the terms.
pub fn sum_vartime<'a, B: Buckets<'a>>(token: B::Token, terms: &'a [&'a Term]) -> Point {
    let scalars: Vec<_> = terms.iter().map(|term| term.weight.scalar).collect();
    let width = best_width(scalars.iter().map(|s| u64::from(s.bits_vartime()) + 1).sum());
    let (windows, per_window) = (SIGNED_BITS.div_ceil(width) as usize, 1 << (width - 1));

    let mut buckets = B::new(token, terms, per_window);
    let mut sums = vec![Point::BLANK; windows.next_multiple_of(B::WINDOWS)];
    for (group, sums) in sums.chunks_mut(B::WINDOWS).enumerate() {
        for (term, scalar) in scalars.iter().enumerate() {
            for window in 0..B::WINDOWS {
                let digit =
                    Digit::booth(scalar, (group * B::WINDOWS + window) as u32 * width, width);
                if digit.size != 0 {
                    buckets.add(
                        window * per_window + digit.size as usize - 1,
                        term,
                        digit.negative,
                    );
                }
            }
        }
        buckets.weigh(sums);
    }
    let from_top = sums[..windows].iter().rev().copied();
    let shifted = |total: Point| with_chain!(|chain| double_times(chain, &total, width));
    from_top.reduce(|total, sum| shifted(total).add(&sum)).unwrap_or(Point::IDENTITY)
}

fn double_times(chain: impl Chain, point: &Point, times: u32) -> Point {
    outline!(chain, {
        let mut sum = chain.start(point);
        for _ in 0..times {
            chain.double(&mut sum);
        }
        chain.finish(&sum)
    })
}

/// The width with the fewest multiplications: about 8 for each digit, and for each bucket 20 less
/// the 6 that its first point saves on average.
fn best_width(total_bits: u64) -> u32 {
    let buckets = |width| u64::from(SIGNED_BITS.div_ceil(width)) << (width - 1);
    let cost = |&width: &u32| 8 * total_bits / u64::from(width) + 14 * buckets(width);
    (2..=12).min_by_key(cost).unwrap_or(2)
}
