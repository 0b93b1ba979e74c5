//! Clearing more stack than a thread has must end at its guard page, and write nothing beyond it.
//!
//! On x86 and AArch64 the compiler sees to that. `cargo xtask cross` runs this on ARMv7, where it
//! does not.
#![cfg(target_os = "linux")]

use std::{ffi::c_void, mem, ptr, slice};

use saltflat_base::internal::scrubbed;

/// From the lowest address: someone else's memory, a guard page, and the thread's stack.
const NEIGHBOUR: usize = 1 << 20;
const STACK: usize = 256 << 10;
const PAINT: u8 = 0xa5;

extern "C" fn clear<const BYTES: usize>(_: *mut c_void) -> *mut c_void {
    scrubbed::<BYTES, _>(ptr::null_mut)
}

/// Clears `BYTES` on such a stack in a child process. Gives the signal that ended it, if one did, and
/// whether the neighbour is intact.
fn outcome<const BYTES: usize>() -> (Option<i32>, bool) {
    // SAFETY: every address is inside the new mapping, which is never unmapped, and the neighbour is
    // read only once the child is gone. This test is alone in its process, so the child finds no lock held.
    unsafe {
        let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let (access, shared) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
        let memory = libc::mmap(ptr::null_mut(), NEIGHBOUR + page + STACK, access, shared, -1, 0);
        assert_ne!(memory, libc::MAP_FAILED);
        memory.write_bytes(PAINT, NEIGHBOUR);
        assert_eq!(libc::mprotect(memory.add(NEIGHBOUR), page, libc::PROT_NONE), 0);

        let child = libc::fork();
        if child == 0 {
            libc::setrlimit(libc::RLIMIT_CORE, &mem::zeroed());
            let (mut settings, mut thread) = (mem::zeroed(), mem::zeroed());
            libc::pthread_attr_init(&mut settings);
            libc::pthread_attr_setstack(&mut settings, memory.add(NEIGHBOUR + page), STACK);
            let error =
                libc::pthread_create(&mut thread, &settings, clear::<BYTES>, ptr::null_mut());
            libc::_exit(if error == 0 {
                libc::pthread_join(thread, ptr::null_mut())
            } else {
                error
            });
        }
        let mut status = 0;
        assert_eq!(libc::waitpid(child, &mut status, 0), child);
        assert!(libc::WIFSIGNALED(status) || status == 0, "the thread did not start");
        let neighbour = slice::from_raw_parts(memory.cast::<u8>(), NEIGHBOUR);
        let signal = libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status));
        (signal, neighbour.iter().all(|&byte| byte == PAINT))
    }
}

#[test]
fn the_guard_page_is_met_first() {
    assert_eq!(outcome::<{ STACK / 8 }>(), (None, true));
    assert_eq!(outcome::<{ STACK + (64 << 10) }>(), (Some(libc::SIGSEGV), true));
}
