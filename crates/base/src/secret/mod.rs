//! Keeping secrets out of branches, and out of memory once they have served.

pub mod barrier;
pub mod wipe;
