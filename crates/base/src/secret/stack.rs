//! Clearing the stack after work on a secret, where the compiler has left its own copies.

use core::mem::MaybeUninit;

/// Firmware and its small operating systems cannot spare the stack. The npm package clears its own.
const ENABLED: bool = cfg!(any(
    windows,
    target_os = "linux",
    target_os = "android",
    all(unix, target_pointer_width = "64")
));

/// Whether this build has debug assertions, or an opt-level other than 2 or 3.
pub const LARGE_FRAMES: bool = cfg!(any(debug_assertions, large_frames));

/// Runs `work`, and then zeroes the `BYTES` of stack below this call.
///
/// That must be more than `work` uses at opt-level 2 or 3, which the wiping tests check. With
/// [`LARGE_FRAMES`] it clears twice as much.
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
        // Left as calls, the helpers of the loop below would save registers under the cleared frame.
        if LARGE_FRAMES {
            let frame = [[0u8; BYTES]; 2];
            return zeroize::optimization_barrier(&frame);
        }
        let mut frame = [MaybeUninit::<u8>::uninit(); BYTES];
        // From 2 KiB up, glibc switches to an instruction that is slow to start.
        for part in frame.chunks_mut(1792) {
            part.fill(MaybeUninit::new(0));
            zeroize::optimization_barrier(part);
        }
    }
}
