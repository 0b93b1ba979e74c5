//! The firmware example on emulated Cortex-M boards, and the figures of docs/embedded.md.

mod image;

use std::fmt::Write;

use self::image::{Image, build, firmware_cargo};
use crate::Result;
use crate::check::stand_in;
use crate::support::boards::{BOARDS, Board, M0, M3, M4, M33, M33_WITHOUT_DSP};
use crate::support::install;
use crate::support::scratch::Scratch;

#[derive(clap::Args)]
pub struct Args {
    /// Measure the peers too
    #[arg(long)]
    peers: bool,
    /// Only show where this core's cycles go
    #[arg(long, value_name = "CORE", value_parser = BOARDS.map(|board| board.core))]
    profile: Option<String>,
    /// The feature to profile with
    #[arg(value_parser = ["tables"], requires = "profile")]
    feature: Option<String>,
}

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
const MEASURED: &str = "--package firmware-figures --bin empty --bin verify --bin all";
const BOTH: &str = "--package firmware --package firmware-figures";

pub fn run(args: Args) -> Result {
    BOARDS.into_iter().try_for_each(Board::install)?;
    match BOARDS.into_iter().find(|board| Some(board.core) == args.profile.as_deref()) {
        Some(board) => profile(board, &args.feature.unwrap_or_default()),
        None if args.peers => check().and_then(|()| peers()),
        None => check(),
    }
}

fn check() -> Result {
    install::linters()?;
    firmware_cargo(&format!("clippy --locked --release {BOTH} --no-deps -- -D warnings")).run()?;

    let (mut table, mut ciphers) = (row("", COLUMNS), row("", CIPHERS));
    let (mut example, mut excesses) = (String::new(), String::new());
    for (board, bounds) in BOUNDS {
        for (features, bounds) in [("", bounds), ("tables", with_tables(bounds))] {
            let name = format!("{} {features}", board.core);
            if features.is_empty() {
                build(board, BOTH).run()?;
                example += &run_example(board)?;
                ciphers += &cipher_row(board, &name)?;
            } else {
                build(board, &format!("{MEASURED} --bin panic_free --features {features}"))
                    .run()?;
            }
            let figures = figures(board)?;
            table += &row(&name, figures);
            for ((column, figure), bound) in COLUMNS.iter().zip(figures).zip(bounds) {
                if figure > bound {
                    write!(excesses, "\n{name}: {column} is {figure}, above {bound}")?;
                }
            }
            if Image(board, "all").size()?.statics != Image(board, "empty").size()?.statics {
                write!(excesses, "\n{name}: the library takes static memory")?;
            }
            if Image(board, "empty").panicking()?.is_empty() {
                return Err("the search for panics missed the harness's assertions".into());
            }
            for function in Image(board, "panic_free").panicking()? {
                write!(excesses, "\n{name}: {function} can panic")?;
            }
        }
    }
    println!("{example}\nModelled cycles a byte:\n{ciphers}\nModelled cycles, and bytes:\n{table}");
    if excesses.is_empty() { Ok(()) } else { Err(format!("out of bounds:{excesses}").into()) }
}

fn peers() -> Result {
    let (mut table, mut ciphers) = (stand_in_rows()?, String::new());
    for (board, level) in [M4, M3, M0].into_iter().flat_map(|board| [(board, "s"), (board, "3")]) {
        let built = |images, peer| {
            let cargo = build(board, images).args(["--features", peer]);
            cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level).run()?;
            Result::Ok(format!("{} {peer}, opt-level {level}", board.core))
        };
        // salty has assembly only for the M4.
        let peers = if board == M4 { &["salty", "dalek", "dalek-tables"][..] } else { &["dalek"] };
        for peer in peers {
            table += &row(&built(MEASURED, peer)?, figures(board)?);
        }
        ciphers +=
            &cipher_row(board, &built("--package firmware-figures --bin ciphers", "rustcrypto")?)?;
    }
    println!("The peers:\n{table}\n{ciphers}");
    Ok(())
}

/// Prints where each operation's cycles go.
fn profile(board: Board, features: &str) -> Result {
    build(board, &format!("{MEASURED} --bin ciphers")).args(["--features", features]).run()?;
    for run in Image(board, "all").measure()?.iter().chain(&Image(board, "ciphers").measure()?) {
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
    println!("\n{}{}", row("", COLUMNS), row(board.core, figures(board)?));
    Ok(())
}

/// dalek's images again, from a copy of their package that has the stand-in patched in.
fn stand_in_rows() -> Result<String> {
    let scratch = Scratch::new()?;
    let copy = scratch.detach("benches/firmware")?;
    stand_in::patch(&scratch, &copy)?;
    let mut rows = String::new();
    for peer in ["dalek", "dalek-tables"] {
        build(M4, &format!("{MEASURED} --manifest-path"))
            .arg(copy.join("Cargo.toml"))
            .args(["--features", peer])
            .run()?;
        rows += &row(&format!("M4 {peer}, patched"), figures(M4)?);
    }
    Ok(rows)
}

fn figures(board: Board) -> Result<Figures> {
    let runs = Image(board, "all").measure()?;
    let [sign, verify, x25519] = &runs[..] else { return Err("expected three operations".into()) };
    let harness = Image(board, "empty").size()?.flash;
    Ok([
        x25519.cycles(),
        verify.cycles(),
        sign.cycles(),
        Image(board, "verify").size()?.flash - harness,
        Image(board, "all").size()?.flash - harness,
        sign.stack.max(verify.stack).max(x25519.stack),
    ])
}

const CIPHERS: [&str; 2] = ["ChaCha20-Poly1305", "secretbox"];

fn cipher_row(board: Board, name: &str) -> Result<String> {
    let runs = Image(board, "ciphers").measure()?;
    let [chacha, secretbox] = &runs[..] else { return Err("expected two ciphers".into()) };
    Ok(row(name, [chacha, secretbox].map(|run| format!("{:.1}", run.cycles() as f64 / 1024.0))))
}

/// Runs the example as it is, and then its steps in the harness.
fn run_example(board: Board) -> Result<String> {
    Image(board, "firmware").qemu().run()?;
    let size = Image(board, "firmware").size()?;
    let mut report = format!(
        "\nThe example on the {}: {} bytes of flash, {} of statics\n",
        board.core, size.flash, size.statics
    );
    report += &row("", ["modelled cycles", "stack"]);
    for step in Image(board, "steps").measure()? {
        report += &row(&step.name, [step.cycles(), step.stack]);
    }
    Ok(report)
}

fn row<const N: usize>(name: &str, cells: [impl std::fmt::Display; N]) -> String {
    format!("{name:<32}{}\n", cells.map(|cell| format!("{cell:>18}")).concat())
}
