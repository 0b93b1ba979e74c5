//! The jobs that give the figures in the docs.

mod arm_models;
mod bench;
mod build_times;
mod charts;
mod firmware;
mod stand_in;

#[derive(clap::Subcommand)]
pub enum Job {
    /// Time saltflat beside its fastest peers and its last release
    Bench(bench::Args),
    /// Draw a chart for the docs
    Charts(charts::Args),
    /// Time a dependent's clean debug and release builds, beside ed25519-dalek's
    BuildTimes,
    /// Model the speed on ARM beside the peers
    ArmModels(arm_models::Args),
    /// Run the Cortex-M images, and hold their figures to their bounds
    Firmware(firmware::Args),
    /// Time the stand-ins beside curve25519-dalek
    StandInBench(stand_in::Args),
}

impl Job {
    pub fn run(self) -> crate::Result {
        match self {
            Self::Bench(args) => bench::run(args),
            Self::Charts(args) => charts::run(args),
            Self::BuildTimes => build_times::run(),
            Self::ArmModels(args) => arm_models::run(args),
            Self::Firmware(args) => firmware::run(args),
            Self::StandInBench(args) => stand_in::run(args),
        }
    }
}
