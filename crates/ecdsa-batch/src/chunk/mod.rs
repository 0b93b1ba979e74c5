//! Items on one curve, decoded and given their randomizers.

mod data;
mod decode;
pub mod encoding;
pub mod randomizers;

pub use data::{Chunk, Entry};
pub use decode::decode;
