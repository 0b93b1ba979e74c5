//! The arithmetic that curve25519-dalek's API has and ours has not. All of it takes constant time,
//! unless a name says otherwise.

mod points;
mod scalars;
mod tables;

pub use points::*;
pub use saltflat_base::internal::bytes_equal;
pub use scalars::*;
pub use tables::*;
pub use zeroize::{Zeroize, Zeroizing};

pub use crate::hash::expand::expand_with;
pub use crate::montgomery::clamped;
pub use crate::scalar::prime_field;
