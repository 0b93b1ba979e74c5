//! Tables of multiples.

use alloc::vec::Vec;

use super::digits::{Uint, signed_digit};
use super::field::Field;
use super::group::{Affine, Group, Projective, normalize};
use super::sums::Sums;

/// The generator's table and a key's are read together, and two of this size fit a second-level
/// cache.
const MAX_TABLE_BYTES: usize = 320 << 10;
/// How many points of a table are computed at once, which bounds the working memory.
const TABLE_PIECE: usize = 512;

/// For each point P in turn: P, 3P, 5P and so on, below 2^(width − 1) P.
pub fn odd_multiples<G: Group>(
    group: &G,
    points: &[Affine<G::F>],
    width: u32,
) -> Vec<Affine<G::F>> {
    if width == 2 {
        return points.to_vec();
    }
    let doubles = add_pairs(group, points.iter().map(|point| [*point; 2]).collect());
    progressions(group, points, doubles, 1 << (width - 2))
}

/// For each start P and its stride D: P, P + D, P + 2D and so on, `length` points, a power of two.
///
/// When m points of a row are known, one round adds mD to each, which gives the next m, and doubles
/// mD for the round after. No addition in a round waits for another, so they share an inversion.
fn progressions<G: Group>(
    group: &G,
    starts: &[Affine<G::F>],
    mut strides: Vec<Affine<G::F>>,
    length: usize,
) -> Vec<Affine<G::F>> {
    let mut table = Vec::with_capacity(starts.len() * length);
    for start in starts {
        table.resize(table.len() + length, *start);
    }
    for known in (0..length.ilog2()).map(|round| 1 << round) {
        let mut pairs = Vec::with_capacity(starts.len() * (known + 1));
        for (row, stride) in table.chunks(length).zip(&strides) {
            pairs.extend(row[..known].iter().map(|point| [*point, *stride]));
        }
        if 2 * known < length {
            pairs.extend(strides.iter().map(|stride| [*stride; 2]));
        }
        let mut sums = add_pairs(group, pairs);
        strides = sums.split_off(starts.len() * known);
        for (row, sums) in table.chunks_mut(length).zip(sums.chunks(known)) {
            row[known..2 * known].copy_from_slice(sums);
        }
    }
    table
}

/// Each pair is two small positive multiples of one point, so no sum is at infinity.
fn add_pairs<G: Group>(group: &G, pairs: Vec<[Affine<G::F>; 2]>) -> Vec<Affine<G::F>> {
    let mut sums = Sums::new(group, pairs.len());
    for (slot, pair) in pairs.into_iter().enumerate() {
        pair.into_iter().for_each(|point| sums.add(slot, point));
    }
    sums.finish().into_iter().map(|sum| sum.expect("the order is a large prime")).collect()
}

/// Row i holds d·2^(width·i)·P for d from 1 to 2^(width − 1). A multiple of P is then one entry or
/// its negative from each row, picked by the scalar's signed digits, with no doubling.
pub struct Table<G: Group> {
    width: u32,
    points: Vec<Affine<G::F>>,
}

impl<G: Group> Table<G> {
    /// The table that makes building it and `uses` multiplications cheapest together.
    pub fn new(group: &G, point: &Affine<G::F>, uses: usize) -> Self {
        let rows = |width| (G::ORDER.bit_width_vartime() / width + 1) as usize;
        // In additions: a row takes one for each entry to build, and one for each use.
        let cost = |&width: &u32| rows(width) * (uses + (1 << (width - 1)));
        let bytes = |width| (rows(width) * size_of::<Affine<G::F>>()) << (width - 1);
        let width = (2..)
            .take_while(|&width| bytes(width) <= MAX_TABLE_BYTES)
            .min_by_key(cost)
            .unwrap_or(2);

        let mut power = Projective { x: point.x, y: point.y, z: G::F::ONE };
        let mut powers = Vec::new();
        for _ in 0..rows(width) {
            powers.push(power);
            power = (0..width).fold(power, |power, _| group.double(&power));
        }
        let powers: Vec<_> = normalize::<G>(&powers).into_iter().flatten().collect();
        let length = 1 << (width - 1);
        let mut points = Vec::with_capacity(powers.len() * length);
        for piece in powers.chunks(TABLE_PIECE / length) {
            points.extend(progressions(group, piece, piece.to_vec(), length));
        }
        Self { width, points }
    }

    /// Adds k times the point to one of the sums.
    pub fn add_multiple(&self, k: &Uint, slot: usize, sums: &mut Sums<'_, G>) {
        for (index, row) in (0..).zip(self.points.chunks(1 << (self.width - 1))) {
            let digit = signed_digit(k, index, self.width);
            if digit != 0 {
                sums.add_signed(slot, &row[digit.unsigned_abs() - 1], digit < 0);
            }
        }
    }
}
