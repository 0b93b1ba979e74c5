//! From a batch to its verdicts.

mod engine;
pub mod route;
mod verifier;

#[cfg(feature = "bench-internals")]
pub use engine::Engine;
pub use verifier::{Verifier, recovery_id, verify};
