//! What the comparison with the peers and the criterion benches share.
#![deny(unsafe_code)]

pub mod compare;
pub mod families;
pub mod inputs;
pub mod measure;
pub mod row;
mod summary;
