//! One Poly1305 block on MULX, in two thirds of the instructions that the compiler takes. It runs
//! between a cipher's rounds, where the number of instructions counts and their latency does not.

use core::arch::asm;

use saltflat_base::internal::Adx;

use super::serial::{Accumulator, Residue};

/// An [`Accumulator`] in registers.
pub struct Mulx {
    /// The words of r, and the second times 5/4.
    r: [u64; 3],
    h: [u64; 3],
}

impl Mulx {
    /// Takes over from `state`.
    #[inline(always)]
    pub fn new(_: Adx, state: &Accumulator) -> Self {
        let (r, (h, top)) = (state.r(), state.h.parts());
        Self::of([r as u64, (r >> 64) as u64], [h as u64, (h >> 64) as u64, top.into()])
    }

    #[inline(always)]
    fn of([r0, r1]: [u64; 2], h: [u64; 3]) -> Self {
        Self { r: [r0, r1, r1 + (r1 >> 2)], h }
    }

    /// Reads a whole block, within the bounds of [`Accumulator::times_r`].
    #[inline(always)]
    pub fn absorb(&mut self, block: &[u8; 16]) {
        let [h0, h1, h2] = &mut self.h;
        // SAFETY: whoever made `self` had an `Adx`, so the CPU has MULX. It reads only the block's 16 bytes.
        unsafe {
            asm!(
                "add rdx, [{block}]", "adc {h1}, [{block} + 8]", "adc {h2}, 1",
                // The two columns of `times_r`, and then their sum with the top word's products.
                "mulx {high0}, {low0}, {r0}", "mulx {high1}, {low1}, {r1}",
                "mov rdx, {h1}",
                "mulx {t}, {h1}, {wrapped}", "add {low0}, {h1}", "adc {high0}, {t}",
                "mulx {t}, {h1}, {r0}", "add {low1}, {h1}", "adc {high1}, {t}",
                "mov {h1}, {h2}", "imul {h1}, {wrapped}", "imul {h2}, {r0}",
                "add {h1}, {low1}", "adc {h2}, {high1}",
                "add {h1}, {high0}", "adc {h2}, 0",
                // Reduce by 2^130 ≡ 5, as `Residue::fold` does.
                "mov rdx, {h2}", "and {h2:e}, 3", "shr rdx, 2", "lea rdx, [rdx + 4 * rdx]",
                "add rdx, {low0}", "adc {h1}, 0", "adc {h2}, 0",
                inout("rdx") *h0, h1 = inout(reg) *h1, h2 = inout(reg) *h2,
                block = in(reg) block, r0 = in(reg) self.r[0], r1 = in(reg) self.r[1],
                wrapped = in(reg) self.r[2],
                low0 = out(reg) _, high0 = out(reg) _, low1 = out(reg) _, high1 = out(reg) _,
                t = out(reg) _,
                options(readonly, nostack),
            );
        }
    }

    /// Hands back to `state`.
    #[inline(always)]
    pub fn finish(self, state: &mut Accumulator) {
        let [h0, h1, h2] = self.h;
        state.h = Residue::new(u128::from(h1) << 64 | u128::from(h0), h2 as u32);
    }
}

/// The words of h after a block, given the clamped r, for `cargo xtask prove`.
#[inline(always)]
pub fn one_block(_: Adx, r: [u64; 2], h: [u64; 3], block: &[u8; 16]) -> [u64; 3] {
    let mut mulx = Mulx::of(r, h);
    mulx.absorb(block);
    mulx.h
}

#[test]
fn carries_at_the_edges_match_the_portable_code() {
    use std::io::{Write, stderr};

    let Some(adx) = saltflat_base::internal::Cpu::get().adx else {
        // The harness would capture `eprintln!`, and may have left its own line unfinished.
        return stderr().write_all(b"\nSKIPPED Poly1305 on MULX: no ADX here\n").unwrap();
    };
    let words = [0, 1, 4, 1 << 63, u64::MAX - 4, u64::MAX].map(u128::from);
    let edges = || words.into_iter().flat_map(move |high| words.map(|low| high << 64 | low));
    for (r, h) in edges().flat_map(|r| edges().map(move |h| (r, h))) {
        for (block, top) in edges().map(u128::to_le_bytes).zip((0..5).cycle()) {
            let [mut ours, mut portable] = [(); 2].map(|()| Accumulator::new(&r.to_le_bytes()));
            (ours.h, portable.h) = (Residue::new(h, top), Residue::new(h, top));
            let mut mulx = Mulx::new(adx, &ours);
            mulx.absorb(&block);
            mulx.finish(&mut ours);
            portable.absorb(&[block], 1);
            assert_eq!(ours.h.parts(), portable.h.parts());
        }
    }
}
