//! `cargo xtask JOB`: starts the checks and measurements that plain `cargo test` does not cover.
//!
//! A job installs what it lacks, and runs programs. What it takes to judge or to measure belongs in a
//! package under `checks` or `benches`.
#![forbid(unsafe_code)]

mod check;
mod measure;
mod release;
mod support;

use std::process::ExitCode;

use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Job {
    #[command(flatten)]
    Check(check::Job),
    #[command(flatten)]
    Measure(measure::Job),
    #[command(flatten)]
    Release(release::Job),
}

fn main() -> ExitCode {
    let result = match Job::parse() {
        Job::Check(job) => job.run(),
        Job::Measure(job) => job.run(),
        Job::Release(job) => job.run(),
    };
    result.map_or_else(
        |error| {
            eprintln!("xtask: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
