//! The addresses that JavaScript passes, and the heap of one call.
#![allow(unsafe_code, reason = "this is the boundary with JavaScript")]

use core::{
    alloc::{GlobalAlloc, Layout},
    arch::wasm32::{memory_grow, memory_size},
    convert::Infallible,
    mem::MaybeUninit,
    ptr, slice,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// Exports functions under their own names. `js/instance.ts` declares them.
///
/// A reference is an address. JavaScript gives each argument memory of its own, aligned to 32 bytes.
macro_rules! exports {
    ($($(#[$doc:meta])* fn $name:ident $arguments:tt $(-> $Result:ty)? $body:block)+) => {$(
        $(#[$doc])*
        #[allow(unsafe_code, reason = "nothing else in the module has this name")]
        #[unsafe(no_mangle)]
        extern "C" fn $name $arguments $(-> $Result)? $body
    )+};
}

/// An array that JavaScript has laid out for this call. Nothing else can make one.
#[repr(C)]
pub struct Span<T = u8> {
    start: *mut T,
    length: usize,
}

impl<T> core::ops::Deref for Span<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: JavaScript has written that many items there, and only this span refers to them.
        unsafe { slice::from_raw_parts(self.start, self.length) }
    }
}

impl<T> core::ops::DerefMut for Span<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for reading.
        unsafe { slice::from_raw_parts_mut(self.start, self.length) }
    }
}

impl AsRef<[u8]> for Span {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

/// Room for an object whose bytes JavaScript keeps between calls, in an array of `SIZE` bytes.
#[repr(transparent)]
pub struct Room<T, const SIZE: usize = 256>(MaybeUninit<T>);

impl<T, const SIZE: usize> Room<T, SIZE> {
    pub fn put(&mut self, object: T) {
        const { assert!(size_of::<T>() <= SIZE && align_of::<T>() <= 32) };
        self.0.write(object);
    }
}

/// A generator that gives the bytes which JavaScript drew.
pub fn drawn(bytes: &[u8]) -> impl FnOnce(&mut [u8]) -> Result<(), Infallible> {
    |out| {
        out.copy_from_slice(bytes);
        Ok(())
    }
}

/// Hands out rising addresses and takes none back: JavaScript wipes them all after the call.
struct Heap {
    top: AtomicUsize,
}

#[global_allocator]
static HEAP: Heap = Heap { top: AtomicUsize::new(0) };

/// The address from which on JavaScript has placed nothing.
#[repr(transparent)]
pub struct Top(usize);

impl Top {
    /// Lets `work` allocate from here on, and gives the address where its allocations end.
    pub fn lend(self, work: impl FnOnce()) -> usize {
        HEAP.top.store(self.0, Relaxed);
        work();
        HEAP.top.swap(0, Relaxed)
    }
}

// SAFETY: blocks are aligned, follow each other above all else, and lie within the memory.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        const PAGE: usize = 1 << 16;
        let start = self.top.load(Relaxed).next_multiple_of(layout.align());
        // Outside `lend` the top is 0, and there is no heap.
        let Some(end) = start.checked_add(layout.size()).filter(|_| start != 0) else {
            return ptr::null_mut();
        };
        let missing = end.div_ceil(PAGE).saturating_sub(memory_size(0));
        if missing > 0 && memory_grow(0, missing) == usize::MAX {
            return ptr::null_mut();
        }
        self.top.store(end, Relaxed);
        ptr::with_exposed_provenance_mut(start)
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
