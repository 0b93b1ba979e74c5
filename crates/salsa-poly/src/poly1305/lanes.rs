//! Long messages, two blocks to a lane (the NEON paper, section 4), in any limb layout.
//!
//! With n blocks in a group, a lane that holds h and gets the blocks a and b moves on to
//! (h + a)·r^n + b·r^(n − 1): its share of the sum, ready to meet the next group's a. In the last
//! group each block takes the power of r for its own place instead, and the shares add up.

use saltflat_base::internal::{Row, Token, outline, wipe};

use super::serial::{Accumulator, Residue};

/// The most lanes that any layout has.
const MAX_LANES: usize = if cfg!(target_arch = "x86_64") { 8 } else { 2 };
/// The most lanes whose powers of r come from the integer unit, where each waits for the last.
pub const SERIAL_LANES: usize = if MAX_LANES < 4 { MAX_LANES } else { 4 };

/// Arithmetic modulo 2^130 − 5 in some number of lanes.
pub trait Layout: Token {
    /// The number of lanes.
    const COUNT: usize;
    /// With fewer blocks, the powers of r cost more than the lanes save.
    const FEWEST_BLOCKS: usize;
    /// One number in each lane.
    type Limbs: Copy;
    /// The same, ready to multiply by.
    type Factor;

    /// The two numbers of each lane: their low 128 bits are the halves of `pairs(lane)`, and the
    /// bits above, at most 4, are the first two words of `tops(lane)`.
    fn load<'a>(
        self,
        pairs: impl Fn(usize) -> &'a Row,
        tops: impl Fn(usize) -> &'a Row,
    ) -> [Self::Limbs; 2];
    /// Prepares a loaded number.
    fn factor(self, limbs: &Self::Limbs) -> Self::Factor;
    /// (h + a)·x + b·y, carried enough to be the next h.
    fn step(
        self,
        h: &Self::Limbs,
        blocks: &[Self::Limbs; 2],
        factors: &[Self::Factor; 2],
    ) -> Self::Limbs;
    /// The sum of the lanes.
    fn total(self, h: &Self::Limbs) -> Residue;
}

/// Reads as many of the blocks as pays, and returns the others.
#[inline]
pub fn absorb<'a, L: Layout>(
    v: L,
    state: &mut Accumulator,
    blocks: &'a [[u8; 16]],
) -> &'a [[u8; 16]] {
    if blocks.len() < L::FEWEST_BLOCKS {
        return blocks;
    }
    let (groups, rest) = blocks.split_at(blocks.len() - blocks.len() % (2 * L::COUNT));
    outline!(v, {
        let mut powers = Powers::new();
        for lane in (0..L::COUNT.min(SERIAL_LANES)).rev() {
            powers.extend(lane, state);
        }
        Shares::new(v, &powers, state).finish(&powers, state, groups.as_flattened());
    });
    rest
}

/// Two residues as `load` takes them.
#[inline(always)]
fn pack(a: &Residue, b: &Residue) -> [Row; 2] {
    let ((a, a_top), (b, b_top)) = (a.parts(), b.parts());
    [[a as u64, (a >> 64) as u64, b as u64, (b >> 64) as u64], [a_top.into(), b_top.into(), 0, 0]]
}

/// a·b in each lane, ready to multiply by.
#[inline(always)]
pub fn product<L: Layout>(v: L, a: &L::Limbs, b: &L::Limbs) -> L::Factor {
    let [zero, _] = v.load(|_| &[0; 4], |_| &[0; 4]);
    v.factor(&v.step(&zero, &[*a, zero], &[v.factor(b), v.factor(&zero)]))
}

/// The powers of r for each lane's two places in a group, or in its last eight places.
pub struct Powers {
    lanes: [[Row; 2]; SERIAL_LANES],
    highest: Residue,
}

impl Powers {
    #[inline(always)]
    pub fn new() -> Self {
        Self { lanes: [[[0; 4]; 2]; SERIAL_LANES], highest: Residue::new(1, 0) }
    }

    /// Computes one lane's. The last lane goes first.
    #[inline(always)]
    pub fn extend(&mut self, lane: usize, state: &Accumulator) {
        let odd = state.times_r(&self.highest);
        self.highest = state.times_r(&odd);
        self.lanes[lane] = pack(&self.highest, &odd);
    }

    /// With a `stride` of 1 each lane gets its own, and with 0 the first lane's.
    #[inline(always)]
    fn factors<L: Layout>(&self, v: L, stride: usize) -> [L::Factor; 2] {
        let pair = |lane: usize| &self.lanes[lane * stride % SERIAL_LANES];
        let [x, y] = v.load(|lane| &pair(lane)[0], |lane| &pair(lane)[1]);
        if L::COUNT <= SERIAL_LANES {
            return [v.factor(&x), v.factor(&y)];
        }
        // Of eight lanes, the first four need the powers of the last four times r^8.
        let one = &[[1, 0, 0, 0], [0; 4]];
        let scale = |lane: usize| if lane * stride < SERIAL_LANES { &self.lanes[0] } else { one };
        let [scale, _] = v.load(|lane| &scale(lane)[0], |lane| &scale(lane)[1]);
        [product(v, &x, &scale), product(v, &y, &scale)]
    }
}

impl Drop for Powers {
    #[inline(always)]
    fn drop(&mut self) {
        wipe(self.lanes.as_flattened_mut().as_flattened_mut());
    }
}

/// Each lane's share of the sum, part of the way through a message.
pub struct Shares<L: Layout> {
    v: L,
    h: L::Limbs,
    factors: [L::Factor; 2],
}

impl<L: Layout> Shares<L> {
    /// The bytes in a group.
    pub const GROUP: usize = 32 * L::COUNT;

    /// Takes over from `state`.
    #[inline(always)]
    pub fn new(v: L, powers: &Powers, state: &Accumulator) -> Self {
        let start = [pack(&state.h, &Residue::default()), [[0; 4]; 2]];
        let [h, _] = v.load(|lane| &start[lane.min(1)][0], |lane| &start[lane.min(1)][1]);
        Self { v, h, factors: powers.factors(v, 0) }
    }

    /// Reads one group.
    #[inline(always)]
    pub fn absorb(&mut self, group: &[u8]) {
        let mut rows = [[0; 4]; MAX_LANES];
        for (row, bytes) in rows.iter_mut().zip(group.as_chunks::<32>().0) {
            for (word, bytes) in row.iter_mut().zip(bytes.as_chunks().0) {
                *word = u64::from_le_bytes(*bytes);
            }
        }
        let blocks = self.v.load(|lane| &rows[lane], |_| &[1, 1, 0, 0]);
        self.h = self.v.step(&self.h, &blocks, &self.factors);
    }

    /// Reads the last groups, at least one, and hands back to `state`.
    #[inline(always)]
    pub fn finish(mut self, powers: &Powers, state: &mut Accumulator, groups: &[u8]) {
        let (bulk, last) = groups.split_at(groups.len() - Self::GROUP);
        for (groups, is_last) in [(bulk, false), (last, true)] {
            if is_last {
                self.factors = powers.factors(self.v, 1);
            }
            for group in groups.chunks_exact(Self::GROUP) {
                self.absorb(group);
            }
        }
        state.h = self.v.total(&self.h).fold();
    }
}
