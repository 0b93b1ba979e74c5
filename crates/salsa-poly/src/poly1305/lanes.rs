//! Long messages, two blocks to a lane, in five limbs of 26 bits (the NEON paper, section 4).
//!
//! With n blocks in a group, a lane that holds h and gets the blocks a and b moves on to
//! (h + a)·r^n + b·r^(n − 1): its share of the sum, ready to meet the next group's a. The last
//! group is read serially, with each lane's share added at its own place.

use saltflat_field25519::internal::{Lanes, MAX_LANES, Packed, outline, unroll};

use super::serial::{Accumulator, Residue};

/// With fewer groups, the powers of r cost more than the lanes save.
const FEWEST_GROUPS: usize = 3;

/// Reads as many of the blocks as pays, and returns the others.
pub fn absorb<'a, L: Lanes>(
    v: L,
    state: &mut Accumulator,
    blocks: &'a [[u8; 16]],
) -> &'a [[u8; 16]] {
    absorb_with(L::COUNT, state, blocks, |powers, shares, bulk| {
        outline!(v, advance(v, powers, shares, bulk));
    })
}

/// [`absorb`], given the number of lanes and their [`advance`].
#[inline(always)]
pub fn absorb_with<'a>(
    lanes: usize,
    state: &mut Accumulator,
    blocks: &'a [[u8; 16]],
    advance: impl FnOnce(&[Residue; 2], &mut [Residue; MAX_LANES], &[[u8; 16]]),
) -> &'a [[u8; 16]] {
    let group = 2 * lanes;
    if blocks.len() < FEWEST_GROUPS * group {
        return blocks;
    }
    let (bulk, rest) = blocks.split_at((blocks.len() / group - 1) * group);
    let (last, rest) = rest.split_at(group);

    let lower = (0..group - 1).fold(Residue::new(1, 0), |power, _| state.times_r(&power));
    let powers = [state.times_r(&lower), lower];
    let mut shares = [Residue::default(); MAX_LANES];
    shares[0] = core::mem::take(&mut state.h);
    advance(&powers, &mut shares, bulk);
    for (share, pair) in shares.iter().zip(last.chunks(2)) {
        state.h = state.h.add(share).fold();
        state.absorb(pair, 1);
    }
    rest
}

/// Moves the shares on over whole groups.
///
/// A limb is below 2^27.1 going into a product and a factor below 5·2^26.4, so a column's ten terms
/// stay under 2^60. The carries leave each limb below 2^26 + 2^10.
#[inline(always)]
fn advance<L: Lanes>(
    v: L,
    powers: &[Residue; 2],
    shares: &mut [Residue; MAX_LANES],
    blocks: &[[u8; 16]],
) {
    let for_a = Factor::new(v, load(v, |_| &powers[0]));
    let for_b = Factor::new(v, load(v, |_| &powers[1]));
    let mut h = load(v, |lane| &shares[lane]);
    let one = v.splat(1 << 24);
    for group in blocks.chunks_exact(2 * L::COUNT) {
        let mut pairs = [Packed::ZERO; MAX_LANES];
        for (pair, bytes) in pairs.iter_mut().zip(group.as_flattened().as_chunks::<32>().0) {
            for (word, bytes) in pair.0.iter_mut().zip(bytes.as_chunks().0) {
                *word = u64::from_le_bytes(*bytes);
            }
        }
        let words = v.load(|lane| &pairs[lane]);
        let (mut a, b) = (split(v, words[0], words[1], one), split(v, words[2], words[3], one));
        unroll!(i in [0, 1, 2, 3, 4] {
            a[i] = v.add(a[i], h[i]);
        });
        // b does not wait for the last group's carries, so it goes first.
        let mut columns = [v.widen(one); 5];
        for_b.mul::<false>(v, &b, &mut columns);
        for_a.mul::<true>(v, &a, &mut columns);
        unroll!(i in [0, 3, 1, 4, 2, 0, 3] {
            let mut excess = v.shr(columns[i], 26);
            if i == 4 {
                excess = v.add_wide(excess, v.shl(excess, 2));
            }
            columns[i] = v.low_bits(columns[i], 26);
            columns[(i + 1) % 5] = v.add_wide(columns[(i + 1) % 5], excess);
        });
        unroll!(i in [0, 1, 2, 3, 4] {
            h[i] = v.narrow(columns[i]);
        });
    }
    let low = v.add_wide(v.widen(h[0]), v.shl(v.widen(h[1]), 26));
    let middle = v.add_wide(v.widen(h[2]), v.shl(v.widen(h[3]), 26));
    v.store([low, middle, v.widen(h[4]), low], |lane, Packed([low, middle, high, _])| {
        let rest = Residue::new(u128::from(high) << 104, (high >> 24) as u32);
        shares[lane] =
            Residue::new(low.into(), 0).add(&Residue::new(u128::from(middle) << 52, 0)).add(&rest);
    });
}

/// A power of r in every lane: its limbs, and five times each for the terms that wrap past 2^130.
struct Factor<L: Lanes>([[L::Narrow; 5]; 2]);

impl<L: Lanes> Factor<L> {
    #[inline(always)]
    fn new(v: L, limbs: [L::Narrow; 5]) -> Self {
        let mut wrapped = limbs;
        unroll!(i in [1, 2, 3, 4] {
            wrapped[i] = v.narrow(v.mul(limbs[i], v.splat(5)));
        });
        Self([limbs, wrapped])
    }

    /// Sets the columns to the product with x, or with `ADD` adds it to them.
    #[inline(always)]
    fn mul<const ADD: bool>(&self, v: L, x: &[L::Narrow; 5], columns: &mut [L::Wide; 5]) {
        unroll!(i in [0, 1, 2, 3, 4] {
            unroll!(k in [0, 1, 2, 3, 4] {
                let factor = v.operand(&self.0[usize::from(i > k)][(k + 5 - i) % 5]);
                columns[k] = if ADD || i > 0 { v.mul_add(columns[k], x[i], factor) } else { v.mul(x[i], factor) };
            });
        });
    }
}

#[inline(always)]
fn load<'a, L: Lanes>(v: L, lane: impl Fn(usize) -> &'a Residue) -> [L::Narrow; 5] {
    let mut rows = [Packed::ZERO; MAX_LANES];
    for (i, row) in rows[..L::COUNT].iter_mut().enumerate() {
        let (low, top) = lane(i).parts();
        *row = Packed::new(u128::from(top << 24), low);
    }
    let words = v.load(|lane| &rows[lane]);
    split(v, words[0], words[1], v.narrow(words[2]))
}

/// The limbs of low + high·2^64, with `top` added to the last.
#[inline(always)]
fn split<L: Lanes>(v: L, low: L::Wide, high: L::Wide, top: L::Narrow) -> [L::Narrow; 5] {
    [
        v.narrow(v.low_bits(low, 26)),
        v.narrow(v.low_bits(v.shr(low, 26), 26)),
        v.narrow(v.low_bits(v.add_wide(v.shr(low, 52), v.shl(high, 12)), 26)),
        v.narrow(v.low_bits(v.shr(high, 14), 26)),
        v.add(v.narrow(v.shr(high, 40)), top),
    ]
}
