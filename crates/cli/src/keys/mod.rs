//! The subcommands that make or use a key file.

mod advice;
mod base64;
pub mod boxes;
mod destination;
pub mod files;
mod passphrase;
mod reading;
mod replacing;
mod secrets;
pub mod signatures;
mod source;
mod staging;
