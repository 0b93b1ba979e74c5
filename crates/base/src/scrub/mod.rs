//! Clearing the registers and the stack after work on a secret, where the compiler has left its own
//! copies.

mod registers;
pub mod sizes;
mod timing_mode;

use core::mem::MaybeUninit;

use self::timing_mode::TimingMode;

/// Whether this target's stack is cleared. Firmware and its small operating systems cannot spare
/// the room, and the npm package clears its own.
pub const STACK_IS_CLEARED: bool = cfg!(any(
    windows,
    target_os = "linux",
    target_os = "android",
    target_os = "freebsd",
    target_os = "netbsd",
    target_os = "openbsd",
    all(unix, target_pointer_width = "64")
));

/// Whether this build has debug assertions, or an opt-level other than 2 or 3.
pub const LARGE_FRAMES: bool = cfg!(any(debug_assertions, large_frames));

/// Runs `work` in the CPU's mode for secrets, and then zeroes the scratch registers and the `BYTES` of
/// stack below this call.
///
/// That must be more than `work` uses at opt-level 2 or 3: take it from `sizes.rs`.
/// With [`LARGE_FRAMES`] it clears twice as much.
///
/// Only what `work` does is covered. So it must borrow its secrets, since a capture by value is a
/// copy in the caller's frame, and build the whole result, since wrapping a key in `Ok` copies it.
#[inline(always)]
pub fn scrubbed<const BYTES: usize, R>(work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn below<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    if !STACK_IS_CLEARED {
        return work();
    }
    // With a guard, the result is written straight to the caller's place for it.
    let _guards = (Scrub::<BYTES>, TimingMode::enter());
    below(work)
}

struct Scrub<const BYTES: usize>;

impl<const BYTES: usize> Drop for Scrub<BYTES> {
    #[inline(always)]
    fn drop(&mut self) {
        // First, or a signal could spill them into a stack that is already clean.
        registers::clear();
        if !COMPILER_PROBES {
            probe(if LARGE_FRAMES { 2 * BYTES } else { BYTES });
        }
        clear::<BYTES>();
    }
}

/// Whether the compiler itself touches each page of a large frame, from the top down.
const COMPILER_PROBES: bool =
    cfg!(any(windows, target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"));

/// Touches the next `bytes` of stack from the top down, so that a stack too small for them ends at
/// its guard page. Otherwise the first write of a large frame could land in the memory beyond it.
#[inline(never)]
fn probe(bytes: usize) {
    const STEP: usize = 1024;
    let mut frame = [MaybeUninit::<u8>::uninit(); STEP];
    frame[0].write(0);
    zeroize::optimization_barrier(&frame);
    if bytes >= 2 * STEP {
        probe(bytes - STEP);
    }
    // Keeps the frame alive, or the recursion would become a loop that stays where it is.
    zeroize::optimization_barrier(&frame);
}

/// Zeroes its own frame, which lies where the frames of the work were.
#[inline(never)]
fn clear<const BYTES: usize>() {
    // Less optimised, the iterator below stays as calls, which would write under the cleared frame.
    if LARGE_FRAMES {
        let frame = [[0u8; BYTES]; 2];
        return zeroize::optimization_barrier(&frame);
    }
    let mut frame = [MaybeUninit::<u8>::uninit(); BYTES];
    // In parts, since from 2 KiB up glibc's memset takes `rep stosb`, which is slow to start.
    for part in frame.rchunks_mut(1792) {
        part.fill(MaybeUninit::new(0));
        zeroize::optimization_barrier(part);
    }
}
