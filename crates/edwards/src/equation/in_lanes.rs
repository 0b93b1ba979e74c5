//! An equation in each lane: Straus's method with digits at fixed positions, so that the lanes stay
//! in step.

use core::array::from_fn;

use saltflat_base::internal::outline;
use saltflat_field25519::internal::{Backend, MAX_LANES};

use super::{Cofactor, Equation};
use crate::{
    group::{
        point::{CACHED_IDENTITY, Point},
        point_per_lane::{Cached, Completed, Extended, Niels},
    },
    mul::{
        multiples::digit_width,
        tables::BASE_MULTIPLES,
        variable_base::{self, ENTRIES, WIDTH},
    },
    scalar::{ORDER, digits::Digit},
};

/// Says of as many equations as there are lanes whether each holds, and returns that number.
pub fn check_vartime<B: Backend>(
    backend: B,
    equations: &[Equation<'_>],
    cofactor: Cofactor,
    verdicts: &mut [bool],
) -> usize {
    let equations = &equations[..B::LANES];
    let sums: [_; MAX_LANES] = from_fn(|lane| equations.get(lane).map(Equation::shorten_vartime));
    let Some(first) = &sums[0] else { return 0 };
    let sums: [_; MAX_LANES] = from_fn(|lane| sums[lane].as_ref().unwrap_or(first));
    // B's tables hold only odd multiples, so its scalar must be odd. If it is not, adding ℓ makes it so.
    let bases = sums.map(|sum| sum.base.0).map(|s| if s.0[0] & 1 == 1 { s } else { s.add(&ORDER) });
    let base_width = digit_width(BASE_MULTIPLES[0].len());
    let bits =
        sums.iter().flat_map(|sum| &sum.scalars).fold(0, |bits, s| s.bits_vartime().max(bits));

    let mut points = [[Point::IDENTITY; MAX_LANES]; 2];
    for (lane, (equation, sum)) in equations.iter().zip(sums).enumerate() {
        let a = equation.point(1);
        (points[0][lane], points[1][lane]) =
            (equation.point(0), if sum.negative { a.neg() } else { a });
    }
    let mut tables = [[[CACHED_IDENTITY; ENTRIES + 1]; MAX_LANES]; 2];
    let mut differences = [Point::BLANK; MAX_LANES];
    outline!(backend, {
        for (i, table) in tables.iter_mut().enumerate() {
            let points = Extended::load(backend, |lane| &points[i][lane]);
            variable_base::multiples(&points, |index, lane, position, value| {
                table[lane][index + 1][position] = value;
            });
        }
        let mut sum = Completed::identity(backend);
        for position in (0..=(bits / WIDTH * WIDTH).max(128 - base_width)).rev() {
            sum.double();
            for (i, table) in tables.iter().enumerate().filter(|_| position % WIDTH == 0) {
                let (sizes, negative) =
                    digits::<B>(|lane| Digit::booth(&sums[lane].scalars[i], position, WIDTH));
                let addend = Cached::load(backend, |lane| &table[lane][sizes[lane]]);
                sum.add_cached(&addend, negative);
            }
            let base_digit_here = position % base_width == 0 && position < 128;
            for (half, table) in (0..).zip(&BASE_MULTIPLES).filter(|_| base_digit_here) {
                let position = position + 128 * half;
                let (sizes, negative) =
                    digits::<B>(|lane| Digit::odd(&bases[lane], position, base_width));
                sum.add_niels(&Niels::load_vartime(
                    backend,
                    |lane| &table[sizes[lane] / 2],
                    negative,
                ));
            }
        }
        sum.store(&mut differences);
    });
    for (verdict, difference) in verdicts.iter_mut().zip(&differences[..equations.len()]) {
        *verdict = cofactor.accepts(difference);
    }
    B::LANES
}

/// The size of each lane's digit, and the lanes whose digit is negative.
#[inline(always)]
fn digits<B: Backend>(digit: impl Fn(usize) -> Digit) -> ([usize; MAX_LANES], u32) {
    let (mut sizes, mut negative) = ([0; MAX_LANES], 0);
    for (lane, size) in sizes[..B::LANES].iter_mut().enumerate() {
        let digit = digit(lane);
        *size = digit.size as usize;
        negative |= digit.negative << lane;
    }
    (sizes, negative)
}
