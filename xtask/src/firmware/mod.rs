//! The firmware example on emulated Cortex-M boards, and the figures of docs/embedded.md.

mod checks;
mod cycles;
mod image;

use std::fmt::Write;
use std::fs;

pub use self::cycles::Timing;
use self::image::firmware_cargo;
pub use self::image::{BINUTILS, BOARDS, Board, M0, M3, M4};
use self::image::{M33, M33_WITHOUT_DSP};
use crate::scratch::Scratch;
use crate::shell::root;
use crate::{Job, Result, Run, install, stand_in, trace};

pub const JOB: Job = Job {
    name: "firmware",
    summary: "run, measure and check the Cortex-M images: [--peers] or --profile CORE [tables]",
    run: Run::WithArgs(run),
};

const COLUMNS: [&str; 6] = ["X25519", "verify", "sign", "flash: verify", "flash: all", "stack"];

/// Modelled cycles for the first three columns, bytes for the rest.
type Figures = [u64; COLUMNS.len()];

/// The most that each figure may be, without `tables`.
const BOUNDS: [(Board, Figures); 5] = [
    (M4, [545_000, 750_000, 700_000, 11_000, 15_000, 2_200]),
    (M33, [545_000, 750_000, 700_000, 11_000, 15_200, 2_200]),
    (M33_WITHOUT_DSP, [1_300_000, 1_300_000, 1_320_000, 12_000, 16_500, 2_200]),
    (M3, [3_300_000, 1_850_000, 3_500_000, 14_000, 20_700, 2_400]),
    (M0, [3_550_000, 3_900_000, 3_900_000, 14_000, 18_000, 2_400]),
];

/// With `tables`, signing may take half as long, and memory more.
fn with_tables([x25519, verify, sign, ..]: Figures) -> Figures {
    [x25519, verify, sign / 2, 20_000, 40_000, 3_300]
}

/// The images that [`figures`] needs.
const MEASURED: &str = "--package measure --bin empty --bin verify --bin all";

fn run(args: &[String]) -> Result {
    Board::install(&BOARDS)?;
    let plugin = &trace::plugin(None)?;
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => check(plugin),
        ["--peers"] => check(plugin).and_then(|()| peers(plugin)),
        ["--profile", core] => profile(core, "", plugin),
        ["--profile", core, "tables"] => profile(core, "tables", plugin),
        _ => Err("expected no argument, --peers, or --profile CORE [tables]".into()),
    }
}

fn check(plugin: &str) -> Result {
    install::rust_component("fmt", "rustfmt")?;
    install::rust_component("clippy", "clippy")?;
    firmware_cargo("fmt --check --package firmware --package measure").run()?;
    firmware_cargo("clippy --locked --release --workspace -- -D warnings").run()?;

    let (mut table, mut ciphers) = (row("", COLUMNS), row("", CIPHERS));
    let (mut example, mut excesses) = (String::new(), String::new());
    for (board, bounds) in BOUNDS {
        for (features, bounds) in [("", bounds), ("tables", with_tables(bounds))] {
            let name = format!("{} {features}", board.core);
            if features.is_empty() {
                board.build("--workspace").run()?;
                example += &run_example(board, plugin)?;
                ciphers += &cipher_row(board, &name, plugin)?;
            } else {
                board.build(&format!("{MEASURED} --bin panic_free --features {features}")).run()?;
            }
            let figures = figures(board, plugin)?;
            table += &row(&name, figures);
            for ((column, figure), bound) in COLUMNS.iter().zip(figures).zip(bounds) {
                if figure > bound {
                    write!(excesses, "\n{name}: {column} is {figure}, above {bound}")?;
                }
            }
            if board.size("all")?.statics != board.size("empty")?.statics {
                write!(excesses, "\n{name}: the library takes static memory")?;
            }
            checks::no_panics(board)?;
        }
    }
    println!("{example}\nModelled cycles a byte:\n{ciphers}\nModelled cycles, and bytes:\n{table}");
    if excesses.is_empty() { Ok(()) } else { Err(format!("out of bounds:{excesses}").into()) }
}

fn peers(plugin: &str) -> Result {
    let (mut table, mut ciphers) = (stand_in_rows(plugin)?, String::new());
    for (board, level) in [M4, M3, M0].into_iter().flat_map(|board| [(board, "s"), (board, "3")]) {
        let build = |images, peer| {
            let cargo = board.build(images).args(["--features", peer]);
            cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level).run()?;
            Result::Ok(format!("{} {peer}, opt-level {level}", board.core))
        };
        // salty has assembly only for the M4.
        let peers = if board == M4 { &["salty", "dalek", "dalek-tables"][..] } else { &["dalek"] };
        for peer in peers {
            table += &row(&build(MEASURED, peer)?, figures(board, plugin)?);
        }
        ciphers +=
            &cipher_row(board, &build("--package measure --bin ciphers", "rustcrypto")?, plugin)?;
    }
    println!("The peers:\n{table}\n{ciphers}");
    Ok(())
}

/// Prints where each operation's cycles go.
fn profile(core: &str, features: &str, plugin: &str) -> Result {
    let cores = BOARDS.map(|board| board.core);
    let board = BOARDS.into_iter().find(|board| board.core == core);
    let board = board.ok_or(format!("no core {core:?}; there are {}", cores.join(", ")))?;
    board.build(&format!("{MEASURED} --bin ciphers")).args(["--features", features]).run()?;
    for run in board.measure("all", plugin)?.iter().chain(&board.measure("ciphers", plugin)?) {
        println!("\n{}: {} modelled cycles, {} bytes of stack", run.name, run.cycles(), run.stack);
        let mut functions: Vec<_> =
            run.profile.iter().map(|(name, cycles)| (cycles, name)).collect();
        functions.sort();
        for (cycles, name) in
            functions.into_iter().rev().filter(|(cycles, _)| **cycles > run.cycles() / 250)
        {
            println!("{cycles:>10} {name}");
        }
    }
    println!("\n{}{}", row("", COLUMNS), row(core, figures(board, plugin)?));
    Ok(())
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
        M4.build(&format!("{MEASURED} --manifest-path"))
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
        x25519.cycles(),
        verify.cycles(),
        sign.cycles(),
        board.size("verify")?.flash - harness,
        board.size("all")?.flash - harness,
        sign.stack.max(verify.stack).max(x25519.stack),
    ])
}

const CIPHERS: [&str; 2] = ["ChaCha20-Poly1305", "secretbox"];

fn cipher_row(board: Board, name: &str, plugin: &str) -> Result<String> {
    let runs = board.measure("ciphers", plugin)?;
    let [chacha, secretbox] = &runs[..] else { return Err("expected two ciphers".into()) };
    Ok(row(name, [chacha, secretbox].map(|run| format!("{:.1}", run.cycles() as f64 / 1024.0))))
}

/// Runs the example as it is, and then its steps in the harness.
fn run_example(board: Board, plugin: &str) -> Result<String> {
    board.qemu("firmware").run()?;
    let size = board.size("firmware")?;
    let mut report = format!(
        "\nThe example on the {}: {} bytes of flash, {} of statics\n",
        board.core, size.flash, size.statics
    );
    report += &row("", ["modelled cycles", "stack"]);
    for step in board.measure("steps", plugin)? {
        report += &row(&step.name, [step.cycles(), step.stack]);
    }
    Ok(report)
}

fn row<const N: usize>(name: &str, cells: [impl std::fmt::Display; N]) -> String {
    format!("{name:<32}{}\n", cells.map(|cell| format!("{cell:>18}")).concat())
}
