//! A reader and a writer for each format, and what they share.

pub mod bare;
pub mod choice;
pub mod der;
pub mod foreign;
pub mod json;
pub mod jwk;
pub mod openssh;
pub mod pem;
pub mod ssh_lines;
pub mod tendermint;
