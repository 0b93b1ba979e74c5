//! The two lanes of ARMv7. Stable Rust has no intrinsics there: see neon_v7.c.

use saltflat_field25519::internal::NeonV7;

use super::{
    lanes::absorb_with,
    serial::{Accumulator, Residue},
};

/// Five limbs of 26 bits, each for two numbers.
#[repr(C, align(8))]
struct Pair([[u32; 2]; 5]);

unsafe extern "C" {
    fn saltflat_neon_poly1305(shares: &mut Pair, powers: &Pair, blocks: *const u8, groups: usize);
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

/// See [`absorb`](super::lanes::absorb).
pub fn absorb<'a>(_: NeonV7, state: &mut Accumulator, blocks: &'a [[u8; 16]]) -> &'a [[u8; 16]] {
    absorb_with(2, state, blocks, |powers, shares, bulk| {
        let (mut pair, powers) = (Pair::new(shares), Pair::new(powers));
        // SAFETY: a `NeonV7` exists, so the CPU has NEON. `bulk` holds that many groups of four.
        unsafe { saltflat_neon_poly1305(&mut pair, &powers, bulk.as_ptr().cast(), bulk.len() / 4) };
        *shares = [pair.residue(0), pair.residue(1)];
    })
}
