//! Building tables of a point's multiples, at build time and at run time.

use core::iter;

use saltflat_base::internal::outline;
use saltflat_field25519::internal::{Fe, Packed, dispatch, invert_batch};

use crate::group::point::{D2, NielsEntry, Point};

/// The bits that Booth's digits must cover: one more than a scalar below ℓ has.
const SIGNED_BITS: u32 = 254;

/// The bits in a signed digit whose sizes are 1 to `entries`, a power of two.
#[inline(always)]
pub const fn digit_width(entries: usize) -> u32 {
    entries.ilog2() + 1
}

/// How many digits share each row of a comb of this shape.
#[inline(always)]
pub const fn passes(rows: usize, entries: usize) -> u32 {
    SIGNED_BITS.div_ceil(digit_width(entries)).div_ceil(rows as u32)
}

/// The points of a comb, row by row: row r is 1 to `entries` times 2^(width·passes·r)·`point`.
///
/// Inlined with the two above, so that a constant shape leaves no division to run beside secrets.
#[inline(always)]
pub fn comb(point: &Point, rows: usize, entries: usize) -> impl Iterator<Item = Point> {
    // The next row starts width·passes doublings on, and this row's last entry has had width − 1.
    let doublings = digit_width(entries) * (passes(rows, entries) - 1) + 1;
    let (mut first, mut last) = (*point, *point);
    (0..rows * entries).map(move |i| {
        // A mask, since the constant-time checks allow no division.
        if i & (entries - 1) != 0 {
            last = last.add(&first);
        } else if i != 0 {
            first = last.double_times(doublings);
            last = first;
        }
        last
    })
}

/// The points of a wide comb, row by row. With Pᵢ = 2^(64r + 8i)·`point`, entry n of row r is P₇
/// plus the other seven, each added if its bit of n is set and else subtracted.
pub fn wide_comb(point: &Point) -> impl Iterator<Item = Point> {
    let (mut tooth, mut last, mut steps) = (*point, *point, [*point; 7]);
    (0..4 * 128usize).map(move |n| {
        if n % 128 != 0 {
            // Counting up sets bit i and clears those below it, which adds 2·(Pᵢ − Σ of lower P).
            last = last.add(&steps[n.trailing_zeros() as usize % 7]);
            return last;
        }
        let mut below = Point::IDENTITY;
        for i in 0..8 {
            last = tooth.sub(&below);
            if let Some(step) = steps.get_mut(i) {
                *step = last.double_times(1);
            }
            (below, tooth) = (below.add(&tooth), tooth.double_times(8));
        }
        last
    })
}

/// The first `count` odd multiples of `point`, and then as many of 2^128 times it.
pub fn odd_multiples(point: &Point, count: usize) -> impl Iterator<Item = Point> {
    let (mut last, mut twice) = (*point, *point);
    (0..2 * count).map(move |i| {
        if i == 0 || i == count {
            last = if i == 0 { last } else { point.double_times(128) };
            twice = last.double_times(1);
        } else {
            last = last.add(&twice);
        }
        last
    })
}

/// Writes points as table entries, until either runs out. The points may be secret.
pub fn fill(entries: &mut [NielsEntry], mut points: impl Iterator<Item = Point>) {
    fill_from(entries, &mut || points.next(), false);
}

/// The same for public points, which is faster where all have Z = 1, as freshly decoded ones do.
#[cfg(any(test, feature = "alloc"))]
pub fn fill_vartime(entries: &mut [NielsEntry], mut points: impl Iterator<Item = Point>) {
    fill_from(entries, &mut || points.next(), true);
}

/// Not generic, so that it is compiled once.
fn fill_from(
    entries: &mut [NielsEntry],
    next_point: &mut dyn FnMut() -> Option<Point>,
    public: bool,
) {
    /// The points that share an inversion.
    const BLOCK: usize = if usize::BITS == 64 || cfg!(target_family = "wasm") { 48 } else { 16 };
    for entries in entries.chunks_mut(BLOCK) {
        let mut block = [Point::IDENTITY; BLOCK];
        for (slot, point) in block[..entries.len()].iter_mut().zip(iter::from_fn(&mut *next_point))
        {
            *slot = point;
        }
        let mut inverses = [Packed::ONE; BLOCK];
        let affine = public && block.iter().all(|point| point.z == Packed::ONE);
        if !affine {
            invert_batch(&mut inverses[..entries.len()], |i| &block[i].z);
        }
        for ((entry, point), inverse) in entries.iter_mut().zip(&block).zip(&inverses) {
            dispatch!(Serial(backend) => outline!(backend, {
                let load = |value| Fe::splat(backend, value);
                let [mut x, mut y, mut t] = [load(&point.x), load(&point.y), load(&point.t)];
                if !affine {
                    let inverse = &load(inverse);
                    (x, y, t) = (x * inverse, y * inverse, t * inverse);
                }
                *entry = [(&y + &x).pack(), (&y - &x).pack(), (t * load(&D2)).pack()];
            }));
        }
    }
}
