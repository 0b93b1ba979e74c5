//! The jobs that hold the crates to what their users were promised.

pub mod last;
mod msrv;
mod package;
mod programs;
mod released;

#[derive(clap::Subcommand)]
pub enum Job {
    /// Check that the last release's programs and every release's stored data still work
    Released(released::Args),
    /// Build every published crate, with all features, on the oldest supported Rust
    Msrv,
    /// Package the crates; run the README's example on them and on a git URL
    Package,
}

impl Job {
    pub fn run(self) -> crate::Result {
        match self {
            Self::Released(args) => released::run(args),
            Self::Msrv => msrv::run(),
            Self::Package => package::run(),
        }
    }
}
