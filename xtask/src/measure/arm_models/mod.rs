//! Whole operations on ARM, beside the peers: modelled cycles for AArch64, instructions for ARMv7.

mod mca;

use std::fs;
use std::path::{Path, PathBuf};

use machine_code::trace;

use crate::Result;
use crate::support::emulated::{AARCH64, ARMV7, Target};
use crate::support::install;
use crate::support::shell::{benches_cargo, target_dir};

/// llvm-mca's name for each core, and the ID register by which saltflat knows it.
const CORES: [(&str, u32); 5] = [
    ("cortex-a55", 0x411f_d050),
    ("neoverse-n1", 0x414f_d0c1),
    ("neoverse-v2", 0x410f_d4f0),
    ("cortex-a53", 0x410f_d034),
    ("cortex-a72", 0x410f_d083),
];
const USUAL_MACHINES: [&str; 4] = ["cortex-a55", "neoverse-n1", "neoverse-v2", "armv7"];
/// saltflat as it comes, saltflat with a backend forced, and the other libraries.
const BUILDS: [&str; 4] = ["default", "neon", "u64", "peers"];

/// One contender's work on one row.
struct Trace {
    row: String,
    contender: String,
    items: f64,
    addresses: Vec<u64>,
}

#[derive(clap::Args)]
pub struct Args {
    /// Model every instruction of a trace, and not a sample of them
    #[arg(long)]
    whole: bool,
    /// Cores or armv7, builds (default, neon, u64, peers), and at most one row
    names: Vec<String>,
}

pub fn run(Args { whole, names }: Args) -> Result {
    let (mut machines, mut builds, mut row) = (Vec::new(), Vec::new(), "");
    for arg in names.iter().map(String::as_str) {
        match arg {
            _ if arg == "armv7" || CORES.iter().any(|(core, _)| *core == arg) => machines.push(arg),
            _ if BUILDS.contains(&arg) => builds.push(arg),
            _ if row.is_empty() => row = arg,
            _ => return Err(format!("only one of {row:?} and {arg:?} can name a row").into()),
        }
    }
    let machines = if machines.is_empty() { &USUAL_MACHINES[..] } else { &machines };
    let builds = if builds.is_empty() { &BUILDS[..] } else { &builds };

    install::program("llvm-mca-19", "llvm-19")?;
    fs::create_dir_all(scratch())?;

    let mut lines = Vec::new();
    for &machine in machines {
        for &build in builds {
            let Some((_, id)) = CORES.iter().find(|(core, _)| *core == machine) else {
                lines.extend(count_armv7(build, row)?);
                continue;
            };
            // Every core gets the N1's instruction set, which has no SHA-512.
            let cpu = format!("neoverse-n1,midr={id:#x}");
            let program = compile(&AARCH64, build, "traced-aarch64")?;
            let code = mca::Code::read(&program)?;
            for trace in traces(&AARCH64, &cpu, &program, build, row)? {
                let cycles = code.cycles(&trace.addresses, machine, whole, &scratch())?;
                lines.push(line(machine, build, &trace, &format!("{:.0}", cycles / trace.items)));
            }
        }
    }
    lines.sort();
    println!("| Core | Row | Library | Instructions an item | Modelled cycles an item |");
    println!("| --- | --- | --- | ---: | ---: |\n{}", lines.join("\n"));
    Ok(())
}

/// llvm-mca has no model of the Cortex-A8. The default build runs with NEON off, and `neon` is the
/// same program with it on.
fn count_armv7(build: &str, row: &str) -> Result<Vec<String>> {
    let cpu = match build {
        "u64" => return Ok(Vec::new()),
        "default" => "cortex-a8,neon=off",
        _ => "cortex-a8",
    };
    let program = compile(&ARMV7, "default", "traced,saltflat/armv7-neon")?;
    let traces = traces(&ARMV7, cpu, &program, build, row)?;
    Ok(traces.iter().map(|trace| line("armv7", build, trace, "")).collect())
}

fn line(machine: &str, build: &str, trace: &Trace, cycles: &str) -> String {
    let Trace { row, contender, items, addresses } = trace;
    let build = if build == "peers" { String::new() } else { format!(", {build}") };
    let instructions = addresses.len() as f64 / items;
    format!("| {machine} | {row} | {contender}{build} | {instructions:.0} | {cycles} |")
}

fn scratch() -> PathBuf {
    target_dir().join("arm-models")
}

/// Builds benches/probes/traced.rs. A forced backend has no use for the peers, and leaves them out.
fn compile(target: &Target, build: &str, features: &str) -> Result<PathBuf> {
    target.install()?;
    let mut cargo = benches_cargo("rustc --release --no-default-features --bin traced");
    let mut folder = target_dir();
    if ["default", "peers"].contains(&build) {
        cargo = cargo.args(["--features", features]);
    } else {
        folder.push(build);
        cargo = cargo
            .env("CARGO_TARGET_DIR", &folder)
            .env("RUSTFLAGS", format!("--cfg saltflat_backend=\"{build}\""));
    }
    // Linked statically, the program holds every instruction that it runs.
    target.aim(cargo.args(["--", "-Ctarget-feature=+crt-static"]), "max").run()?;
    Ok(folder.join(target.triple).join("release/traced"))
}

fn traces(
    target: &Target,
    cpu: &str,
    program: &Path,
    build: &str,
    row: &str,
) -> Result<Vec<Trace>> {
    let file = scratch().join("addresses");
    let plugin = install::trace_plugin(&format!("list={}", file.display()))?;
    let qemu = target.qemu(cpu).args(["-plugin", &plugin]);
    let side = if build == "peers" { "peers" } else { "saltflat" };
    let labels = qemu.arg(program).args([side, row]).read()?;
    if labels.is_empty() {
        return Err(format!("no core, build or row is named {row:?}").into());
    }

    let calls = trace::executed(&file)?;
    if calls.len() != labels.lines().count() {
        return Err("the plugin missed a marker".into());
    }
    let trace = |(label, addresses): (&str, _)| {
        let [row, contender, items] = label.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("cannot read the label {label:?}").into());
        };
        let (row, contender) = (row.into(), contender.into());
        Ok(Trace { row, contender, items: items.parse()?, addresses })
    };
    labels.lines().zip(calls).map(trace).collect()
}
