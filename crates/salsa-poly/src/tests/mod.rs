//! Tests that need the private modules.

mod kernels;
mod poly1305;
