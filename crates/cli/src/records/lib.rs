//! The files that `saltflat verify-batch` reads.
//!
//! This is a library only so that a fuzzer can reach it. It is no public interface.
#![doc(hidden)]
#![forbid(unsafe_code)]
#![allow(missing_debug_implementations)]

pub mod ecdsa;
pub mod lines;
pub mod record;
