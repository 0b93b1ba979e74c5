//! Pippenger's method: in each window, add every point to the bucket for its digit, then weigh the
//! buckets. Only a few windows are open at once, so that their buckets stay in the nearest cache.

pub mod bucket_per_lane;
#[allow(dead_code, reason = "only some targets have such lanes")]
pub mod coordinate_per_lane;

use alloc::{vec, vec::Vec};

use saltflat_field25519::internal::{MAX_LANES, dispatch};

use self::bucket_per_lane::BucketPerLane;
use super::Term;
use crate::{
    group::{
        formulas::{ConstantTimeFormulas, PointPerLane},
        point::Point,
    },
    scalar::{Scalar, digits::Digit, uint::U256},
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
    ///
    /// That takes no multiplication: a running sum from the top bucket down holds bucket d at d of its
    /// steps, so the running sums total it.
    fn weigh(&mut self, sums: &mut [Point]);
}

/// `base`·B plus the terms.
pub fn sum_vartime(base: &Scalar, terms: &[Term]) -> Point {
    let base = Term::new(*base, Point::BASE);
    let terms: &[_] = &terms.iter().chain([&base]).collect::<Vec<_>>();
    dispatch! {
        Coordinates(lanes) => sum_with::<coordinate_per_lane::CoordinatePerLane<_>>(lanes, terms),
        TwoLanes(backend) => sum_with::<BucketPerLane<_>>(backend, terms),
        Fallback(backend) => sum_with::<BucketPerLane<_>>(backend, terms),
    }
}

/// The sum of the terms, in this kind of buckets.
pub fn sum_with<'a, B: Buckets<'a>>(token: B::Token, terms: &'a [&'a Term]) -> Point {
    let (scalars, width, windows) = scalars_and_windows(terms);
    let per_window = 1 << (width - 1);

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
    join_windows(&sums[..windows], width)
}

/// Σ 2^(width·i)·`sums[i]`, by Horner's rule.
pub fn join_windows(sums: &[Point], width: u32) -> Point {
    dispatch! {
        Coordinates(lanes) => join_on(lanes, sums, width),
        Fallback(backend) => join_on(PointPerLane(backend), sums, width),
    }
}

fn join_on(formulas: impl ConstantTimeFormulas, sums: &[Point], width: u32) -> Point {
    let mut points = [Point::IDENTITY; MAX_LANES];
    let Some((top, lower)) = sums.split_last() else { return Point::IDENTITY };
    points[0] = *top;
    let mut total = formulas.start_each(&points);
    for sum in lower.iter().rev() {
        points[0] = *sum;
        // The entry does not wait for the doublings, so it goes first.
        let entry = formulas.entry(&formulas.start_each(&points));
        formulas.double_times(&mut total, width);
        formulas.add_entry(&mut total, &entry, 0);
    }
    formulas.finish_each(&total, &mut points);
    points[0]
}

/// The scalars side by side, and the width and number of windows that take the fewest field
/// multiplications.
///
/// Adding a digit's point takes about 8. A bucket costs 14: 20 to weigh it, less the 6 saved on
/// average because its first point is only copied.
#[inline(never)]
fn scalars_and_windows(terms: &[&Term]) -> (Vec<U256>, u32, usize) {
    let scalars: Vec<_> = terms.iter().map(|term| term.weight.scalar).collect();
    let total_bits: u64 = scalars.iter().map(|s| u64::from(s.bits_vartime()) + 1).sum();
    let longest = scalars.iter().fold(0, |bits, s| s.bits_vartime().max(bits)) + 1;
    let buckets = |width| u64::from(longest.div_ceil(width)) << (width - 1);
    let cost = |&width: &u32| 8 * total_bits / u64::from(width) + 14 * buckets(width);
    let width = (2..=12).min_by_key(cost).unwrap_or(2);
    (scalars, width, longest.div_ceil(width) as usize)
}
