//! The point types that users see: thin wrappers over the other modules.

mod edwards_point;
mod montgomery_point;

pub use edwards_point::EdwardsPoint;
pub use montgomery_point::MontgomeryPoint;
