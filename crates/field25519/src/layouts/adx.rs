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

/// x·b, as four low limbs and a top one.
#[inline(always)]
fn first_row(_: Adx, x: u64, b: &Limbs) -> (Limbs, u64) {
    let (r0, r1, r2, r3, top);
    arithmetic!(
        "mulx {r1}, {r0}, {b0}",
        "mulx {r2}, {lo}, {b1}", "add {r1}, {lo}",
        "mulx {r3}, {lo}, {b2}", "adc {r2}, {lo}",
        "mulx {top}, {lo}, {b3}", "adc {r3}, {lo}",
        "adc {top}, 0",
        in("rdx") x, b0 = in(reg) b[0], b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3],
        r0 = out(reg) r0, r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3,
        top = out(reg) top, lo = out(reg) _,
    );
    ([r0, r1, r2, r3], top)
}

/// sum + x·b. Low halves ride the carry flag and high halves the overflow flag.
#[inline(always)]
fn add_row(_: Adx, sum: Limbs, x: u64, b: &Limbs) -> (Limbs, u64) {
    let [mut r0, mut r1, mut r2, mut r3] = sum;
    let top;
    arithmetic!(
        "xor {top:e}, {top:e}",
        "mulx {hi}, {lo}, {b0}", "adcx {r0}, {lo}", "adox {r1}, {hi}",
        "mulx {hi}, {lo}, {b1}", "adcx {r1}, {lo}", "adox {r2}, {hi}",
        "mulx {hi}, {lo}, {b2}", "adcx {r2}, {lo}", "adox {r3}, {hi}",
        "mulx {hi}, {lo}, {b3}", "adcx {r3}, {lo}", "adox {hi}, {top}",
        "adcx {top}, {hi}",
        in("rdx") x, b0 = in(reg) b[0], b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3],
        r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
        top = out(reg) top, lo = out(reg) _, hi = out(reg) _,
    );
    ([r0, r1, r2, r3], top)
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
fn reduce(adx: Adx, low: Limbs, high: Limbs) -> Limbs {
    fold(adx, add_row(adx, low, 38, &high))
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
        let ([r0, r1, r2, r3], r4) = first_row(self, a[0], b);
        let ([r1, r2, r3, r4], r5) = add_row(self, [r1, r2, r3, r4], a[1], b);
        let ([r2, r3, r4, r5], r6) = add_row(self, [r2, r3, r4, r5], a[2], b);
        let ([r3, r4, r5, r6], r7) = add_row(self, [r3, r4, r5, r6], a[3], b);
        reduce(self, [r0, r1, r2, r3], [r4, r5, r6, r7])
    }

    #[inline(always)]
    fn mul_small(self, a: &Limbs, small: u32) -> Limbs {
        fold(self, first_row(self, small.into(), a))
    }

    #[inline(always)]
    fn square(self, a: &Limbs) -> Limbs {
        let (r0, r1, r2, r3, r4, r5, r6, r7);
        arithmetic!(
            // The six cross products, into r1..r6.
            "mov rdx, {a0}",
            "mulx {r2}, {r1}, {a1}",
            "mulx {r3}, {lo}, {a2}", "add {r2}, {lo}",
            "mulx {r4}, {lo}, {a3}", "adc {r3}, {lo}",
            "mov rdx, {a3}",
            "mulx {r5}, {lo}, {a1}", "adc {r4}, {lo}",
            "mulx {r6}, {lo}, {a2}", "adc {r5}, {lo}",
            "adc {r6}, 0",
            "mov rdx, {a1}",
            "mulx rdx, {lo}, {a2}", "add {r3}, {lo}", "adc {r4}, rdx", "adc {r5}, 0", "adc {r6}, 0",
            // Double them on the carry flag, and add the four squares on the overflow flag.
            "xor {lo:e}, {lo:e}",
            "mov rdx, {a0}", "mulx rdx, {a0}, rdx",
            "adcx {r1}, {r1}", "adox {r1}, rdx",
            "mov rdx, {a1}", "mulx rdx, {a1}, rdx",
            "adcx {r2}, {r2}", "adox {r2}, {a1}", "adcx {r3}, {r3}", "adox {r3}, rdx",
            "mov rdx, {a2}", "mulx rdx, {a2}, rdx",
            "adcx {r4}, {r4}", "adox {r4}, {a2}", "adcx {r5}, {r5}", "adox {r5}, rdx",
            "mov rdx, {a3}", "mulx {a3}, rdx, rdx",
            "adcx {r6}, {r6}", "adox {r6}, rdx", "adcx {a3}, {lo}", "adox {a3}, {lo}",
            a0 = inout(reg) a[0] => r0, a1 = inout(reg) a[1] => _,
            a2 = inout(reg) a[2] => _, a3 = inout(reg) a[3] => r7,
            r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3,
            r4 = out(reg) r4, r5 = out(reg) r5, r6 = out(reg) r6,
            lo = out(reg) _, out("rdx") _,
        );
        reduce(self, [r0, r1, r2, r3], [r4, r5, r6, r7])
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
