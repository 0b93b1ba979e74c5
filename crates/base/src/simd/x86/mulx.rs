//! Products of four-word integers, on MULX and the two carry chains of ADX.

use core::arch::asm;

use super::adx::Adx;
use crate::simd::lanes::Row;

impl Adx {
    /// x·b, as four low limbs and a top one.
    #[inline(always)]
    pub fn first_row(self, x: u64, b: &Row) -> (Row, u64) {
        let (r0, r1, r2, r3, top);
        // SAFETY: `self` exists, so the CPU has BMI2 and ADX. Only the registers declared are touched.
        unsafe {
            asm!(
                "mulx {r1}, {r0}, {b0}",
                "mulx {r2}, {lo}, {b1}", "add {r1}, {lo}",
                "mulx {r3}, {lo}, {b2}", "adc {r2}, {lo}",
                "mulx {top}, {lo}, {b3}", "adc {r3}, {lo}",
                "adc {top}, 0",
                in("rdx") x, b0 = in(reg) b[0], b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3],
                r0 = out(reg) r0, r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3,
                top = out(reg) top, lo = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        ([r0, r1, r2, r3], top)
    }

    /// sum + x·b. Low halves ride the carry flag and high halves the overflow flag.
    #[inline(always)]
    pub fn add_row(self, sum: Row, x: u64, b: &Row) -> (Row, u64) {
        let [mut r0, mut r1, mut r2, mut r3] = sum;
        let top;
        // SAFETY: `self` exists, so the CPU has BMI2 and ADX. Only the registers declared are touched.
        unsafe {
            asm!(
                "xor {top:e}, {top:e}",
                "mulx {hi}, {lo}, {b0}", "adcx {r0}, {lo}", "adox {r1}, {hi}",
                "mulx {hi}, {lo}, {b1}", "adcx {r1}, {lo}", "adox {r2}, {hi}",
                "mulx {hi}, {lo}, {b2}", "adcx {r2}, {lo}", "adox {r3}, {hi}",
                "mulx {hi}, {lo}, {b3}", "adcx {r3}, {lo}", "adox {hi}, {top}",
                "adcx {top}, {hi}",
                in("rdx") x, b0 = in(reg) b[0], b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3],
                r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
                top = out(reg) top, lo = out(reg) _, hi = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        ([r0, r1, r2, r3], top)
    }

    /// a·b, as a low and a high half.
    #[inline(always)]
    pub fn product(self, a: &Row, b: &Row) -> [Row; 2] {
        let ([r0, r1, r2, r3], r4) = self.first_row(a[0], b);
        let ([r1, r2, r3, r4], r5) = self.add_row([r1, r2, r3, r4], a[1], b);
        let ([r2, r3, r4, r5], r6) = self.add_row([r2, r3, r4, r5], a[2], b);
        let ([r3, r4, r5, r6], r7) = self.add_row([r3, r4, r5, r6], a[3], b);
        [[r0, r1, r2, r3], [r4, r5, r6, r7]]
    }

    /// a², likewise.
    #[inline(always)]
    pub fn squared(self, a: &Row) -> [Row; 2] {
        let (r0, r1, r2, r3, r4, r5, r6, r7);
        // SAFETY: `self` exists, so the CPU has BMI2 and ADX. Only the registers declared are touched.
        unsafe {
            asm!(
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
                options(pure, nomem, nostack),
            );
        }
        [[r0, r1, r2, r3], [r4, r5, r6, r7]]
    }
}
