//! AArch64's DIT bit ("data-independent timing"). Only while it is set does ARM promise that an
//! instruction's time is independent of its operands, and on Apple's M3 it also stops a prefetcher that
//! follows values in memory.

/// Keeps the bit set on this thread while it lives, where the CPU has one. Elsewhere it does nothing.
pub struct TimingMode {
    /// Whether the bit was clear, and is to be cleared again.
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    changed: bool,
}

#[cfg(any(not(target_arch = "aarch64"), miri))]
impl TimingMode {
    #[inline(always)]
    pub fn enter() -> Self {
        Self {}
    }
}

#[cfg(all(target_arch = "aarch64", not(miri)))]
mod aarch64 {
    use core::arch::asm;

    use super::TimingMode;
    use crate::cpu::detect;

    const DIT: u64 = 1 << 24;

    #[inline(always)]
    fn has_dit() -> bool {
        detect::Features::get().has(detect::DIT)
    }

    // The register goes by its number, since the assembler knows its name only from ARMv8.4 on.
    fn get() -> u64 {
        let bits;
        // SAFETY: the callers have seen that the CPU has this register, which any program may read.
        unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) bits, options(nostack, preserves_flags)) };
        bits
    }

    fn set(bits: u64) {
        // SAFETY: as above, and it changes no result. The compiler moves no access to memory across it.
        unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) bits, options(nostack, preserves_flags)) };
    }

    impl TimingMode {
        #[inline]
        pub fn enter() -> Self {
            let changed = has_dit() && get() & DIT == 0;
            if changed {
                set(DIT);
                // Without a barrier, a later instruction may already have started with the bit clear.
                // SAFETY: barriers change no state.
                unsafe { asm!("dsb nsh", "isb", options(nostack, preserves_flags)) };
            }
            Self { changed }
        }
    }

    impl Drop for TimingMode {
        #[inline]
        fn drop(&mut self) {
            if self.changed {
                set(0);
            }
        }
    }

    #[test]
    #[ignore = "needs a CPU with DIT"]
    fn dit_is_set_for_work_on_a_secret_and_then_restored() {
        use crate::scrub::scrubbed;

        assert!(has_dit());
        for before in [DIT, 0] {
            set(before);
            let during = scrubbed::<256, _>(|| [scrubbed::<256, _>(get), get()]);
            assert_eq!((during, get()), ([DIT; 2], before));
        }
    }
}
