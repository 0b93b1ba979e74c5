//! An equation in each lane: Straus's method with digits at fixed positions, so that the lanes stay
//! in step.

use saltflat_base::internal::outline;
use saltflat_field25519::internal::{Backend, MAX_LANES, Packed};

use super::{Cofactor, Equation, Shortened};
use crate::{
    group::{
        point::{CACHED_IDENTITY, Point},
        point_per_lane::{Cached, Completed, Extended, Niels},
    },
    mul::{
        multiples::digit_width,
        tables::BASE_MULTIPLES,
        variable_base::{ENTRIES, WIDTH},
    },
    scalar::{Scalar, digits::Digit, made_odd_vartime, uint::U256},
};

/// Each lane's `base`·B + `scalars[0]`·`points[0]` + `scalars[1]`·`points[1]`.
struct Sums {
    base: [U256; MAX_LANES],
    scalars: [[U256; MAX_LANES]; 2],
    points: [[Point; MAX_LANES]; 2],
    /// The length of the longest of `scalars`.
    bits: u32,
}

impl Sums {
    /// Spare lanes compute 1·B, since B's scalar must be odd. Their results are ignored.
    #[inline(never)]
    fn of_vartime(equations: &[Equation<'_>]) -> Self {
        let mut sums = Self {
            base: [Scalar::ONE.0; MAX_LANES],
            scalars: [[U256::ZERO; MAX_LANES]; 2],
            points: [[Point::IDENTITY; MAX_LANES]; 2],
            bits: 0,
        };
        for (lane, equation) in equations.iter().enumerate() {
            let Shortened { base, scalars, negative } = equation.shorten_vartime();
            // B's tables hold only odd multiples, so its scalar must be odd.
            sums.base[lane] = made_odd_vartime(&base);
            for (i, scalar) in scalars.into_iter().enumerate() {
                let point = equation.point(i);
                sums.points[i][lane] = if i == 1 && negative { point.neg() } else { point };
                sums.scalars[i][lane] = scalar;
                sums.bits = sums.bits.max(scalar.bits_vartime());
            }
        }
        sums
    }
}

/// Says of the first equations, at most one for each lane, whether each holds. Returns their number.
pub fn check_vartime<B: Backend>(
    backend: B,
    equations: &[Equation<'_>],
    cofactor: Cofactor,
    verdicts: &mut [bool],
) -> usize {
    let equations = &equations[..equations.len().min(B::LANES)];
    let Sums { base, scalars, points, bits } = &Sums::of_vartime(equations);
    let base_width = digit_width(BASE_MULTIPLES[0].len());
    let mut tables = [[[CACHED_IDENTITY; ENTRIES + 1]; MAX_LANES]; 2];
    let mut differences = [Point::BLANK; MAX_LANES];
    outline!(backend, {
        for (i, table) in tables.iter_mut().enumerate() {
            let points = Extended::load(backend, |lane| &points[i][lane]);
            multiples(&points, |index, lane, position, value| {
                table[lane][index + 1][position] = value;
            });
        }
        let mut sum = Completed::identity(backend);
        // Starts at the highest digit. Booth's must cover `bits` + 1 bits, and B's cover 128.
        for position in (0..=(bits / WIDTH * WIDTH).max(128 - base_width)).rev() {
            sum.double();
            for (i, table) in tables.iter().enumerate().filter(|_| position % WIDTH == 0) {
                let (sizes, negative) =
                    digits::<B>(|lane| Digit::booth(&scalars[i][lane], position, WIDTH));
                let addend = Cached::load(backend, |lane| &table[lane][sizes[lane]]);
                sum.add_cached(&addend, negative);
            }
            let base_digit_here = position % base_width == 0 && position < 128;
            for (half, table) in (0..).zip(&BASE_MULTIPLES).filter(|_| base_digit_here) {
                let position = position + 128 * half;
                let (sizes, negative) =
                    digits::<B>(|lane| Digit::odd(&base[lane], position, base_width));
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
    equations.len()
}

/// Hands `sink` 1 to [`ENTRIES`] times each lane's point: the multiple's index, then what
/// [`Cached::store`] gives.
#[inline(always)]
fn multiples<B: Backend>(point: &Extended<B>, mut sink: impl FnMut(usize, usize, usize, Packed)) {
    let (step, mut multiple) = (point.cached(), *point);
    for index in 0..ENTRIES {
        if index > 0 {
            multiple = multiple.plus_cached(&step).extended();
        }
        multiple.cached().store(|lane, position, value| sink(index, lane, position, value));
    }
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
