//! The numbers that every method of verification reads.
//!
//! Take a signature (r, s) on a digest e under the key Q, in a group of order n with generator G.
//! It is valid if the point R = uG + vQ, where u = e/s and v = r/s, has x(R) = r modulo n. A batch
//! equation checks many at once, as Σ ξR = Σ ξ(uG + vQ). Each signature has its own randomizer ξ,
//! so that the errors of two forgeries cannot be made to cancel.

use alloc::vec::Vec;

use crate::math::{Affine, Field, Group, Term, Uint};

/// A well-formed item.
pub struct Entry<G: Group> {
    /// Its position among the chunk's items.
    pub place: usize,
    /// An index into the chunk's keys.
    pub key: usize,
    pub r: Uint,
    pub u: G::Scalar,
    pub v: G::Scalar,
    /// The recovery id as the caller gave it, which may be wrong.
    pub hint: Option<u8>,
    pub randomizer: Uint,
}

impl<G: Group> Entry<G> {
    /// r + jn, a candidate for x(R). `None` if it is too large for a field element: reducing it
    /// would give an x that is no longer r modulo n, and so let an invalid signature pass.
    pub fn abscissa(&self, j: u8) -> Option<G::F> {
        let mut x = self.r;
        for _ in 0..j {
            x = Some(x.wrapping_add(&G::ORDER)).filter(|sum| *sum > x)?;
        }
        G::F::from_uint(&x)
    }
}

/// The well-formed items of a chunk. Those with the same key are adjacent.
pub struct Chunk<G: Group> {
    pub group: G,
    pub keys: Vec<Affine<G::F>>,
    pub entries: Vec<Entry<G>>,
}

impl<G: Group> Chunk<G> {
    /// Σ ξ(uG + vQ) as scalars with their points: one term for G, and one for each key.
    pub fn right_side<'a>(&self, entries: impl Iterator<Item = &'a Entry<G>>) -> Vec<Term<G::F>> {
        let mut base = G::Scalar::ZERO;
        let mut by_key: Vec<(usize, G::Scalar)> = Vec::new();
        for entry in entries {
            let randomizer = G::scalar(&entry.randomizer);
            base = base + randomizer * entry.u;
            match by_key.last_mut() {
                Some((key, sum)) if *key == entry.key => *sum = *sum + randomizer * entry.v,
                _ => by_key.push((entry.key, randomizer * entry.v)),
            }
        }
        let keys = by_key.iter().map(|(key, sum)| (sum.to_uint(), self.keys[*key]));
        keys.chain([(base.to_uint(), G::generator())]).collect()
    }
}
