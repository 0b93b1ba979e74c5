//! Algorithm N′: the hints give each R with its sign, so one sum checks them all.

use alloc::vec::Vec;

use crate::chunk::{Chunk, Entry};
use crate::individual;
use crate::math::{Affine, Group, multiscalar, window};

/// Fewer signatures than this are quicker alone.
const MIN_SUM: usize = 3;
/// From this size, two single verifications add little to the cost of a good batch.
const MIN_PROBED: usize = 128;
/// A failed sum is split into this many.
const PARTS: usize = 8;
/// Costs are counted in terms of a sum: about this many make one single verification.
const SINGLE: usize = 6;

/// An entry with the point R that its hint names.
type Lifted<'a, G> = (&'a Entry<G>, Affine<<G as Group>::F>);

/// Whether a sum is worth trying. If two signatures picked at random are both forged or wrongly
/// hinted, then most are, and even their square roots would be wasted.
pub fn is_promising<G: Group>(chunk: &Chunk<G>) -> bool {
    let hinted: Vec<_> = chunk.entries.iter().filter(|entry| entry.hint.is_some()).collect();
    if hinted.len() < MIN_PROBED {
        return hinted.len() >= MIN_SUM;
    }
    hinted[..2].iter().any(|dice| {
        let entry = hinted[window(&dice.randomizer, 0, 24) % hinted.len()];
        individual::recovery_id(chunk, entry) == entry.hint
    })
}

/// The entries that no sum accepts.
pub fn doubtful<G: Group>(chunk: &Chunk<G>) -> Vec<&Entry<G>> {
    let (mut lifted, mut doubtful) = (Vec::new(), Vec::new());
    for entry in &chunk.entries {
        let lift = |id: u8| chunk.group.lift(entry.abscissa(id / 2)?, id % 2 == 1);
        match entry.hint.and_then(lift) {
            Some(point) => lifted.push((entry, point)),
            None => doubtful.push(entry),
        }
    }
    if !lifted.is_empty() && !holds(chunk, &lifted) {
        // Enough to try two parts. One that is cleared pays for the others.
        let credit = lifted.len() / 4 + 3 * SINGLE;
        Search { chunk, credit, doubtful: &mut doubtful }.split(&lifted);
    }
    doubtful
}

fn holds<G: Group>(chunk: &Chunk<G>, lifted: &[Lifted<'_, G>]) -> bool {
    let mut terms = chunk.right_side(lifted.iter().map(|(entry, _)| *entry));
    terms.extend(lifted.iter().map(|(entry, point)| (entry.randomizer, G::negate(point))));
    multiscalar(&chunk.group, &terms).is_infinity()
}

/// The search for the bad signatures in a failed sum. Sums spend credit and cleared signatures
/// earn it, so that no input costs much more than verifying one by one.
struct Search<'a, 'b, G: Group> {
    chunk: &'a Chunk<G>,
    credit: usize,
    doubtful: &'b mut Vec<&'a Entry<G>>,
}

impl<'a, G: Group> Search<'a, '_, G> {
    fn split(&mut self, failed: &[Lifted<'a, G>]) {
        // All the parts are tried before any is split, since the good ones bring the credit.
        let mut bad = Vec::new();
        for part in failed.chunks(failed.len().div_ceil(PARTS)) {
            let cost = part.len() + SINGLE;
            if part.len() < MIN_SUM || cost > self.credit {
                self.doubtful.extend(part.iter().map(|(entry, _)| *entry));
                continue;
            }
            self.credit -= cost;
            if holds(self.chunk, part) {
                self.credit += SINGLE * part.len();
            } else {
                bad.push(part);
            }
        }
        bad.into_iter().for_each(|part| self.split(part));
    }
}
