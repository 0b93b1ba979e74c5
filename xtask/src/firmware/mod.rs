//! The firmware example on emulated Cortex-M boards, and the figures of docs/embedded.md.

mod checks;
mod image;

use std::fmt::Write;
use std::fs;

use self::image::firmware_cargo;
pub use self::image::{BINUTILS, Board, M0, M3, M4};
use crate::scratch::Scratch;
use crate::shell::root;
use crate::{Job, Result, Run, install, stand_in, trace};

pub const JOB: Job = Job {
    name: "firmware",
    summary: "run, measure and check the Cortex-M images; --peers adds salty, dalek and the stand-in",
    run: Run::WithArgs(run),
};

const COLUMNS: [&str; 6] = ["sign", "verify", "X25519", "flash: verify", "flash: all", "stack"];

/// Instructions for the first three columns, bytes for the rest.
type Figures = [u64; COLUMNS.len()];

/// Our builds: the board, the features, and the most that each figure may be.
const BUILDS: [(Board, &str, Option<Figures>); 4] = [
    (M4, "", Some([700_000, 1_000_000, 540_000, 12_000, 16_384, 2_400])),
    (M4, "measure/tables", Some([300_000, 750_000, 540_000, 65_536, 65_536, 4_096])),
    (M3, "", None),
    (M0, "", None),
];

fn run(args: &[String]) -> Result {
    let peers: &[&str] = match args {
        [] => &[],
        [flag] if flag == "--peers" => &["salty", "dalek", "dalek-tables"],
        _ => return Err("the only argument is --peers".into()),
    };
    install::rust_component("fmt", "rustfmt")?;
    install::rust_component("clippy", "clippy")?;
    Board::install(&[M4, M3, M0])?;
    let plugin = &trace::plugin(None)?;
    firmware_cargo("fmt --check --package firmware --package measure").run()?;
    firmware_cargo("clippy --locked --release --workspace -- -D warnings").run()?;

    let (mut table, mut example, mut excesses) = (row("", COLUMNS), String::new(), String::new());
    for (board, features, bounds) in BUILDS {
        let name = format!("{} saltflat {}", board.core, features.trim_start_matches("measure/"));
        board.build("--workspace").args(["--features", features]).run()?;
        let figures = figures(board, plugin)?;
        table += &row(&name, figures);
        for (i, bound) in bounds.into_iter().flatten().enumerate() {
            if figures[i] > bound {
                write!(excesses, "\n{name}: {} is {}, above {bound}", COLUMNS[i], figures[i])?;
            }
        }
        if board.size("all")?.statics != board.size("empty")?.statics {
            write!(excesses, "\n{name}: the library takes static memory")?;
        }
        example += &run_example(board, &name, plugin)?;
        checks::no_panics(board)?;
    }
    for (peer, level) in peers.iter().flat_map(|peer| [(peer, "s"), (peer, "3")]) {
        M4.build("--package measure --bin empty --bin verify --bin all")
            .args(["--features", peer])
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level)
            .run()?;
        table += &row(&format!("M4 {peer}, opt-level {level}"), figures(M4, plugin)?);
    }
    if !peers.is_empty() {
        table += &stand_in_rows(plugin)?;
    }
    println!("{example}\nExecuted instructions (not cycles), and bytes:\n{table}");
    if excesses.is_empty() { Ok(()) } else { Err(format!("out of bounds:{excesses}").into()) }
}

/// dalek's images again, from a copy of the workspace that has the stand-in patched in.
fn stand_in_rows(plugin: &str) -> Result<String> {
    let scratch = Scratch::new()?;
    let copy = scratch.copy(&root().join("examples/firmware"), "firmware")?;
    for (manifest, up) in [("Cargo.toml", "../.."), ("measure/Cargo.toml", "../../..")] {
        let text = fs::read_to_string(copy.join(manifest))?;
        fs::write(copy.join(manifest), text.replace(up, &root().to_string_lossy()))?;
    }
    stand_in::patch(&scratch, &copy)?;
    let mut rows = String::new();
    for peer in ["dalek", "dalek-tables"] {
        M4.build("--package measure --bin empty --bin verify --bin all --manifest-path")
            .arg(copy.join("Cargo.toml"))
            .args(["--features", peer])
            .run()?;
        rows += &row(&format!("M4 {peer}, patched"), figures(M4, plugin)?);
    }
    Ok(rows)
}

fn figures(board: Board, plugin: &str) -> Result<Figures> {
    let runs = board.measure("all", plugin)?;
    let [sign, verify, x25519] = &runs[..] else { return Err("expected three operations".into()) };
    let harness = board.size("empty")?.flash;
    Ok([
        sign.trace.instructions,
        verify.trace.instructions,
        x25519.trace.instructions,
        board.size("verify")?.flash - harness,
        board.size("all")?.flash - harness,
        sign.stack.max(verify.stack).max(x25519.stack),
    ])
}

/// Runs the example as it is, and then its steps in the harness.
fn run_example(board: Board, name: &str, plugin: &str) -> Result<String> {
    board.qemu("firmware").run()?;
    let size = board.size("firmware")?;
    let mut report = format!(
        "\nThe example, {name}: {} bytes of flash, {} of statics\n",
        size.flash, size.statics
    );
    report += &row("", ["instructions", "stack"]);
    for step in board.measure("steps", plugin)? {
        report += &row(&step.name, [step.trace.instructions, step.stack]);
    }
    Ok(report)
}

fn row<const N: usize>(name: &str, cells: [impl std::fmt::Display; N]) -> String {
    format!("{name:<30}{}\n", cells.map(|cell| format!("{cell:>15}")).concat())
}
