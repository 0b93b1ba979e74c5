//! Algorithms N and S2′, for which each R is known only up to its sign.

use alloc::{vec, vec::Vec};

use super::symbolic;
use crate::api::{MAX_GROUP, Randomization};
use crate::chunk::{Chunk, Entry};
use crate::math::{Affine, Chain, Field, Group, Sums, Uint, follow_all};
use crate::math::{multiscalar, normalize, odd_multiples};

/// The point ξR up to its sign. Only [`Randomization::Numeric`] computes a y.
pub struct Randomized<F> {
    x: F,
    y: Option<F>,
}

/// Whether the points, with some choice of signs, add up to the target.
pub type Equation<G> =
    fn(&G, &[Randomized<<G as Group>::F>], Option<Affine<<G as Group>::F>>) -> bool;

/// Checks the entries in groups of [`MAX_GROUP`]. Returns those whose group fails the equation, and
/// those for which no x(R) was found.
pub fn doubtful<G: Group>(
    chunk: &Chunk<G>,
    how: Randomization,
    equation: Equation<G>,
) -> Vec<&Entry<G>> {
    let group = &chunk.group;
    let (mut usable, mut points, mut doubtful) = (Vec::new(), Vec::new(), Vec::new());
    for entry in &chunk.entries {
        // x(R) = r + jn. On a prime curve n is close to the field's size, so j is nearly always 0.
        // On a Koblitz curve n is a quarter of it, so only a hint can give j.
        let j = entry.hint.map(|id| id / 2).or((!G::BINARY).then_some(0));
        let x = j.and_then(|j| entry.abscissa(j));
        match x.and_then(|x| randomize(group, x, &entry.randomizer, how)) {
            Some(point) => {
                usable.push(entry);
                points.push(point);
            }
            None => doubtful.push(entry),
        }
    }
    for (entries, points) in usable.chunks(MAX_GROUP).zip(points.chunks(MAX_GROUP)) {
        let target = multiscalar(group, &chunk.right_side(entries.iter().copied()));
        if !equation(group, points, normalize::<G>(&[target])[0]) {
            doubtful.extend(entries);
        }
    }
    doubtful
}

/// k times the point that has this x. `None` if no point of the group has it.
fn randomize<G: Group>(
    group: &G,
    x: G::F,
    k: &Uint,
    how: Randomization,
) -> Option<Randomized<G::F>> {
    let multiply = |group: &G, point| {
        let table = odd_multiples(group, &[point], if k.bit_width_vartime() < 32 { 2 } else { 4 });
        follow_all(group, vec![Chain::new::<G>(&[(*k, false, &table)])])[0]
    };
    let (x, y) = match how {
        Randomization::Numeric => {
            multiply(group, group.lift(x, false)?).map(|p| (p.x, Some(p.y)))?
        }
        // An x that is not on the curve is on its twist, and formulas without y do not notice. The
        // twist has points of small order, which a randomizer could send to infinity.
        _ if !group.is_abscissa(x) => return None,
        Randomization::Ladder => (ladder(group, x, k)?, None),
        Randomization::Seminumeric => {
            let (twist, point) = group.twist(x)?;
            (multiply(&twist, point)?.x, None)
        }
    };
    Some(Randomized { x, y })
}

/// x(kR) from x(R), for a nonzero k, by Montgomery's ladder. The pair is mR and (m + 1)R, where m
/// is the bits of k that have been read.
fn ladder<G: Group>(group: &G, x: G::F, k: &Uint) -> Option<G::F> {
    let start = [x, G::F::ONE];
    let mut pair = [start, group.ladder_double(start)];
    for position in (0..k.bit_width_vartime() - 1).rev() {
        let bit = usize::from(k.bit_vartime(position));
        pair[1 - bit] = group.ladder_add(pair[0], pair[1], x);
        pair[bit] = group.ladder_double(pair[bit]);
    }
    let [x, z] = pair[0];
    Some(x * z.invert()?)
}

/// Algorithm N: tries every choice of signs. The first point's sign stays fixed, since flipping all
/// the signs negates the sum, and only its x is compared.
pub fn n<G: Group>(group: &G, points: &[Randomized<G::F>], target: Option<Affine<G::F>>) -> bool {
    let mut choices = vec![None];
    for (index, &Randomized { x, y }) in points.iter().enumerate() {
        let Some(point) = y.map(|y| Affine { x, y }).or_else(|| group.lift(x, false)) else {
            return false;
        };
        let signs = &[point, G::negate(&point)][..if index == 0 { 1 } else { 2 }];
        let mut sums = Sums::new(group, signs.len() * choices.len());
        let pairs = choices.iter().flat_map(|sum| signs.iter().map(move |point| (sum, point)));
        for (slot, (sum, point)) in pairs.enumerate() {
            sum.iter().chain([point]).for_each(|point| sums.add(slot, *point));
        }
        choices = sums.finish();
    }
    choices.iter().any(|sum| sum.map(|point| point.x) == target.map(|point| point.x))
}

/// Algorithm S2′: puts half of the points on each side of the equation, with every y a symbol.
pub fn s2_prime<G: Group>(
    group: &G,
    points: &[Randomized<G::F>],
    target: Option<Affine<G::F>>,
) -> bool {
    let xs: Vec<_> = points.iter().map(|point| point.x).collect();
    let (left, right) = xs.split_at(xs.len().div_ceil(2));
    symbolic::sides_can_meet(group, left, right, target).unwrap_or(false)
}
