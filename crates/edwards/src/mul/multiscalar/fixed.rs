//! Sums over points that have tables, by public scalars.
//!
//! A table has a point's multiple for every signed digit of eight bits. So each of the 32 windows
//! takes one addition a point and no bucket, and the windows are independent: they fill the lanes.

use alloc::{vec, vec::Vec};

use saltflat_base::internal::outline;
use saltflat_field25519::internal::{Backend, MAX_LANES, dispatch};

use super::pippenger::join_windows;
use crate::{
    group::{
        point::{NIELS_IDENTITY, NielsEntry, Point},
        point_per_lane::{Completed, Niels},
    },
    mul::multiples::{self, SIGNED_BITS},
    scalar::{Scalar, digits::Digit},
};

const WIDTH: u32 = 8;
/// A multiple of every number of lanes.
const WINDOWS: usize = SIGNED_BITS.div_ceil(WIDTH) as usize;
const ENTRIES: usize = 1 + (1 << (WIDTH - 1));

/// 0 to 128 times a point.
pub type Table = [NielsEntry; ENTRIES];

/// A table for each public point.
pub fn tables(points: &[Point]) -> Vec<Table> {
    let mut tables = vec![[NIELS_IDENTITY; ENTRIES]; points.len()];
    for (table, point) in tables.iter_mut().zip(points) {
        multiples::fill(&mut table[1..], multiples::comb(point, 1, ENTRIES - 1));
    }
    tables
}

/// The sum of each scalar times its table's point.
pub fn sum_vartime(scalars: &[Scalar], tables: &[Table]) -> Point {
    let mut sums = [Point::BLANK; WINDOWS];
    dispatch! {
        Lanes(backend) => sum_windows(backend, scalars, tables, &mut sums),
        Fallback(backend) => sum_windows(backend, scalars, tables, &mut sums),
    }
    join_windows(&sums, WIDTH)
}

/// Each window's sum, with one in each of this backend's lanes.
pub fn sum_windows<B: Backend>(
    backend: B,
    scalars: &[Scalar],
    tables: &[Table],
    sums: &mut [Point],
) {
    for (first, sums) in (0..).step_by(B::LANES).zip(sums.chunks_mut(B::LANES)) {
        outline!(backend, {
            let mut sum = Completed::identity(backend);
            for (scalar, table) in scalars.iter().zip(tables) {
                let (mut sizes, mut negative) = ([0; MAX_LANES], 0);
                for (lane, size) in (0..).zip(&mut sizes[..B::LANES]) {
                    let digit = Digit::booth(&scalar.0, (first + lane) * WIDTH, WIDTH);
                    (*size, negative) = (digit.size as usize, negative | digit.negative << lane);
                }
                sum.add_niels(&Niels::load_vartime(backend, |lane| &table[sizes[lane]], negative));
            }
            sum.store(sums);
        });
    }
}
