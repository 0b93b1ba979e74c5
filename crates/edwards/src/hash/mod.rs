//! SHA-512, and stretching its output as RFC 9380 does.

pub mod expand;
mod sha512;
#[cfg(any(test, target_os = "none"))]
mod small_sha512;

pub use sha512::Hash;
