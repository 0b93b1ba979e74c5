//! The WebAssembly half of the npm package. The TypeScript in `js/` is the public interface: it
//! checks each argument's type and length, draws the randomness, and words the errors, for which
//! these functions return `None`. Formatting them here would add to every download.
//!
//! No secret outlives its call. The allocator wipes whatever is freed, which covers arguments,
//! results and key objects, and [`wipe::stack_after`] covers the rest.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

mod ed25519;
mod nacl;
mod wipe;
mod x25519;

use core::{arch::wasm32::unreachable, panic::PanicInfo};

use wasm_bindgen::prelude::wasm_bindgen;

#[panic_handler]
fn trap(_: &PanicInfo<'_>) -> ! {
    unreachable()
}

/// An argument whose length JavaScript has checked.
fn array<const N: usize>(bytes: &[u8]) -> &[u8; N] {
    bytes.try_into().unwrap_or_else(|_| unreachable())
}

#[wasm_bindgen]
pub fn uses_simd() -> bool {
    cfg!(target_feature = "simd128")
}
