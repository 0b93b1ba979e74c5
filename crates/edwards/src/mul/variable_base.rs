//! Multiplying any point in constant time, by signed windows of four bits.

use saltflat_base::internal::outline;
use saltflat_field25519::internal::{Backend, Packed, dispatch};

use super::multiples::SIGNED_BITS;
use crate::{
    group::{
        point::{CACHED_IDENTITY, Point},
        point_per_lane::{Cached, Completed, Extended},
    },
    scalar::{ORDER, digits::Digit, uint::U256},
};

/// The bits in a window.
pub const WIDTH: u32 = 4;
/// The multiples that a window's digit can ask for.
pub const ENTRIES: usize = 1 << (WIDTH - 1);

/// Hands `sink` 1 to [`ENTRIES`] times each lane's point: the multiple's index, then what
/// [`Cached::store`] gives.
#[inline(always)]
pub fn multiples<B: Backend>(
    point: &Extended<B>,
    mut sink: impl FnMut(usize, usize, usize, Packed),
) {
    let (step, mut multiple) = (point.cached(), *point);
    for index in 0..ENTRIES {
        if index > 0 {
            multiple = multiple.plus_cached(&step).extended();
        }
        multiple.cached().store(|lane, position, value| sink(index, lane, position, value));
    }
}

/// `scalar`·`point`, for a scalar below 2^253. Both may be secret.
pub fn mul(point: &Point, scalar: &U256) -> Point {
    dispatch!(Serial(backend) => mul_on(backend, point, scalar))
}

/// [`mul`] on a backend with one lane.
pub fn mul_on<B: Backend>(backend: B, point: &Point, scalar: &U256) -> Point {
    outline!(backend, {
        let mut table = [CACHED_IDENTITY; ENTRIES];
        let point = Extended::splat(backend, point);
        multiples(&point, |index, _, position, value| table[index][position] = value);
        let mut sum = Completed::identity(backend);
        for window in (0..SIGNED_BITS.div_ceil(WIDTH)).rev() {
            for _ in 0..WIDTH {
                sum.double();
            }
            let digit = Digit::booth(scalar, window * WIDTH, WIDTH);
            let entry = backend.scan(&CACHED_IDENTITY, &table, digit.size);
            sum.add_cached(&Cached::load(backend, |_| &entry), digit.negative);
        }
        sum.pack()
    })
}

/// Whether the point is in the subgroup of order ℓ.
pub fn is_torsion_free(point: &Point) -> bool {
    mul(point, &ORDER).is_identity()
}
