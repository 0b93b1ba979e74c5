//! Multiplying the base point in constant time: one addition a digit, and few doublings or none (the
//! Ed25519 paper, section 4). Each lane takes a share of the table's rows.

use saltflat_field25519::internal::{
    Backend, MAX_LANES, Packed, invert_batch, outline, with_lanes, with_serial,
};
use zeroize::Zeroizing;

use crate::{
    digits::Digit,
    encoding::lane_count,
    formulas::{Completed, NIELS_IDENTITY, Niels, NielsEntry},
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

    /// With one scalar, fills the lanes of `sum` with points that total its multiple of the comb's
    /// point. With [`MAX_LANES`] of them, each lane gets the multiple of its own.
    #[inline(always)]
    fn accumulate<B: Backend, const N: usize>(
        &self,
        backend: B,
        sum: &mut Option<Completed<B>>,
        scalars: &[Scalar; N],
    ) {
        outline!(backend, {
            let share = if N == 1 { B::LANES } else { 1 };
            for pass in (0..Self::PASSES).rev() {
                for first in (0..ROWS.div_ceil(share)).map(|step| step * share) {
                    let (mut entries, mut negative) = ([NIELS_IDENTITY; MAX_LANES], 0);
                    for (lane, entry) in entries[..B::LANES].iter_mut().enumerate() {
                        let (row, scalar) = (first + lane % share, &scalars[lane % N].0);
                        let position = (row as u32 * Self::PASSES + pass) * Self::WIDTH;
                        let Some(row) = self.0.get(row) else { break };
                        let digit = Digit::booth(scalar, position, Self::WIDTH);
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
    if lane_count() > 1 && BASE_COMB.0.len() >= 4 * lane_count() {
        with_lanes!(|backend| mul_base_on(backend, scalar))
    } else {
        with_serial!(|backend| mul_base_on(backend, scalar))
    }
}

pub fn mul_base_on<B: Backend>(backend: B, scalar: &Scalar) -> Point {
    let mut sum = None;
    BASE_COMB.accumulate(backend, &mut sum, core::array::from_ref(scalar));
    sum.as_ref().map_or(Point::IDENTITY, Completed::total)
}

/// The most scalars that [`encode_base_multiples`] takes.
pub const MANY: usize = 32;

/// The encodings of the first `count` scalars' multiples of B, in constant time. They run one in
/// each lane, and share an inversion.
pub fn encode_base_multiples(scalars: &[Scalar; MANY], count: usize) -> [[u8; 32]; MANY] {
    let mut points = [Point::IDENTITY; MANY];
    // Idle lanes cost as much as busy ones.
    let in_lanes = if lane_count() > 1 { count - count % MAX_LANES } else { 0 };
    let groups = points[..in_lanes].chunks_mut(MAX_LANES).zip(scalars.as_chunks::<MAX_LANES>().0);
    for (points, scalars) in groups {
        with_lanes!(|backend| {
            let mut sum = None;
            BASE_COMB.accumulate(backend, &mut sum, scalars);
            sum.iter().for_each(|sum| sum.store(points));
        });
    }
    for (point, scalar) in points[in_lanes..count].iter_mut().zip(&scalars[in_lanes..]) {
        *point = mul_base(scalar);
    }
    let (mut inverses, mut encodings) = (Zeroizing::new([Packed::ZERO; MANY]), [[0; 32]; MANY]);
    invert_batch(&mut inverses[..count], |i| &points[i].z);
    for (i, encoding) in encodings[..count].iter_mut().enumerate() {
        *encoding = points[i].scaled(&inverses[i]).encode();
    }
    encodings
}
