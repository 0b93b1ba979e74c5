//! The ways to check the entries of a chunk.
//!
//! The batch algorithms are from Karati, Das and Roychoudhury, "Randomized Batch Verification of
//! Standard ECDSA Signatures", which this crate's comments call the paper.

pub mod individual;
pub mod signed;
mod symbolic;
pub mod unsigned;
