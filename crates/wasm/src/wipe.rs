//! Wiping the heap and the stack. Any script that holds the module can read all of its memory.
#![allow(unsafe_code, reason = "an allocator cannot be written without")]

use core::{
    alloc::{GlobalAlloc, Layout},
    hint::black_box,
};

use rlsf::SmallGlobalTlsf;

/// More stack than any call with a secret uses. The memory tests fail if one outgrows it.
const STACK_BYTES: usize = 16 * 1024;

/// Runs `f`, then wipes the stack that it used. Any secret in the result must be on the heap.
pub fn stack_after<T>(f: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn below<T>(f: impl FnOnce() -> T) -> T {
        f()
    }
    let result = below(f);
    overwrite_stack();
    result
}

#[inline(never)]
fn overwrite_stack() {
    black_box(&mut [0u8; STACK_BYTES]);
}

/// wasm-bindgen's glue allocates and frees the copies of arguments and results itself, so only the
/// allocator sees them all.
struct Wiping(SmallGlobalTlsf);

#[global_allocator]
static ALLOCATOR: Wiping = Wiping(SmallGlobalTlsf::new());

/// The inner allocator never merges the pools that it grows, so each new, larger size would take
/// fresh memory for good. With large blocks in powers of two, all the smaller pools together are no
/// larger than the last ones.
fn rounded(layout: Layout) -> Layout {
    let size = layout.size().checked_next_power_of_two().filter(|&size| size > 64 * 1024);
    size.and_then(|size| Layout::from_size_align(size, layout.align()).ok()).unwrap_or(layout)
}

// SAFETY: the inner allocator keeps the contract. The default `realloc` frees through `dealloc`.
unsafe impl GlobalAlloc for Wiping {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that the inner allocator needs.
        unsafe { self.0.alloc(rounded(layout)) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block has this layout and came from the inner allocator.
        unsafe {
            block.write_bytes(0, layout.size());
            self.0.dealloc(black_box(block), rounded(layout));
        }
    }
}
