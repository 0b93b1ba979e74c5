//! How files spell bytes, whatever the bytes mean.

pub mod base58;
pub mod encoding;
pub mod ssh_wire;
pub mod text;
