//! What a caller passes in and gets back. Nothing here computes.

mod curve;
mod error;
mod item;
mod options;

pub use curve::Curve;
pub use error::{Cause, Error, Failures};
pub use item::{Item, Message, Signature};
pub use options::{MAX_GROUP, Method, Options, Randomization};
