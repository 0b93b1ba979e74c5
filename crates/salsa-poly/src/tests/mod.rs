//! Tests that need the private modules.

#[cfg(all(target_os = "linux", feature = "alloc"))]
mod counter_wrap;
mod kernels;
mod poly1305;
