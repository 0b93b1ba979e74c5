//! Scalar multiplication on the Edwards curve.
//!
//! | Module | Point | Time |
//! | --- | --- | --- |
//! | [`comb`] | B, or one with a table | Constant |
//! | [`variable_base`] | Any, or many | Constant |
//! | [`wide_comb`] | B, and one with a large table | Variable |
//! | [`multiscalar`] | Many | Variable |

pub mod comb;
mod horner;
pub mod multiples;
pub mod multiscalar;
pub mod variable_base;
pub mod wide_comb;

/// The base point's tables, which the build script computes.
pub mod tables {
    use saltflat_field25519::internal::Packed;

    use super::{comb::Comb, wide_comb::WideComb};
    use crate::group::point::NielsEntry;

    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}
