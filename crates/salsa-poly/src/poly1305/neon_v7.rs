//! The two lanes of ARMv7. Stable Rust has no intrinsics there: see neon_v7.c.

use saltflat_base::internal::{NeonV7, wipe};

use super::serial::{Accumulator, Residue};

/// Five limbs of 26 bits, each for two numbers.
#[repr(C, align(8))]
struct Pair([[u32; 2]; 5]);

unsafe extern "C" {
    fn saltflat_neon_poly1305(sums: &mut Pair, powers: &Pair, blocks: *const u8, groups: usize);
}

impl Drop for Pair {
    fn drop(&mut self) {
        wipe(self.0.as_flattened_mut());
    }
}

impl Pair {
    fn new(residues: &[Residue; 2]) -> Self {
        let limb = |(low, top): (u128, u32), i: usize| match (low >> (26 * i)) as u32 {
            limb if i < 4 => limb % (1 << 26),
            limb => limb | top << 24,
        };
        Self(core::array::from_fn(|i| residues.map(|residue| limb(residue.parts(), i))))
    }

    fn residue(&self, lane: usize) -> Residue {
        let limb = |i: usize| u128::from(self.0[i][lane]) << (26 * i);
        let low = Residue::new(limb(0) + limb(1) + limb(2) + limb(3), 0);
        low.add(&Residue::new(limb(4), self.0[4][lane] >> 24))
    }
}

/// As [`absorb`](super::lanes::absorb), but the last group is read serially, with each lane's sum
/// added at its own place.
pub fn absorb<'a>(_: NeonV7, state: &mut Accumulator, blocks: &'a [[u8; 16]]) -> &'a [[u8; 16]] {
    if blocks.len() < 12 {
        return blocks;
    }
    let groups = blocks.len() / 4 - 1;
    let (last, rest) = blocks[4 * groups..].split_at(4);
    let cube = (0..3).fold(Residue::new(1, 0), |power, _| state.times_r(&power));
    let powers = Pair::new(&[state.times_r(&cube), cube]);
    let mut sums = Pair::new(&[core::mem::take(&mut state.h), Residue::default()]);
    // SAFETY: a `NeonV7` exists, so the CPU has NEON. `blocks` holds that many groups of four.
    unsafe { saltflat_neon_poly1305(&mut sums, &powers, blocks.as_ptr().cast(), groups) };
    for (lane, pair) in last.chunks(2).enumerate() {
        state.h = state.h.add(&sums.residue(lane)).fold();
        state.absorb(pair, 1);
    }
    rest
}
