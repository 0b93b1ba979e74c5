//! Pippenger's method: in each window, add every point to the bucket for its digit, then weigh the
//! buckets. Additions to different buckets are independent, so they fill the lanes.

use alloc::{vec, vec::Vec};

use saltflat_field25519::internal::{Backend, LaneBits, MAX_LANES, outline};

use super::Term;
use crate::{
    chain::{Chain, with_chain},
    digits::Digit,
    formulas::{Extended, NIELS_IDENTITY, Niels, NielsEntry},
    multiples::{self, SIGNED_BITS},
    point::Point,
    scalar::Scalar,
};

/// `base`·B plus the terms.
pub fn sum_vartime<B: Backend>(backend: B, base: &Scalar, terms: &[Term]) -> Point {
    let base = Term::new(*base, Point::BASE);
    let terms = || terms.iter().chain([&base]);
    let signed_bits = |term: &Term| term.weight.scalar.bits_vartime() + 1;
    let width = best_width::<B>(terms().map(|term| u64::from(signed_bits(term))).sum());
    let per_window = 1 << (width - 1);

    let mut addends = vec![NIELS_IDENTITY; terms().count()];
    multiples::fill(&mut addends, terms().map(|term| term.point));
    let mut buckets = Buckets::new(backend, windows::<B>(width) * per_window);
    for (term, addend) in terms().zip(&addends) {
        let signed = [term.point, term.point.neg()];
        for window in 0..signed_bits(term).div_ceil(width) {
            let digit = Digit::booth(&term.weight.scalar, window * width, width);
            if digit.size != 0 {
                let slot = window as usize * per_window + digit.size as usize - 1;
                buckets.add(slot, &signed, addend, digit.negative);
            }
        }
    }

    let buckets = buckets.finish();
    let mut sums = vec![Point::BLANK; windows::<B>(width)];
    for (sums, buckets) in sums.chunks_mut(B::LANES).zip(buckets.chunks(B::LANES * per_window)) {
        weigh(backend, buckets, per_window, sums);
    }
    let sums = &sums[..SIGNED_BITS.div_ceil(width) as usize];
    with_chain!(|chain| horner(chain, sums, width))
}

/// Σ 2^(width·i)·sums[i].
fn horner<C: Chain>(chain: C, sums: &[Point], width: u32) -> Point {
    sums.iter()
        .rev()
        .copied()
        .reduce(|total, sum| {
            outline!(chain, {
                let mut total = chain.start(&total);
                for _ in 0..width {
                    chain.double(&mut total);
                }
                chain.finish(&total)
            })
            .add(&sum)
        })
        .unwrap_or(Point::IDENTITY)
}

/// The number of windows, padded to fill the lanes.
fn windows<B: Backend>(width: u32) -> usize {
    (SIGNED_BITS.div_ceil(width) as usize).next_multiple_of(B::LANES)
}

/// The width with the fewest multiplications: about 8 for each digit, and for each bucket 19 less
/// the 6 that its first point saves on average.
fn best_width<B: Backend>(total_bits: u64) -> u32 {
    let buckets = |width| (windows::<B>(width) as u64) << (width - 1);
    let cost = |&width: &u32| 8 * total_bits / u64::from(width) + 13 * buckets(width);
    (2..=12).min_by_key(cost).unwrap_or(2)
}

/// The buckets of all windows, and the additions that wait for the lanes to fill.
struct Buckets<'a, B> {
    backend: B,
    /// One more than asked for: idle lanes work on the last.
    points: Vec<Point>,
    used: Vec<bool>,
    waiting: usize,
    slots: [usize; MAX_LANES],
    addends: [&'a NielsEntry; MAX_LANES],
    negative: LaneBits,
}

impl<'a, B: Backend> Buckets<'a, B> {
    fn new(backend: B, count: usize) -> Self {
        Self {
            backend,
            points: vec![Point::IDENTITY; count + 1],
            used: vec![false; count],
            waiting: 0,
            slots: [count; MAX_LANES],
            addends: [&NIELS_IDENTITY; MAX_LANES],
            negative: 0,
        }
    }

    /// Adds a point or its negative, given as both of those and as an addend.
    #[inline(always)]
    fn add(&mut self, slot: usize, signed: &[Point; 2], addend: &'a NielsEntry, negative: u32) {
        if !core::mem::replace(&mut self.used[slot], true) {
            self.points[slot] = signed[negative as usize];
            return;
        }
        if self.waiting == B::LANES || self.slots[..B::LANES].contains(&slot) {
            self.flush();
        }
        self.slots[self.waiting] = slot;
        self.addends[self.waiting] = addend;
        self.negative |= negative << self.waiting;
        self.waiting += 1;
    }

    fn flush(&mut self) {
        let backend = self.backend;
        outline!(backend, {
            let addends = Niels::load_vartime(backend, |lane| self.addends[lane], self.negative);
            let buckets = Extended::load(backend, |lane| &self.points[self.slots[lane]]);
            buckets
                .plus_niels(&addends)
                .extended()
                .store(&mut self.points, |lane| self.slots[lane]);
        });
        (self.waiting, self.negative, self.slots) = (0, 0, [self.used.len(); MAX_LANES]);
    }

    fn finish(mut self) -> Vec<Point> {
        self.flush();
        self.points
    }
}

/// Σ (i + 1)·bucket[i] for one window in each lane: a running sum from the top, summed again.
fn weigh<B: Backend>(backend: B, buckets: &[Point], per_window: usize, sums: &mut [Point]) {
    outline!(backend, {
        let bucket = |i| move |lane| &buckets[lane * per_window + i];
        let mut total = Extended::load(backend, bucket(per_window - 1));
        let mut running = total.cached();
        for i in (0..per_window - 1).rev() {
            running = Extended::load(backend, bucket(i)).plus_cached(&running).extended().cached();
            total = total.plus_cached(&running).extended();
        }
        total.store(sums, |lane| lane);
    });
}
