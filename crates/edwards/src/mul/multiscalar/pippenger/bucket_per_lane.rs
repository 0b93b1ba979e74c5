//! Buckets for any backend. Additions to different buckets are independent, so they fill its lanes.

use alloc::{vec, vec::Vec};

use saltflat_base::internal::{LaneBits, outline};
use saltflat_field25519::internal::{Backend, MAX_LANES};

use super::{Buckets, Term};
use crate::{
    group::{
        point::{NIELS_IDENTITY, NielsEntry, Point},
        point_per_lane::{Extended, Niels},
    },
    mul::multiples,
};

/// One window for each lane, and the additions that wait for the lanes to fill.
pub struct BucketPerLane<'a, B> {
    backend: B,
    terms: &'a [&'a Term],
    addends: Vec<NielsEntry>,
    /// One more than there are slots: idle lanes work on the last.
    points: Vec<Point>,
    used: Vec<bool>,
    waiting: usize,
    /// The slot and the term of each addition.
    queue: [(usize, usize); MAX_LANES],
    negative: LaneBits,
}

impl<B: Backend> BucketPerLane<'_, B> {
    fn flush(&mut self) {
        let (backend, queue) = (self.backend, &self.queue);
        outline!(backend, {
            let addends =
                Niels::load_vartime(backend, |i| &self.addends[queue[i].1], self.negative);
            let buckets = Extended::load(backend, |i| &self.points[queue[i].0]);
            buckets.plus_niels(&addends).extended().store(&mut self.points, |i| queue[i].0);
        });
        (self.waiting, self.negative, self.queue) = (0, 0, [(self.used.len(), 0); MAX_LANES]);
    }
}

impl<'a, B: Backend> Buckets<'a> for BucketPerLane<'a, B> {
    type Token = B;
    const WINDOWS: usize = B::LANES;

    fn new(backend: B, terms: &'a [&'a Term], per_window: usize) -> Self {
        let (slots, mut addends) = (B::LANES * per_window, vec![NIELS_IDENTITY; terms.len()]);
        multiples::fill_vartime(&mut addends, terms.iter().map(|term| term.point));
        Self {
            backend,
            terms,
            addends,
            points: vec![Point::IDENTITY; slots + 1],
            used: vec![false; slots],
            waiting: 0,
            queue: [(slots, 0); MAX_LANES],
            negative: 0,
        }
    }

    #[inline(always)]
    fn add(&mut self, slot: usize, term: usize, negative: u32) {
        if !core::mem::replace(&mut self.used[slot], true) {
            let point = &self.terms[term].point;
            self.points[slot] = if negative == 1 { point.neg() } else { *point };
            return;
        }
        if self.waiting == B::LANES || self.queue[..B::LANES].iter().any(|&(s, _)| s == slot) {
            self.flush();
        }
        self.queue[self.waiting] = (slot, term);
        self.negative |= negative << self.waiting;
        self.waiting += 1;
    }

    fn weigh(&mut self, sums: &mut [Point]) {
        self.flush();
        let (backend, points, per_window) =
            (self.backend, &self.points, self.used.len() / B::LANES);
        outline!(backend, {
            let bucket = |i| move |lane| &points[lane * per_window + i];
            let mut total = Extended::load(backend, bucket(per_window - 1));
            let mut running = total.cached();
            for i in (0..per_window - 1).rev() {
                running =
                    Extended::load(backend, bucket(i)).plus_cached(&running).extended().cached();
                total = total.plus_cached(&running).extended();
            }
            total.store(sums, |lane| lane);
        });
        self.points.fill(Point::IDENTITY);
        self.used.fill(false);
    }
}
