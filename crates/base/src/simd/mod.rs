//! Integer lanes on each instruction set. No algorithm and no limb layout lives here.

#[cfg(any(kernel = "neon", kernel = "neon_v7"))]
pub mod arm;
pub mod lanes;
mod macros;
pub mod portable;
pub mod token;
#[cfg(kernel = "simd128")]
pub mod wasm;
#[cfg(kernel = "adx")]
pub mod x86;
