//! The types that users see: thin wrappers over the other modules.

#[macro_use]
pub mod shared;

mod edwards_point;
#[cfg(feature = "alloc")]
mod fixed_points;
mod montgomery_point;
mod ristretto_point;
mod tables;

pub use edwards_point::EdwardsPoint;
#[cfg(feature = "alloc")]
pub use fixed_points::FixedPoints;
pub use montgomery_point::MontgomeryPoint;
pub use ristretto_point::RistrettoPoint;
pub use shared::GroupPoint;
pub use tables::BasepointTable;
