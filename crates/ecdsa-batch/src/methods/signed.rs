//! Algorithm N′: the hints give each R with its sign, so one sum checks them all.

use alloc::vec::Vec;

use super::individual;
use crate::chunk::{Chunk, Entry};
use crate::math::{Affine, Group, multiscalar, window};

/// Fewer signatures than this are quicker to verify one by one than in a sum.
const MIN_SUM: usize = 3;
/// From this many hinted entries on, [`is_promising`] samples two, which then adds little time.
const MIN_PROBED: usize = 128;
/// A failed sum is split into this many parts.
const PARTS: usize = 8;
/// The cost of one single verification, where adding one signature to a sum costs 1.
const SINGLE: usize = 6;

/// An entry with the point R that its hint names.
type Lifted<'a, G> = (&'a Entry<G>, Affine<<G as Group>::F>);

/// Whether a sum is worth trying. If two signatures picked at random are both forged or wrongly
/// hinted, then probably most are, and even the square roots that recover each R would be wasted.
pub fn is_promising<G: Group>(chunk: &Chunk<G>) -> bool {
    let hinted: Vec<_> = chunk.entries.iter().filter(|entry| entry.hint.is_some()).collect();
    if hinted.len() < MIN_PROBED {
        return hinted.len() >= MIN_SUM;
    }
    // The randomizers pick the two, so that a sender cannot choose them.
    hinted[..2].iter().any(|picker| {
        let entry = hinted[window(&picker.randomizer, 0, 24) % hinted.len()];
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
        // Enough to try two of the eight parts, at len/8 + SINGLE each, with room for rounding. A
        // part that holds earns about enough to try six more.
        let credit = lifted.len() / 4 + 3 * SINGLE;
        Search { chunk, credit, doubtful: &mut doubtful }.split(&lifted);
    }
    doubtful
}

/// Whether Σ ξ(uG + vQ) − Σ ξR is the point at infinity.
fn holds<G: Group>(chunk: &Chunk<G>, lifted: &[Lifted<'_, G>]) -> bool {
    let mut terms = chunk.right_side(lifted.iter().map(|(entry, _)| *entry));
    terms.extend(lifted.iter().map(|(entry, point)| (entry.randomizer, G::negate(point))));
    multiscalar(&chunk.group, &terms).is_infinity()
}

/// The search for the bad signatures in a failed sum, on a budget.
///
/// Summing a part of m signatures costs m, plus about one single verification for the doublings.
/// If the sum holds, the m single verifications that it saves are added to the credit. A part that
/// the credit does not cover is left to single verification. As the credit is never negative, the
/// search and those verifications together cost at most the starting credit more than verifying
/// every signature alone, whatever the input.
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
