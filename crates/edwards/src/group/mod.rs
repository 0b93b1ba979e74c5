//! Points of the Edwards curve, their encodings, the maps to them, and the group law in its two arrangements.

mod arithmetic;
pub mod coordinate_per_lane;
pub mod elligator;
pub mod encoding;
pub mod formulas;
pub mod in_lanes;
pub mod point;
pub mod point_per_lane;
pub mod ristretto;
#[cfg(any(test, all(feature = "alloc", feature = "dalek-internals")))]
pub mod ristretto_doubles;
