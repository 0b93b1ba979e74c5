//! Long messages, two blocks to a lane (the NEON paper, section 4), in any limb layout.
//!
//! With n blocks in a group, a lane that holds h and gets the blocks a and b moves on to
//! (h + a)·r^n + b·r^(n − 1): its share of the sum, ready to meet the next group's a. In the last
//! group each block takes the power of r for its own place instead, and the shares add up.

use saltflat_field25519::internal::{Packed, outline, wipe};

use super::serial::{Accumulator, Residue};

/// The most lanes that any layout has.
const MAX_LANES: usize = if cfg!(target_arch = "x86_64") { 8 } else { 2 };

/// Arithmetic modulo 2^130 − 5 in some number of lanes.
pub trait Layout: Copy {
    /// The number of lanes.
    const COUNT: usize;
    /// With fewer blocks, the powers of r cost more than the lanes save.
    const FEWEST_BLOCKS: usize;
    /// One number in each lane.
    type Limbs: Copy;
    /// The same, ready to multiply by.
    type Factor;

    /// Runs `f` in its own function, with the lanes' instructions enabled.
    fn outline<R>(self, f: impl FnOnce() -> R) -> R;
    /// The two numbers of each lane: their low 128 bits are the halves of `pairs(lane)`, and the
    /// bits above, at most 4, are the first two words of `tops(lane)`.
    fn load<'a>(
        self,
        pairs: impl Fn(usize) -> &'a Packed,
        tops: impl Fn(usize) -> &'a Packed,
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
    outline!(v, absorb_groups(v, state, groups.as_flattened().as_chunks().0));
    rest
}

/// Two residues as `load` takes them.
#[inline(always)]
fn pack(a: &Residue, b: &Residue) -> [Packed; 2] {
    let ((a, a_top), (b, b_top)) = (a.parts(), b.parts());
    [Packed::new(b, a), Packed([a_top.into(), b_top.into(), 0, 0])]
}

#[inline(always)]
fn absorb_groups<L: Layout>(v: L, state: &mut Accumulator, pairs: &[[u8; 32]]) {
    let (mut powers, mut power) = ([[Packed::ZERO; 2]; MAX_LANES], Residue::new(1, 0));
    for lane in powers[..L::COUNT].iter_mut().rev() {
        let odd = state.times_r(&power);
        power = state.times_r(&odd);
        *lane = pack(&power, &odd);
    }
    let start = [pack(&state.h, &Residue::default()), [Packed::ZERO; 2]];
    let [mut h, _] = v.load(|lane| &start[lane.min(1)][0], |lane| &start[lane.min(1)][1]);

    let (bulk, last) = pairs.split_at(pairs.len() - L::COUNT);
    for (pairs, stride) in [(bulk, 0), (last, 1)] {
        let [x, y] = v.load(|lane| &powers[lane * stride][0], |lane| &powers[lane * stride][1]);
        let factors = [v.factor(&x), v.factor(&y)];
        for group in pairs.chunks_exact(L::COUNT) {
            let mut rows = [Packed::ZERO; MAX_LANES];
            for (row, bytes) in rows.iter_mut().zip(group) {
                for (word, bytes) in row.0.iter_mut().zip(bytes.as_chunks().0) {
                    *word = u64::from_le_bytes(*bytes);
                }
            }
            h = v.step(&h, &v.load(|lane| &rows[lane], |_| &Packed([1, 1, 0, 0])), &factors);
        }
    }
    state.h = v.total(&h).fold();
    wipe(powers.as_flattened_mut());
}
