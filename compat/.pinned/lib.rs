//! The stand-in for curve25519-dalek, for dependents that insist on another minor version.
#![no_std]

pub use stand_in::*;
