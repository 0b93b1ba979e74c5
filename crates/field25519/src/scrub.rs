//! Clearing the stack after work on a secret, where the compiler has left its own copies.

use core::mem::MaybeUninit;

/// Firmware and its small operating systems cannot spare the stack. The npm package clears its own.
const ENABLED: bool = cfg!(any(
    windows,
    target_os = "linux",
    target_os = "android",
    all(unix, target_pointer_width = "64")
));

/// Runs `work`, and then zeroes the `BYTES` of stack below this call.
///
/// That must be more than an optimised `work` uses, which the wiping tests check. Builds with debug
/// assertions have larger frames, and clear twice as much.
#[inline(always)]
pub fn scrubbed<const BYTES: usize, R>(work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn below<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    if !ENABLED {
        return work();
    }
    // With a guard, the result is written straight to the caller's place for it.
    let _guard = Scrub::<BYTES>;
    below(work)
}

struct Scrub<const BYTES: usize>;

impl<const BYTES: usize> Drop for Scrub<BYTES> {
    #[inline(never)]
    fn drop(&mut self) {
        const TIMES: usize = if cfg!(debug_assertions) { 2 } else { 1 };
        // A helper that is not inlined aligns its frame, below ours, by pushing whatever RAX holds.
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the assembly is empty.
        unsafe {
            core::arch::asm!("", in("rax") 0u64, options(nomem, nostack, preserves_flags));
        }
        let mut frame = [[MaybeUninit::<u8>::uninit(); BYTES]; TIMES];
        // From 2 KiB up, glibc switches to an instruction that is slow to start.
        for part in frame.as_flattened_mut().chunks_mut(1792) {
            part.fill(MaybeUninit::new(0));
            zeroize::optimization_barrier(part);
        }
    }
}
