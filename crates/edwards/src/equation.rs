//! Checking Schnorr's equation s·B = R + k·A: alone, or one equation in each lane.
//!
//! Both ways write k as a ratio n/c modulo 8ℓ and compute c·(s·B − R − k·A), in which every scalar
//! has half the length. That is exact even for points of mixed order, since c is prime to 8ℓ.

use core::array::from_fn;

use saltflat_field25519::internal::{Backend, MAX_LANES, outline, with_lanes};

use crate::{
    chain::with_chain,
    digits::Digit,
    euclid::ratio_vartime,
    formulas::{CACHED_IDENTITY, Cached, Completed, Extended, Niels},
    lanes::filled_lanes,
    multiples::digit_width,
    multiscalar::straus::{self, Strand},
    point::{Affine, Point},
    scalar::{ORDER, Scalar},
    tables::BASE_MULTIPLES,
    uint::U256,
    variable_base::{self, ENTRIES, WIDTH},
};

/// Whether an equation is multiplied by 8, which hides any difference of small order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cofactor {
    /// 8s·B = 8R + 8k·A.
    Cleared,
    /// s·B = R + k·A.
    Kept,
}

impl Cofactor {
    /// Whether an equation holds, given the difference of its sides.
    pub fn accepts(self, difference: &Point) -> bool {
        match self {
            Self::Cleared => difference.is_small_order(),
            Self::Kept => difference.is_identity(),
        }
    }
}

/// The public values of one equation.
#[derive(Clone, Copy, Debug)]
pub struct Equation<'a> {
    /// The response.
    pub s: &'a Scalar,
    /// The commitment.
    pub r: &'a Affine,
    /// The challenge.
    pub k: &'a Scalar,
    /// The public key.
    pub a: &'a Affine,
}

/// base·B + scalars[0]·R ± scalars[1]·A, where the scalars have about 128 bits.
struct Shortened {
    base: Scalar,
    scalars: [U256; 2],
    /// Whether the sign is minus.
    negative: bool,
}

impl Equation<'_> {
    /// Whether the equation holds.
    pub fn holds_vartime(&self, cofactor: Cofactor) -> bool {
        let sum = self.shorten_vartime();
        with_chain!(|chain| {
            let mut strands = Strand::blanks::<2>(chain);
            for (i, (strand, scalar)) in strands.iter_mut().zip(&sum.scalars).enumerate() {
                strand.set_vartime(chain, scalar, &self.point(i), i == 1 && sum.negative);
            }
            cofactor.accepts(&straus::sum_vartime(chain, &sum.base, &mut strands))
        })
    }

    /// R for 0, A for 1.
    fn point(&self, i: usize) -> Point {
        if i == 0 { self.r } else { self.a }.extended()
    }

    /// −c·s·B + c·R ± n·A.
    #[inline(never)]
    fn shorten_vartime(&self) -> Shortened {
        let ratio = ratio_vartime(self.k);
        Shortened {
            base: -(self.s * Scalar(ratio.denominator)),
            scalars: [ratio.denominator, ratio.numerator],
            negative: ratio.negative,
        }
    }
}

/// Says of each equation whether it holds, given at most [`MAX_LANES`] of them.
pub fn check_each_vartime(equations: &[Equation<'_>], cofactor: Cofactor) -> [bool; MAX_LANES] {
    let mut verdicts = [false; MAX_LANES];
    let mut done = 0;
    // In WebAssembly a chain fills both lanes by itself.
    if MAX_LANES > 1 && !cfg!(target_family = "wasm") {
        while let Some(lanes) = filled_lanes(equations.len() - done) {
            let (equations, verdicts) = (&equations[done..][..lanes], &mut verdicts[done..]);
            with_lanes!(lanes, |backend| check_lanes_vartime(
                backend, equations, cofactor, verdicts
            ));
            done += lanes;
        }
    }
    for (equation, verdict) in equations.iter().zip(&mut verdicts).skip(done) {
        *verdict = equation.holds_vartime(cofactor);
    }
    verdicts
}

/// Straus's method again, but with digits at fixed positions, so that the lanes stay in step.
pub fn check_lanes_vartime<B: Backend>(
    backend: B,
    equations: &[Equation<'_>],
    cofactor: Cofactor,
    verdicts: &mut [bool],
) {
    let sums: [_; MAX_LANES] = from_fn(|lane| equations.get(lane).map(Equation::shorten_vartime));
    let Some(first) = &sums[0] else { return };
    let sums: [_; MAX_LANES] = from_fn(|lane| sums[lane].as_ref().unwrap_or(first));
    // The base point's tables hold only odd multiples, and adding ℓ changes nothing.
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
