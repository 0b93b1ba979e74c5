//! Other crates' traits, each behind a feature.

#[cfg(feature = "group_0_14")]
mod ff;
#[cfg(feature = "group_0_14")]
mod group;
#[cfg(feature = "serde_1")]
pub mod serde;
