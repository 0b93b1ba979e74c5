//! Sums of a few multiples by Horner's rule, so that all share one chain of [`Group::step`]s.

use alloc::{vec, vec::Vec};

use super::digits::Uint;
use super::field::Field;
use super::group::{Affine, Group, Projective, chord, normalize};

/// From this many chains on, their share of an inversion costs less than projective formulas do.
const FEWEST_IN_STEP: usize = 96;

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

    /// The point that a link adds, if it adds one.
    #[inline]
    fn addend<G: Group<F = F>>(&self, Link { table, digit }: Link) -> Option<Affine<F>> {
        (digit != 0).then(|| {
            let point = &self.tables[usize::from(table)][usize::from(digit.unsigned_abs() / 2)];
            if digit < 0 { G::negate(point) } else { *point }
        })
    }

    fn follow<G: Group<F = F>>(&self, group: &G) -> Projective<F> {
        self.links.iter().rev().fold(Projective::INFINITY, |sum, &link| {
            match self.addend::<G>(link) {
                Some(point) => group.add(&sum, &point),
                None => group.step(&sum),
            }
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

/// A sum that waits for the inverse of its slope's denominator.
struct Waiting<F> {
    chain: usize,
    addend: Affine<F>,
    run: F,
    /// The slope's numerator, times the denominators of all those before it.
    scaled_rise: F,
}

/// In each round every chain follows its next link, whichever that is, in affine coordinates. The
/// round's slopes share one inversion, by Montgomery's trick. An addition then takes six products
/// instead of eleven, and a doubling seven instead of seven or eight.
fn in_step<G: Group>(group: &G, mut chains: Vec<Chain<'_, G::F>>) -> Vec<Option<Affine<G::F>>> {
    let (mut sums, mut round) = (vec![None; chains.len()], Vec::with_capacity(chains.len()));
    for _ in 0..chains.iter().map(|chain| chain.links.len()).max().unwrap_or(0) {
        let mut product = G::F::ONE;
        for (number, (chain, sum)) in chains.iter_mut().zip(&mut sums).enumerate() {
            let Some(link) = chain.links.pop() else { continue };
            let (addend, slope) = match (&*sum, chain.addend::<G>(link)) {
                (Some(p), Some(q)) => (q, chord(group, p, &q)),
                (Some(p), None) => (*p, Some(group.tangent(p))),
                (None, first) => {
                    *sum = first;
                    continue;
                }
            };
            let Some([rise, run]) = slope else {
                *sum = None;
                continue;
            };
            round.push(Waiting { chain: number, addend, run, scaled_rise: rise * product });
            product = product * run;
        }
        let mut inverse = product.invert().expect("no factor is zero");
        while let Some(Waiting { chain, addend, run, scaled_rise }) = round.pop() {
            let slope = scaled_rise * inverse;
            inverse = inverse * run;
            sums[chain] = sums[chain].map(|sum| group.add_along(&sum, &addend, slope));
        }
    }
    sums
}
