//! Deciding a chunk: one sum if all is well, and a search on a budget if not.
//!
//! A sum only ever accepts. An item is named as bad only by its own equation.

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

/// The first stretch that a search tries, and the one it returns to after each find.
const FIRST_SPAN: usize = 32;
/// Up to this many items, halving costs more than checking each.
const SMALLEST_SPLIT: usize = 8;
/// What a sum costs beyond its items, counted in items.
const SUM_OVERHEAD: usize = 4;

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
    /// How many more items may be summed. Sums spend it and cleared items earn it, so a flood of
    /// forgeries costs little more than checking each.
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
        // Stretches grow while they pass. What is left of the sum says when the last fault is behind.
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
            // Checking an item alone costs about twice its share of a sum.
            self.credit += 2 * range.len();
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
        // B is not of small order, so a missing sum would accept nothing.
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
