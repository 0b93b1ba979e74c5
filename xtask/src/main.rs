//! `cargo xtask JOB`: the checks and measurements that plain `cargo test` does not cover.
#![forbid(unsafe_code)]

mod api;
mod arm_models;
mod backends;
mod bench;
mod build_times;
mod charts;
mod clients;
mod cross;
mod ct;
mod disassembly;
mod each_feature;
mod ecdsa;
mod emulated;
mod features;
mod firmware;
mod fuzz;
mod install;
mod interop;
mod intrinsics;
mod layers;
mod lint;
mod msrv;
mod mutants;
mod old_cpus;
mod package;
mod prove;
mod published;
mod release;
mod released;
mod sanitize;
mod scratch;
mod shell;
mod small_stack;
mod stand_in;
mod toolchain;
mod trace;
mod wasm;
mod windows;

use std::env;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What `cargo xtask` can be asked to do. Each module defines one.
struct Job {
    name: &'static str,
    summary: &'static str,
    run: Run,
}

enum Run {
    Plain(fn() -> Result),
    WithArgs(fn(&[String]) -> Result),
}

const JOBS: &[Job] = &[
    bench::JOB,
    build_times::JOB,
    charts::JOB,
    lint::JOB,
    backends::JOB,
    features::JOB,
    each_feature::JOB,
    msrv::JOB,
    package::JOB,
    released::JOB,
    stand_in::JOB,
    stand_in::dependents::JOB,
    stand_in::bench::JOB,
    interop::JOB,
    clients::JOB,
    small_stack::JOB,
    old_cpus::JOB,
    intrinsics::JOB,
    cross::JOB,
    prove::JOB,
    ct::JOB,
    sanitize::JOB,
    fuzz::JOB,
    mutants::JOB,
    arm_models::JOB,
    firmware::JOB,
    ecdsa::JOB,
    wasm::JOB,
    windows::JOB,
];

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let name = args.first().map_or("help", String::as_str);
    let Some(job) = JOBS.iter().find(|job| job.name == name) else {
        let asked = ["help", "--help", "-h"].contains(&name);
        if !asked {
            eprintln!("xtask: there is no job named {name:?}\n");
        }
        eprintln!("usage: cargo xtask JOB\n");
        for job in JOBS {
            eprintln!("  {:<16}{}", job.name, job.summary);
        }
        return ExitCode::from(if asked { 0 } else { 2 });
    };
    let result = match job.run {
        Run::WithArgs(run) => run(&args[1..]),
        Run::Plain(run) if args.len() == 1 => run(),
        Run::Plain(_) => Err("this job takes no arguments".into()),
    };
    if let Err(error) = result {
        eprintln!("xtask {name}: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
