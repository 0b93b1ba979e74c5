//! Sums of a few multiples by Horner's rule, so that all share one chain of [`Group::step`]s.

use alloc::{vec, vec::Vec};

use super::digits::Uint;
use super::field::Field;
use super::group::{Affine, Group, Projective, chord, normalize};

/// From this many chains on, their share of an inversion costs less than projective formulas do.
const FEWEST_IN_STEP: usize = 192;

/// A scalar's size, whether it is negative, and the odd multiples of its point.
pub type Tabled<'a, F> = (Uint, bool, &'a [Affine<F>]);

/// One sum, as the list of what to do.
pub struct Chain<'a, F> {
    tables: Vec<&'a [Affine<F>]>,
    /// From the last to the first.
    links: Vec<Link>,
}

/// Adds `digit` times the point of a table. With a digit of zero, takes a step instead.
#[derive(Clone, Copy)]
struct Link {
    table: u8,
    digit: i8,
}

impl<'a, F: Field> Chain<'a, F> {
    pub fn new<G: Group<F = F>>(terms: &[Tabled<'a, F>]) -> Self {
        let recode = |(k, _, table): &Tabled<'_, F>| G::step_digits(k, table.len().ilog2() + 2);
        let digits: Vec<_> = terms.iter().map(recode).collect();
        let positions = digits.iter().map(Vec::len).max().unwrap_or(0);
        // A zero digit is written and then overwritten, since a branch on it would be mispredicted.
        let (mut links, mut length) =
            (vec![Link { table: 0, digit: 0 }; positions * (terms.len() + 1)], 0);
        for position in 0..positions {
            for (table, (digits, &(_, negative, _))) in (0..).zip(digits.iter().zip(terms)) {
                let digit = digits.get(position).copied().unwrap_or(0);
                links[length] = Link { table, digit: if negative { -digit } else { digit } };
                length += usize::from(digit != 0);
            }
            links[length].digit = 0;
            length += 1;
        }
        Self { tables: terms.iter().map(|term| term.2).collect(), links: links[..length].to_vec() }
    }

    /// The point that a link adds. Its digit is not zero.
    #[inline]
    fn addend<G: Group<F = F>>(&self, Link { table, digit }: Link) -> Affine<F> {
        let point = &self.tables[usize::from(table)][usize::from(digit.unsigned_abs() / 2)];
        if digit < 0 { G::negate(point) } else { *point }
    }

    fn follow<G: Group<F = F>>(&self, group: &G) -> Projective<F> {
        self.links.iter().rev().fold(Projective::INFINITY, |sum, &link| match link.digit {
            0 => group.step(&sum),
            _ => group.add(&sum, &self.addend::<G>(link)),
        })
    }
}

/// Each chain's sum.
pub fn follow_all<G: Group>(group: &G, chains: Vec<Chain<'_, G::F>>) -> Vec<Option<Affine<G::F>>> {
    // A Frobenius map takes no inversion in any form, so there would be too few to share.
    if G::BINARY || chains.len() < FEWEST_IN_STEP {
        return normalize::<G>(&Vec::from_iter(chains.iter().map(|chain| chain.follow(group))));
    }
    in_step(group, chains)
}

/// A sum that waits for the slope of its line.
struct Waiting<F> {
    chain: usize,
    addend: Affine<F>,
    /// At first only the numerator.
    slope: F,
    run: F,
}

/// In each round every chain follows its next link, whichever that is, in affine coordinates. The
/// round's slopes share one inversion, by Montgomery's trick. An addition then takes six products
/// instead of eleven, and a doubling seven instead of seven or eight.
///
/// A round is several short loops. The CPU can then work on neighbouring chains at once, and their
/// cache misses overlap.
fn in_step<G: Group>(group: &G, mut chains: Vec<Chain<'_, G::F>>) -> Vec<Option<Affine<G::F>>> {
    let mut sums: Vec<Option<Affine<G::F>>> = vec![None; chains.len()];
    let (mut links, mut round) = (Vec::new(), Vec::new());
    while chains.iter().any(|chain| !chain.links.is_empty()) {
        links.extend((0..).zip(&mut chains).filter_map(|(i, chain)| Some((i, chain.links.pop()?))));
        let additions = links.iter().filter(|(_, link)| link.digit != 0);
        let addends = Vec::from_iter(additions.map(|&(i, link)| (i, chains[i].addend::<G>(link))));

        for (chain, _) in links.drain(..).filter(|(_, link)| link.digit == 0) {
            if let Some(sum) = &sums[chain] {
                let [slope, run] = group.tangent(sum);
                round.push(Waiting { chain, addend: *sum, slope, run });
            }
        }
        for (chain, addend) in addends {
            match sums[chain].map(|sum| chord(group, &sum, &addend)) {
                Some(Some([slope, run])) => round.push(Waiting { chain, addend, slope, run }),
                Some(None) => sums[chain] = None,
                None => sums[chain] = Some(addend),
            }
        }

        divide(&mut round);
        for Waiting { chain, addend, slope, .. } in round.drain(..) {
            if let Some(sum) = &mut sums[chain] {
                *sum = group.add_along(sum, &addend, slope);
            }
        }
    }
    sums
}

/// Divides each numerator by its denominator: it is multiplied by the denominators before it, and
/// then by the inverse of those up to its own.
fn divide<F: Field>(round: &mut [Waiting<F>]) {
    let mut product = F::ONE;
    for Waiting { slope, run, .. } in round.iter_mut() {
        (product, *slope) = (product.mul_in_line(*run), slope.mul_in_line(product));
    }
    let mut inverse = product.invert().expect("no factor is zero");
    for Waiting { slope, run, .. } in round.iter_mut().rev() {
        (inverse, *slope) = (inverse.mul_in_line(*run), slope.mul_in_line(inverse));
    }
}
