//! The sum of many multiples of points.
//!
//! Straus's method serves few terms and Pippenger's many. Both rewrite the sum as Σ 2^i·Cᵢ, where
//! each column Cᵢ is a plain sum of points, and one chain of doublings then joins the columns. As
//! all terms share that chain, a Koblitz curve's Frobenius map would save next to nothing here.

use alloc::vec::Vec;

use super::digits::{Uint, naf, signed_digit};
use super::group::{Affine, Group, Projective};
use super::multiples::odd_multiples;
use super::sums::Sums;

/// A scalar, and the point that it multiplies.
pub type Term<F> = (Uint, Affine<F>);

const STRAUS_WIDTH: u32 = 5;
const MAX_BUCKET_WIDTH: u32 = 12;

pub fn multiscalar<G: Group>(group: &G, terms: &[Term<G::F>]) -> Projective<G::F> {
    let lengths = || terms.iter().map(|(k, _)| k.bit_width_vartime());
    let (longest, total) = (lengths().max().unwrap_or(0), lengths().sum::<u32>());
    // Estimated additions. Straus: one for each nonzero digit, and a table for each term.
    // Pippenger: one for each digit, and in each window the buckets, the lines and an overhead.
    let by_tables = total / (STRAUS_WIDTH + 1) + ((terms.len() as u32) << (STRAUS_WIDTH - 2));
    let by_buckets =
        |width: u32| (total + longest * ((1 << (width - 1)) + (2 << (width / 2)) + 16)) / width;
    let best = (4..=MAX_BUCKET_WIDTH).min_by_key(|&width| by_buckets(width));

    let mut columns = Sums::new(group, (longest + MAX_BUCKET_WIDTH + 1) as usize);
    match best.filter(|&width| by_buckets(width) < by_tables) {
        Some(width) => pippenger(group, terms, longest / width + 1, width, &mut columns),
        None => straus(group, terms, &mut columns),
    }
    let mut sum = Projective::INFINITY;
    for column in columns.finish().iter().rev().skip_while(|column| column.is_none()) {
        sum = group.double(&sum);
        if let Some(point) = column {
            sum = group.add(&sum, point);
        }
    }
    sum
}

/// For each nonzero digit d at position i of a term's scalar, adds d times its point to column i.
fn straus<G: Group>(group: &G, terms: &[Term<G::F>], columns: &mut Sums<'_, G>) {
    let (units, terms): (Vec<&Term<G::F>>, Vec<_>) = terms.iter().partition(|t| t.0 == Uint::ONE);
    units.iter().for_each(|(_, point)| columns.add(0, *point));
    let points: Vec<_> = terms.iter().map(|(_, point)| *point).collect();
    let tables = odd_multiples(group, &points, STRAUS_WIDTH);
    for ((k, _), table) in terms.iter().zip(tables.chunks(1 << (STRAUS_WIDTH - 2))) {
        for (position, digit) in naf(k, STRAUS_WIDTH).into_iter().enumerate() {
            if digit != 0 {
                let point = &table[usize::from(digit.unsigned_abs() / 2)];
                columns.add_signed(position, point, digit < 0);
            }
        }
    }
}

/// In each window of the scalars, bucket B(d) sums the points whose digit is d, and the window
/// contributes Σ d·B(d).
///
/// The usual running sum for that is serial, so its additions could not share inversions. Instead,
/// write d = low + side·high, which lays the buckets out in a square. With L(v) the sum of the line
/// of buckets that have low = v, and H(v) of those that have high = v,
///
/// Σ d·B(d) = Σ v·L(v) + side·Σ v·H(v).
///
/// There are few lines, so each is multiplied by its v simply by adding it to one column for each
/// set bit of v.
fn pippenger<G: Group>(
    group: &G,
    terms: &[Term<G::F>],
    windows: u32,
    width: u32,
    columns: &mut Sums<'_, G>,
) {
    let split = width.div_ceil(2);
    let side = 1 << split;
    let mut lines = Sums::new(group, 2 * side * windows as usize);
    for index in 0..windows {
        let mut buckets = Sums::new(group, (1 << (width - 1)) + 1);
        for (k, point) in terms {
            let digit = signed_digit(k, index, width);
            if digit != 0 {
                buckets.add_signed(digit.unsigned_abs(), point, digit < 0);
            }
        }
        for (digit, bucket) in filled(buckets) {
            for (half, value) in [digit % side, digit / side].into_iter().enumerate() {
                if value != 0 {
                    lines.add((2 * index as usize + half) * side + value, bucket);
                }
            }
        }
    }
    for (line, point) in filled(lines) {
        let (index, half, value) = (line / side / 2, line / side % 2, line % side);
        let position = index * width as usize + half * split as usize;
        for bit in (0..split as usize).filter(|bit| (value >> bit) & 1 == 1) {
            columns.add(position + bit, point);
        }
    }
}

/// The sums that are not at infinity, with their numbers.
fn filled<G: Group>(sums: Sums<'_, G>) -> impl Iterator<Item = (usize, Affine<G::F>)> + use<G> {
    sums.finish().into_iter().enumerate().filter_map(|(slot, sum)| Some((slot, sum?)))
}
