//! The token for MULX, ADCX and ADOX, which kernels use through `asm!`.

use crate::simd::token::Token;

/// Proof that the CPU has BMI2, ADX and AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Adx(());

impl Adx {
    /// # Safety
    ///
    /// The CPU must have those instructions.
    #[inline(always)]
    pub(crate) unsafe fn new_unchecked() -> Self {
        Self(())
    }

    /// The vector unit that comes with it.
    #[cfg(kernel = "avx2")]
    #[inline(always)]
    pub fn avx2(self) -> super::avx2::Avx2 {
        // SAFETY: `self` exists, so the CPU has AVX2.
        unsafe { super::avx2::Avx2::new_unchecked() }
    }
}

impl Token for Adx {
    // Assembly needs nothing enabled, but table scans and copies gain from AVX2.
    #[cfg(kernel = "avx2")]
    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        self.avx2().outline(f)
    }
}
