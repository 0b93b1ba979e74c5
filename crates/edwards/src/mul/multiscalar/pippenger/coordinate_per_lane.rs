//! Buckets that keep a coordinate in each lane, so that nothing is packed between additions.

use alloc::{vec, vec::Vec};

use saltflat_base::internal::outline;
use saltflat_field25519::internal::{CoordinateLanes, Coordinates};

use super::{Buckets, Term};
use crate::group::{
    coordinate_per_lane::{add, start_signed, to_addend},
    formulas::{ConstantTimeFormulas, Formulas},
    point::Point,
};

/// One window.
pub struct CoordinatePerLane<'a, L: CoordinateLanes> {
    lanes: L,
    terms: &'a [&'a Term],
    addends: Vec<Coordinates<L>>,
    sums: Vec<Option<Coordinates<L>>>,
}

impl<'a, L: CoordinateLanes> Buckets<'a> for CoordinatePerLane<'a, L> {
    type Token = L;
    const WINDOWS: usize = 1;

    fn new(lanes: L, terms: &'a [&'a Term], per_window: usize) -> Self {
        let addend = |term: &&Term| outline!(lanes, lanes.entry(&lanes.start(&term.point)));
        Self {
            lanes,
            terms,
            addends: terms.iter().map(addend).collect(),
            sums: vec![None; per_window],
        }
    }

    #[inline(always)]
    fn add(&mut self, slot: usize, term: usize, negative: u32) {
        let (lanes, addend) = (self.lanes, &self.addends[term]);
        match &mut self.sums[slot] {
            Some(sum) => lanes.add_entry(sum, addend, negative),
            empty => outline!(
                lanes,
                *empty = Some(start_signed(lanes, &self.terms[term].point, negative))
            ),
        }
    }

    fn weigh(&mut self, sums: &mut [Point]) {
        let lanes = self.lanes;
        outline!(lanes, {
            let (mut total, mut running) = (lanes.start(&Point::IDENTITY), None);
            for bucket in self.sums.iter_mut().rev() {
                if let Some(sum) = bucket {
                    if let Some(running) = &running {
                        add(lanes, sum, running);
                    }
                    (running, *bucket) = (Some(to_addend(lanes, sum)), None);
                }
                if let Some(running) = &running {
                    add(lanes, &mut total, running);
                }
            }
            sums[0] = lanes.finish(&total);
        });
    }
}
