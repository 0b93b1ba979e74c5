//! The subcommands that make or use a key file.

pub mod boxes;
mod destination;
pub mod files;
pub mod signatures;
mod source;
mod staging;
