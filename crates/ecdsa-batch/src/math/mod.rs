//! Arithmetic that is the same on every curve. All of it takes variable time.

mod chains;
mod digits;
mod endomorphism;
mod field;
mod group;
mod multiples;
mod multiscalar;
mod sums;

pub use chains::{Chain, follow_all};
pub use digits::{Uint, naf, uint_from_bytes, uint_from_hex, window};
pub use endomorphism::Endomorphism;
pub use field::{Field, invert_all};
pub use group::{Affine, Group, Projective, normalize};
pub use multiples::{Table, odd_multiples};
pub use multiscalar::{Term, multiscalar};
pub use sums::Sums;
