//! The WebAssembly half of the npm package. The TypeScript in `js/` is the public interface: it
//! checks each argument's type and length, draws the randomness, and words the errors, for which
//! these functions return `false`. Formatting them here would add to every download.
//!
//! The module keeps nothing between calls. `js/call.ts` copies the arguments in, key objects
//! included, copies the results out, and wipes what the call used. So a call that is cut short, as
//! by the engine's stack overflow, leaves nothing half changed.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

#[macro_use]
mod memory;

mod ciphers;
mod ed25519;
mod secretstream;
mod tables;
mod x25519;

use core::{arch::wasm32::unreachable, panic::PanicInfo};

#[panic_handler]
fn trap(_: &PanicInfo<'_>) -> ! {
    unreachable()
}

exports!(
    /// A `Level` of `js/engine.ts`.
    fn level() -> u8 {
        u8::from(cfg!(target_feature = "simd128")) + u8::from(cfg!(target_feature = "relaxed-simd"))
    }
);
