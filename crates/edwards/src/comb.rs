//! Multiplying a point that has a table: one addition a digit, and few doublings or none (the
//! Ed25519 paper, section 4). Each lane takes a share of the rows.

use core::hint::{black_box, select_unpredictable};

use saltflat_field25519::internal::{Backend, MAX_LANES, outline, with_lanes, with_serial};

use crate::{
    digits::Digit,
    encoding::lane_count,
    formulas::{Completed, NIELS_IDENTITY, Niels, NielsEntry},
    multiples::{self, digit_width, passes},
    point::Point,
    scalar::Scalar,
    tables::{BASE_COMB, PUBLIC_BASE_COMB},
};

/// Multiples of one point, as [`multiples::comb`] lays them out.
///
/// A row serves one digit in each pass, and the sum is doubled between passes: fewer rows, more
/// doublings.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub struct Comb<const ROWS: usize, const ENTRIES: usize>(pub(crate) [[NielsEntry; ENTRIES]; ROWS]);

impl<const ROWS: usize, const ENTRIES: usize> Comb<ROWS, ENTRIES> {
    const WIDTH: u32 = digit_width(ENTRIES);
    const PASSES: u32 = passes(ROWS, ENTRIES);

    #[inline(always)]
    fn entry_vartime(row: &[NielsEntry; ENTRIES], digit: Digit) -> &NielsEntry {
        let entry = &row[(digit.size as usize).wrapping_sub(1) % ENTRIES];
        select_unpredictable(digit.size == 0, &NIELS_IDENTITY, entry)
    }

    /// Reads the first pass's entries, so that their cache misses overlap instead of taking turns.
    fn touch_vartime(&self, scalar: &Scalar) {
        let mut seen = 0;
        for (index, row) in (1..).zip(&self.0) {
            let digit =
                Digit::booth(&scalar.0, (index * Self::PASSES - 1) * Self::WIDTH, Self::WIDTH);
            let [first, _, last] = Self::entry_vartime(row, digit);
            seen ^= first.0[0] ^ last.0[3];
        }
        black_box(seen);
    }

    /// Adds to the lanes of `sum` points that total `scalar` times the comb's point.
    ///
    /// A comb with several passes also doubles what `sum` held. With `SECRET`, whole rows are read.
    #[inline(always)]
    fn accumulate<B: Backend, const SECRET: bool>(
        &self,
        backend: B,
        sum: &mut Option<Completed<B>>,
        scalar: &Scalar,
    ) {
        outline!(backend, {
            if !SECRET {
                self.touch_vartime(scalar);
            }
            let mut scanned = [NIELS_IDENTITY; MAX_LANES];
            for pass in (0..Self::PASSES).rev() {
                for (group, rows) in self.0.chunks(B::LANES).enumerate() {
                    let (mut entries, mut negative) = ([&NIELS_IDENTITY; MAX_LANES], 0);
                    for (lane, (row, scanned)) in rows.iter().zip(&mut scanned).enumerate() {
                        let index = (group * B::LANES + lane) as u32 * Self::PASSES + pass;
                        let digit = Digit::booth(&scalar.0, index * Self::WIDTH, Self::WIDTH);
                        negative |= digit.negative << lane;
                        entries[lane] = if SECRET {
                            *scanned = backend.scan(&NIELS_IDENTITY, row, digit.size);
                            scanned
                        } else {
                            Self::entry_vartime(row, digit)
                        };
                    }
                    let addend = if SECRET {
                        Niels::load(backend, |lane| entries[lane]).negate_lanes(negative)
                    } else {
                        Niels::load_vartime(backend, |lane| entries[lane], negative)
                    };
                    match sum {
                        Some(sum) => sum.add_niels(&addend),
                        None => *sum = Some(Completed::from_niels(&addend)),
                    }
                }
                if let (Some(sum), 1..) = (&mut *sum, pass) {
                    (0..Self::WIDTH).for_each(|_| sum.double());
                }
            }
        });
    }
}

/// Evaluates `|backend| body` in lanes if that pays: every lane repeats the doublings.
macro_rules! with_comb_backend {
    (|$backend:ident| $body:expr) => {
        if lane_count() > 1 && BASE_COMB.0.len() >= 4 * lane_count() {
            with_lanes!(|$backend| $body)
        } else {
            with_serial!(|$backend| $body)
        }
    };
}

/// The sum of a point's lanes.
#[inline(always)]
fn total<B: Backend>(sum: &Option<Completed<B>>) -> Point {
    if let (1, Some(sum)) = (B::LANES, sum) {
        return sum.pack();
    }
    let mut lanes = [Point::IDENTITY; MAX_LANES];
    sum.iter().for_each(|sum| sum.store(&mut lanes));
    lanes[1..B::LANES].iter().fold(lanes[0], |total, lane| total.add(lane))
}

/// `scalar`·B, in constant time.
pub fn mul_base(scalar: &Scalar) -> Point {
    with_comb_backend!(|backend| mul_base_on(backend, scalar))
}

pub fn mul_base_on<B: Backend>(backend: B, scalar: &Scalar) -> Point {
    let mut sum = None;
    BASE_COMB.accumulate::<B, true>(backend, &mut sum, scalar);
    total(&sum)
}

/// A comb for a public point: 48 KiB, and a single pass.
#[derive(Clone, Debug)]
pub struct KeyComb(Comb<64, 8>);

impl KeyComb {
    /// Computes the table.
    #[inline]
    pub fn new(point: &Point) -> Self {
        let mut comb = Self(Comb([[NIELS_IDENTITY; 8]; 64]));
        multiples::fill(comb.0.0.as_flattened_mut(), multiples::comb(point, 64, 8));
        comb
    }

    /// `base`·B + `own`·(this point).
    pub fn double_base_mul_vartime(&self, base: &Scalar, own: &Scalar) -> Point {
        with_comb_backend!(|backend| self.double_base_mul_on(backend, base, own))
    }

    pub(crate) fn double_base_mul_on<B: Backend>(
        &self,
        backend: B,
        base: &Scalar,
        own: &Scalar,
    ) -> Point {
        let mut sum = None;
        PUBLIC_BASE_COMB.accumulate::<B, false>(backend, &mut sum, base);
        self.0.accumulate::<B, false>(backend, &mut sum, own);
        total(&sum)
    }
}
