//! SHA-512, and stretching its output as RFC 9380 does.

pub mod expand;
#[cfg(all(kernel = "avx2", not(target_os = "none")))]
mod in_lanes;
mod many;
#[cfg(any(test, kernel = "avx2", target_os = "none"))]
mod rounds;
mod sha512;
#[cfg(any(test, target_os = "none"))]
mod small_sha512;

pub use many::{hash_each, read_parts};
pub use sha512::Hash;
