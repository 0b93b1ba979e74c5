//! Four full 64-bit limbs on MULX and the two carry chains of ADX.
//!
//! Any 256-bit value stands for its residue. Magnitude 1 means below 2^255 + 2^240: with one such
//! operand, the 38 that stands in for a carry out of a sum cannot itself carry out.

use core::arch::asm;

use saltflat_base::internal::{Adx, LaneBits, mask};

use crate::element::{Backend, Packed};

type Limbs = [u64; 4];

/// An `asm!` block of register arithmetic, for a function that takes an [`Adx`].
macro_rules! arithmetic {
    ($($body:tt)+) => {
        // SAFETY: an `Adx` exists, so the CPU has BMI2 and ADX. The block touches only the
        // registers that it declares.
        unsafe { asm!($($body)+ options(pure, nomem, nostack)) }
    };
}

/// low + top·2^256 at magnitude 1, for top < 2^32: all from bit 255 up comes down times 19.
#[inline(always)]
fn fold(_: Adx, (low, top): (Limbs, u64)) -> Limbs {
    let [mut r0, mut r1, mut r2, mut r3] = low;
    arithmetic!(
        "btr {r3}, 63", "adc {top}, {top}",
        "imul {top}, {top}, 19",
        "add {r0}, {top}", "adc {r1}, 0", "adc {r2}, 0", "adc {r3}, 0",
        r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
        top = inout(reg) top => _,
    );
    [r0, r1, r2, r3]
}

/// low + high·2^256, where 2^256 ≡ 38.
#[inline(always)]
fn reduce(adx: Adx, [low, high]: [Limbs; 2]) -> Limbs {
    fold(adx, adx.add_row(low, 38, &high))
}

/// Adds or subtracts, then does the same with 38 if that wrapped around 2^256.
macro_rules! wrapping {
    ($first:literal, $next:literal, $a:ident, $b:ident) => {{
        let [mut r0, mut r1, mut r2, mut r3] = *$a;
        arithmetic!(
            concat!($first, " {r0}, {b0}"), concat!($next, " {r1}, {b1}"),
            concat!($next, " {r2}, {b2}"), concat!($next, " {r3}, {b3}"),
            "sbb {b0}, {b0}", "and {b0:e}, 38",
            concat!($first, " {r0}, {b0}"), concat!($next, " {r1}, 0"),
            concat!($next, " {r2}, 0"), concat!($next, " {r3}, 0"),
            r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
            b0 = inout(reg) $b[0] => _, b1 = in(reg) $b[1], b2 = in(reg) $b[2], b3 = in(reg) $b[3],
        );
        [r0, r1, r2, r3]
    }};
}

impl Backend for Adx {
    const LANES: usize = 1;
    type Limbs = Limbs;
    type Mask = u64;

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> Limbs {
        lane(0).0
    }

    #[inline(always)]
    fn store(self, a: &Limbs, mut lane: impl FnMut(usize, Packed)) {
        lane(0, Packed(self.carry(a)));
    }

    #[inline(always)]
    fn add(self, a: &Limbs, b: &Limbs) -> Limbs {
        wrapping!("add", "adc", a, b)
    }

    #[inline(always)]
    fn sub(self, a: &Limbs, b: &Limbs) -> Limbs {
        wrapping!("sub", "sbb", a, b)
    }

    #[inline(always)]
    fn carry(self, a: &Limbs) -> Limbs {
        fold(self, (*a, 0))
    }

    #[inline(always)]
    fn mul(self, a: &Limbs, b: &Limbs) -> Limbs {
        reduce(self, self.product(a, b))
    }

    #[inline(always)]
    fn mul_small(self, a: &Limbs, small: u32) -> Limbs {
        fold(self, self.first_row(small.into(), a))
    }

    #[inline(always)]
    fn square(self, a: &Limbs) -> Limbs {
        reduce(self, self.squared(a))
    }

    #[inline(always)]
    fn mask(self, bits: LaneBits) -> u64 {
        mask(bits)
    }

    #[inline(always)]
    fn select(self, mask: u64, picked: &Limbs, otherwise: &Limbs) -> Limbs {
        let [mut r0, mut r1, mut r2, mut r3] = *otherwise;
        arithmetic!(
            "test {mask}, {mask}",
            "cmovnz {r0}, {p0}", "cmovnz {r1}, {p1}", "cmovnz {r2}, {p2}", "cmovnz {r3}, {p3}",
            r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
            p0 = in(reg) picked[0], p1 = in(reg) picked[1],
            p2 = in(reg) picked[2], p3 = in(reg) picked[3],
            mask = in(reg) mask,
        );
        [r0, r1, r2, r3]
    }

    #[cfg(kernel = "avx2")]
    #[inline(always)]
    fn scan<const N: usize>(
        self,
        first: &[Packed; N],
        rest: &[[Packed; N]],
        index: u32,
    ) -> [Packed; N] {
        saltflat_base::internal::Lanes::scan(self.avx2(), first, rest, index)
    }
}
