//! K-283 and K-571.

#[allow(unsafe_code)]
mod clmul;
mod constants;
mod field;
mod group;
mod parameters;
mod tau;

pub use constants::*;
