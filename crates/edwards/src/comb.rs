//! Multiplying the base point in constant time: one addition a digit, and few doublings or none (the
//! Ed25519 paper, section 4). Each lane takes a share of the table's rows.

use saltflat_field25519::internal::{
    Backend, MAX_LANES, Packed, invert_batch, outline, with_lanes, with_serial,
};
use zeroize::Zeroizing;

use crate::{
    digits::Digit,
    formulas::{Completed, NIELS_IDENTITY, Niels, NielsEntry},
    lanes::{filled_lanes, lane_count},
    multiples::{digit_width, passes},
    point::Point,
    scalar::Scalar,
    tables::BASE_COMB,
};

/// Multiples of one point, as [`multiples::comb`](crate::multiples::comb) lays them out.
///
/// A row serves one digit in each pass, and the sum is doubled between passes: fewer rows, more
/// doublings.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub struct Comb<const ROWS: usize, const ENTRIES: usize>(pub(crate) [[NielsEntry; ENTRIES]; ROWS]);

impl<const ROWS: usize, const ENTRIES: usize> Comb<ROWS, ENTRIES> {
    const WIDTH: u32 = digit_width(ENTRIES);
    const PASSES: u32 = passes(ROWS, ENTRIES);

    /// Gives each lane of `sum` its own scalar's multiple of the comb's point. If they are to
    /// `SHARE` one scalar, they get points that total its multiple.
    #[inline(always)]
    fn accumulate<'a, B: Backend, const SHARE: bool>(
        &self,
        backend: B,
        sum: &mut Option<Completed<B>>,
        scalar: impl Fn(usize) -> &'a Scalar,
    ) {
        outline!(backend, {
            let share = if SHARE { B::LANES } else { 1 };
            for pass in (0..Self::PASSES).rev() {
                for first in (0..ROWS.div_ceil(share)).map(|step| step * share) {
                    let (mut entries, mut negative) = ([NIELS_IDENTITY; MAX_LANES], 0);
                    for (lane, entry) in entries[..B::LANES].iter_mut().enumerate() {
                        let row = first + lane % share;
                        let position = (row as u32 * Self::PASSES + pass) * Self::WIDTH;
                        let Some(row) = self.0.get(row) else { break };
                        let digit = Digit::booth(&scalar(lane).0, position, Self::WIDTH);
                        negative |= digit.negative << lane;
                        *entry = backend.scan(&NIELS_IDENTITY, row, digit.size);
                    }
                    let addend = Niels::load(backend, |lane| &entries[lane]).negate_lanes(negative);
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

/// `scalar`·B, in constant time.
pub fn mul_base(scalar: &Scalar) -> Point {
    // Every lane repeats the doublings, so lanes pay only with enough rows.
    // Eight would save less than it costs to total them.
    if lane_count(4) > 1 && BASE_COMB.0.len() >= 4 * lane_count(4) {
        with_lanes!(4, |backend| mul_base_on(backend, scalar))
    } else {
        with_serial!(|backend| mul_base_on(backend, scalar))
    }
}

pub fn mul_base_on<B: Backend>(backend: B, scalar: &Scalar) -> Point {
    let mut sum = None;
    BASE_COMB.accumulate::<B, true>(backend, &mut sum, |_| scalar);
    sum.as_ref().map_or(Point::IDENTITY, Completed::total)
}

/// The most scalars that [`encode_base_multiples`] takes.
pub const MANY: usize = 32;

/// The encodings of the first `count` scalars' multiples of B, in constant time. They run one in
/// each lane, and share an inversion.
pub fn encode_base_multiples(scalars: &[Scalar; MANY], count: usize) -> [[u8; 32]; MANY] {
    let mut points = [Point::IDENTITY; MANY];
    let mut done = 0;
    while done < count {
        let (points, scalars) = (&mut points[done..count], &scalars[done..count]);
        done += if let Some(lanes) = filled_lanes(scalars.len()) {
            with_lanes!(lanes, |backend| {
                let mut sum = None;
                BASE_COMB.accumulate::<_, false>(backend, &mut sum, |lane| &scalars[lane]);
                sum.iter().for_each(|sum| sum.store(points));
            });
            lanes
        } else {
            points[0] = mul_base(&scalars[0]);
            1
        };
    }
    let (mut inverses, mut encodings) = (Zeroizing::new([Packed::ZERO; MANY]), [[0; 32]; MANY]);
    invert_batch(&mut inverses[..count], |i| &points[i].z);
    for (i, encoding) in encodings[..count].iter_mut().enumerate() {
        *encoding = points[i].scaled(&inverses[i]).encode();
    }
    encodings
}
