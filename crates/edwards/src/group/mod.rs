//! Points of the Edwards curve, their encoding, and the group law in its two arrangements.

mod arithmetic;
pub mod coordinate_per_lane;
pub mod encoding;
pub mod formulas;
pub mod point;
pub mod point_per_lane;
