//! getrandom with its JavaScript backend. Depend on `saltflat` and its `wasm_js` feature instead.
//!
//! getrandom must follow saltflat's default feature where there is an operating system, but only
//! `wasm_js` on `wasm32-unknown-unknown`, where it does not build without that backend. Cargo lets a
//! crate name a dependency only once, so this crate is the second name.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[doc(hidden)]
pub use getrandom::fill;
