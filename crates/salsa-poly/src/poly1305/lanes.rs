//! Long messages, two blocks to a lane (the NEON paper, section 4), in any limb layout.
//!
//! The tag is a sum of blocks, each times r to the power of its distance from the end. With n blocks
//! in a group, lane j accumulates the terms of the blocks 2j and 2j + 1 of every group. Call those a
//! and b. The lane's next a is n places after this a, and n − 1 after b, so its sum h moves on to
//! (h + a)·r^n + b·r^(n − 1). In the last group the distances are those to the end instead, n − 2j
//! and n − 2j − 1, and then the lanes' sums add up.

use saltflat_base::internal::{Row, Token, outline, wipe};

use super::serial::{Accumulator, Residue};

/// The most lanes that any layout has.
const MAX_LANES: usize = if cfg!(target_arch = "x86_64") { 8 } else { 2 };
/// The most lanes whose powers of r are computed one after another on the integer unit. Further
/// lanes get theirs from a vector product.
const SERIAL_LANES: usize = if MAX_LANES < 4 { MAX_LANES } else { 4 };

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
    let (bulk, last) = groups.split_at(groups.len() - 2 * L::COUNT);
    outline!(v, {
        let mut powers = Powers([[[0; 4]; 2]; SERIAL_LANES]);
        powers.compute(state, L::COUNT.min(SERIAL_LANES));
        // What came before is as far from the end as the first block, so the first lane takes it.
        let start = [pack(&state.h, &Residue::default()), [[0; 4]; 2]];
        let [mut sums, _] = v.load(|lane| &start[lane.min(1)][0], |lane| &start[lane.min(1)][1]);
        for (groups, stride) in [(bulk, 0), (last, 1)] {
            let factors = powers.factors(v, stride);
            for group in groups.chunks_exact(2 * L::COUNT) {
                sums = v.step(&sums, &load_group(v, group), &factors);
            }
        }
        state.h = v.total(&sums).fold();
    });
    rest
}

/// Each lane's two blocks, with the 1 that follows a whole block.
#[inline(always)]
fn load_group<L: Layout>(v: L, group: &[[u8; 16]]) -> [L::Limbs; 2] {
    let mut rows = [[0; 4]; MAX_LANES];
    for (row, bytes) in rows.iter_mut().zip(group.as_flattened().as_chunks::<32>().0) {
        for (word, bytes) in row.iter_mut().zip(bytes.as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
    }
    v.load(|lane| &rows[lane], |_| &[1, 1, 0, 0])
}

/// Two residues as `load` takes them.
#[inline(always)]
fn pack(a: &Residue, b: &Residue) -> [Row; 2] {
    let ((a, a_top), (b, b_top)) = (a.parts(), b.parts());
    [[a as u64, (a >> 64) as u64, b as u64, (b >> 64) as u64], [a_top.into(), b_top.into(), 0, 0]]
}

/// a·b in each lane, ready to multiply by.
#[inline(always)]
pub fn multiply<L: Layout>(v: L, a: &L::Limbs, b: &L::Limbs) -> L::Factor {
    let [zero, _] = v.load(|_| &[0; 4], |_| &[0; 4]);
    v.factor(&v.step(&zero, &[*a, zero], &[v.factor(b), v.factor(&zero)]))
}

/// The two powers of r that each lane needs in the last group: the last lane's are r^2 and r, those
/// of the one before r^4 and r^3, and so on. Of eight lanes, it holds the last four.
struct Powers([[Row; 2]; SERIAL_LANES]);

impl Powers {
    #[inline(always)]
    fn compute(&mut self, state: &Accumulator, lanes: usize) {
        let mut even = Residue::new(1, 0);
        for lane in (0..lanes).rev() {
            let odd = state.times_r(&even);
            even = state.times_r(&odd);
            self.0[lane] = pack(&even, &odd);
        }
    }

    /// With a `stride` of 1 each lane gets its own. With 0 all get the first lane's, r^n and r^(n − 1).
    #[inline(always)]
    fn factors<L: Layout>(&self, v: L, stride: usize) -> [L::Factor; 2] {
        let pair = |lane: usize| &self.0[lane * stride % SERIAL_LANES];
        let [x, y] = v.load(|lane| &pair(lane)[0], |lane| &pair(lane)[1]);
        if L::COUNT <= SERIAL_LANES {
            return [v.factor(&x), v.factor(&y)];
        }
        // Of eight lanes, the first four need the powers of the last four times r^8.
        let one = &[[1, 0, 0, 0], [0; 4]];
        let scale = |lane: usize| if lane * stride < SERIAL_LANES { &self.0[0] } else { one };
        let [scale, _] = v.load(|lane| &scale(lane)[0], |lane| &scale(lane)[1]);
        [multiply(v, &x, &scale), multiply(v, &y, &scale)]
    }
}

impl Drop for Powers {
    #[inline(always)]
    fn drop(&mut self) {
        wipe(self.0.as_flattened_mut().as_flattened_mut());
    }
}
