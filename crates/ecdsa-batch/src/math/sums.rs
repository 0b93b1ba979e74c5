//! Many independent sums of points at once.
//!
//! Affine additions that share one inversion cost six products each, where a projective one costs
//! eleven. So every algorithm here arranges its work as additions that do not wait for each other.

use alloc::{vec, vec::Vec};
use core::mem;

use super::field::invert_all;
use super::group::{Affine, Group, chord};

/// Two points to add, and the slot that their sum goes back to.
type Pair<F> = (usize, Affine<F>, Affine<F>);

/// Numbered sums, each starting at infinity.
///
/// A slot holds at most one point. When a second arrives, both leave the slot and wait as a pair.
/// Each round adds all the waiting pairs, and their sums arrive at their slots like new points.
pub struct Sums<'a, G: Group> {
    group: &'a G,
    slots: Vec<Option<Affine<G::F>>>,
    waiting: Vec<Pair<G::F>>,
}

impl<'a, G: Group> Sums<'a, G> {
    /// The additions in a round: enough to spread the cost of its one inversion, and few enough to
    /// stay in the cache.
    const ROUND: usize = (32 << 10) / size_of::<Affine<G::F>>();

    pub fn new(group: &'a G, count: usize) -> Self {
        Self { group, slots: vec![None; count], waiting: Vec::new() }
    }

    pub fn add(&mut self, slot: usize, point: Affine<G::F>) {
        self.place(slot, point);
        while self.waiting.len() >= Self::ROUND {
            self.round();
        }
    }

    /// Adds the point or its negative.
    #[inline]
    pub fn add_signed(&mut self, slot: usize, point: &Affine<G::F>, negative: bool) {
        self.add(slot, if negative { G::negate(point) } else { *point });
    }

    pub fn finish(mut self) -> Vec<Option<Affine<G::F>>> {
        while !self.waiting.is_empty() {
            self.round();
        }
        self.slots
    }

    #[inline]
    fn place(&mut self, slot: usize, point: Affine<G::F>) {
        match self.slots[slot].take() {
            Some(other) => self.waiting.push((slot, other, point)),
            None => self.slots[slot] = Some(point),
        }
    }

    fn round(&mut self) {
        let count = self.waiting.len();
        let mut pairs = mem::replace(&mut self.waiting, Vec::with_capacity(count));
        let (mut rises, mut runs) = (Vec::with_capacity(count), Vec::with_capacity(count));
        pairs.retain(|(_, p, q)| {
            let Some([rise, run]) = chord(self.group, p, q) else { return false };
            rises.push(rise);
            runs.push(run);
            true
        });
        invert_all(&mut runs);
        for (((slot, p, q), rise), inverse) in pairs.iter().zip(rises).zip(runs) {
            self.place(*slot, self.group.add_along(p, q, rise * inverse));
        }
    }
}
