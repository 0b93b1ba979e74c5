//! How many jobs run at once.

use saltflat_field25519::internal::{Backend, MAX_LANES, with_lanes};

/// How many lanes `with_lanes!` gives for so many jobs.
#[inline]
pub fn lane_count(jobs: usize) -> usize {
    fn of<B: Backend>(_: B) -> usize {
        B::LANES
    }
    with_lanes!(jobs, |backend| of(backend))
}

/// The most lanes that so many jobs fill, if that is several. Idle lanes cost as much as busy ones.
#[inline]
pub fn filled_lanes(jobs: usize) -> Option<usize> {
    let lanes = lane_count(if jobs < MAX_LANES { 1 } else { jobs });
    (MAX_LANES > 1 && lanes > 1 && jobs >= lanes).then_some(lanes)
}
