//! Deciding a chunk: one sum if all is well, and a search on a budget if not.
//!
//! The sum of a range is Σ z·(R + k·A − S·B) over its well-formed items, with randomizers z. It
//! *passes* if it has small order. If the whole chunk's sum fails, the search sums stretches from the
//! left, doubling their length while they pass, and bisects each that fails.
//!
//! # Why the verdicts are right
//!
//! A range is accepted when its sum passes, but an item is rejected only by its own equation, so a
//! valid item is never rejected. Each item keeps its z throughout, so up to a point of small order
//! the sum of a range is the sum of its parts, and one part can be had by subtraction.
//!
//! Sums are used only under cofactored rules, which ignore any difference of small order.
//!
//! An invalid item's R + k·A − S·B has a component of order ℓ. Whatever the other randomizers are, at
//! most one value of its z makes a range around it pass: a chance of about 2^−128. Until that
//! happens, the ranges tried depend only on which items are bad and not on the randomizers, so the
//! chance for a whole search is at most that times the number of ranges tried.
//!
//! # Why forgeries cannot make it slow
//!
//! Count in units of one item's share of a sum. In this model a sum of m items costs m + 4
//! (`SUM_OVERHEAD`), and checking one item alone costs 2 (`CHECK_COST`). For a chunk of n items:
//!
//! 1. The first sum costs n + 4.
//! 2. Every later sum is paid for from `credit`. When that cannot pay, the range is checked item by
//!    item instead.
//! 3. Credit starts at n/8 + 40, and grows only by 2 for each item that a passing sum accepts. If c
//!    items are accepted so, the later sums cost at most n/8 + 40 + 2c together.
//! 4. Each item lies in exactly one range that is either accepted or checked item by item. So the
//!    other n − c items cost 2(n − c).
//!
//! The total is at most (n + 4) + (n/8 + 40 + 2c) + 2(n − c) = 2n + 9n/8 + 44, wherever the forgeries
//! lie: the cost of checking each item, and a little more than one sum. Bisection stops at 8 items,
//! so in a chunk of 4,096 it recurses at most 9 levels.

use core::ops::Range;

use saltflat_ed25519::{Error, internal::Policy};
use saltflat_edwards::{
    Method, Scalar,
    internal::{Cofactor, Point, Term},
};

use crate::{
    Item, Verifier,
    chunk::{Chunk, Entry},
    randomizers,
};

/// The length of the first stretch, and of each that follows a failed one.
const FIRST_SPAN: usize = 32;
/// Up to this many items, halving costs more than checking each.
const SMALLEST_SPLIT: usize = 8;
/// What a sum costs beyond its items, counted in items.
const SUM_OVERHEAD: usize = 4;
/// What checking one item alone costs, counted in items of a sum.
const CHECK_COST: usize = 2;

/// The memory for one chunk, and the way to compute a sum in it.
pub struct Scratch<'a> {
    /// At least one for each item.
    pub entries: &'a mut [Entry],
    /// At least two for each item.
    pub terms: &'a mut [Term],
    pub sum: &'a dyn Fn(&Scalar, &mut [Term]) -> Point,
}

/// A chunk that is being decided.
pub struct Search<'a> {
    chunk: Chunk<'a>,
    terms: &'a mut [Term],
    sum: &'a dyn Fn(&Scalar, &mut [Term]) -> Point,
    /// Whether sums are sound under the rules, and worth trying.
    summable: bool,
    /// What the search may still spend on sums, in the units of the module's cost model.
    credit: usize,
}

impl<'a> Search<'a> {
    /// Prepares the items, and reports those that are malformed.
    pub fn new(
        options: &Verifier,
        items: &[Item<'_>],
        scratch: Scratch<'a>,
        reject: &mut dyn FnMut(usize, Error),
    ) -> Self {
        let Scratch { entries, terms, sum } = scratch;
        let chunk =
            Chunk::new(Policy::of(options.rules), items, &mut entries[..items.len()], reject);
        // One or two items are checked sooner than summed, unless the caller chose a method.
        let few = options.method == Method::Auto && items.len() < 3;
        let summable = chunk.policy.cofactor == Cofactor::Cleared && !few;
        if summable {
            randomizers::derive(options, items, chunk.entries);
        }
        Self {
            chunk,
            terms,
            sum,
            summable,
            // Enough for the first stretch, and more in a larger chunk, before anything is earned.
            credit: items.len() / 8 + FIRST_SPAN + 2 * SUM_OVERHEAD,
        }
    }

    /// Whether every well-formed item is valid, without finding out which is not.
    #[cfg(feature = "alloc")]
    pub fn all_hold(mut self) -> bool {
        let all = 0..self.chunk.entries.len();
        if self.summable {
            self.sum(all).is_small_order()
        } else {
            self.chunk.failures(all).next().is_none()
        }
    }

    /// Reports each well-formed item that is not valid.
    pub fn run(mut self, reject: &mut dyn FnMut(usize, Error)) {
        let (mut start, end, mut span) = (0, self.chunk.entries.len(), FIRST_SPAN);
        if !self.summable {
            return self.check_each(start..end, reject);
        }
        // `rest` is always the sum of `start..end`. Once it passes, no bad item is left.
        let mut rest = self.sum(start..end);
        while !rest.is_small_order() && end - start >= 2 * span {
            let stretch = start..start + span;
            let Some(part) = self.sum_on_credit(stretch.clone()) else {
                return self.check_each(start..end, reject);
            };
            (rest, start) = (rest.sub(&part), stretch.end);
            span = if part.is_small_order() { 2 * span } else { FIRST_SPAN };
            self.bisect(stretch, &part, reject);
        }
        self.bisect(start..end, &rest, reject);
    }

    /// Decides a range whose sum is known. The second half's sum comes by subtraction.
    fn bisect(&mut self, range: Range<usize>, sum: &Point, reject: &mut dyn FnMut(usize, Error)) {
        if sum.is_small_order() {
            // The checks that this sum has saved pay for further sums.
            self.credit += CHECK_COST * range.len();
            return;
        }
        let middle = range.start + range.len() / 2;
        let first = (range.len() > SMALLEST_SPLIT).then(|| self.sum_on_credit(range.start..middle));
        match first.flatten() {
            Some(first) => {
                self.bisect(range.start..middle, &first, reject);
                self.bisect(middle..range.end, &sum.sub(&first), reject);
            }
            None => self.check_each(range, reject),
        }
    }

    fn sum_on_credit(&mut self, range: Range<usize>) -> Option<Point> {
        self.credit = self.credit.checked_sub(range.len() + SUM_OVERHEAD)?;
        Some(self.sum(range))
    }

    fn sum(&mut self, range: Range<usize>) -> Point {
        let combination = self.chunk.combine(range, self.terms);
        debug_assert!(combination.is_some());
        // `None` would mean an index out of range. Fail safe: B has order ℓ, so it never passes.
        combination.map_or(Point::BASE, |(base, terms)| (self.sum)(&base, terms))
    }

    fn check_each(&self, range: Range<usize>, reject: &mut dyn FnMut(usize, Error)) {
        self.chunk.failures(range).for_each(|i| reject(i, Error::InvalidSignature));
    }
}

/// Reports each item of a chunk that is malformed or invalid, in no particular order.
pub fn find_invalid(
    options: &Verifier,
    items: &[Item<'_>],
    scratch: Scratch<'_>,
    reject: &mut dyn FnMut(usize, Error),
) {
    Search::new(options, items, scratch, reject).run(reject);
}
