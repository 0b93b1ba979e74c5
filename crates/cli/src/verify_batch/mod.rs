//! `saltflat verify-batch`: streams JSON Lines through the batch verifier.

mod chunk;
mod shape;
mod threads;

use std::mem;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{HumanCount, ProgressBar};
use saltflat::{batch, ecdsa_batch};
use saltflat_cli::lines::Lines;
use saltflat_cli::record::{Foreign, Malformed};

use self::chunk::{Chunk, Problem, Verifiers};
use self::threads::Threads;
use crate::Outcome;
use crate::input::Input;
use crate::output::{self, Pipe};
use crate::rules::RulesName;

/// Verify a file of Ed25519 or ECDSA signatures and name the bad ones
///
/// Each line of FILE is a JSON object with `public_key`, `message` and `signature` in hex. An ECDSA
/// record adds `curve` (P-256, P-521, secp256k1, K-283 or K-571), `hash` (SHA-256, SHA-384 or
/// SHA-512) and, for speed, an optional `recovery_id`. Other fields are ignored.
/// Standard output gets one line for each bad record.
///
/// Exits with 0 if all records are valid, 1 if any is invalid or malformed, and 2 if the input is
/// unreadable or has no records.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Whose verdicts to give on edge-case Ed25519 signatures
    #[arg(long, value_enum, default_value = "standard", ignore_case = true)]
    rules: RulesName,
    /// Refuse ECDSA signatures whose s is above half the group order, as Bitcoin does
    #[arg(long)]
    reject_high_s: bool,
    /// Use up to N threads, but at most 24, and 8 for ECDSA [default: one for each CPU]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// A JSON Lines file, or - for standard input
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let input = Input::open(&args.file)?;
    let threads = Threads::start(args.threads)?;
    let ecdsa = ecdsa_batch::Verifier::new().parallel();
    let verifiers = Verifiers {
        ed25519: batch::Verifier::new().rules(args.rules.into()).parallel(),
        ecdsa: if args.reject_high_s { ecdsa.reject_high_s() } else { ecdsa },
        threads,
    };
    let cannot_read = || format!("cannot read {}", input.name);
    let mut lines = Lines::new(input.reader).with_context(cannot_read)?;

    let start = Instant::now();
    let mut tally = Tally::default();
    let (mut current, mut next) = (Chunk::new(), Chunk::new());
    let mut read = current.refill(&mut lines);
    loop {
        // Only one thread can read, so it reads the next chunk while the others verify this one.
        let more = matches!(read, Ok(true));
        let (read_next, pipe) = rayon::join(
            || more.then(|| next.refill(&mut lines)),
            || report(&current, &verifiers, &mut tally, &input.progress),
        );
        if pipe? == Pipe::Closed {
            // Only bad records are printed, so the verdict is already known.
            return Ok(Outcome::Rejected);
        }
        read.with_context(cannot_read)?;
        let Some(read_next) = read_next else { break };
        read = read_next;
        mem::swap(&mut current, &mut next);
    }
    input.progress.finish_and_clear();

    tally.require_records(&input.name)?;
    tally.summarise(start.elapsed().as_secs_f64(), verifiers.threads.count);
    Ok(match tally.invalid + tally.malformed {
        0 => Outcome::Success,
        _ => Outcome::Rejected,
    })
}

/// Verifies a chunk, counts its lines and prints the bad ones.
fn report(
    chunk: &Chunk,
    verifiers: &Verifiers,
    tally: &mut Tally,
    progress: &ProgressBar,
) -> Result<Pipe> {
    let mut text = String::new();
    for (number, problem) in chunk.problems(verifiers) {
        tally.count(&problem);
        text += &format!("{number}: {problem}\n");
    }
    tally.lines += chunk.len() as u64;
    progress.set_message(format!("({} records)", HumanCount(tally.lines)));
    if text.is_empty() {
        return Ok(Pipe::Open);
    }
    progress.suspend(|| output::print(&text))
}

#[derive(Debug, Default)]
struct Tally {
    /// All lines that are not blank.
    lines: u64,
    invalid: u64,
    malformed: u64,
    /// Those of the malformed lines that do not even start as a record does.
    foreign: u64,
    first_foreign: Option<Foreign>,
}

impl Tally {
    fn count(&mut self, problem: &Problem<'_>) {
        if problem.is_malformed() {
            self.malformed += 1;
        } else {
            self.invalid += 1;
        }
        if let Problem::Malformed(Malformed::Foreign(kind)) = problem {
            self.foreign += 1;
            self.first_foreign.get_or_insert(*kind);
        }
    }

    /// An empty file, or one of another kind, must not pass for a verdict on signatures.
    fn require_records(&self, name: &str) -> Result<()> {
        ensure!(self.lines > 0, "{name} has no records: it is empty");
        match self.first_foreign {
            Some(kind) if self.foreign == self.lines => {
                bail!("{name} has no records: its first line is {kind}")
            }
            _ => Ok(()),
        }
    }

    fn summarise(&self, seconds: f64, threads: usize) {
        let plural = |count| if count == 1 { "" } else { "s" };
        output::note(format_args!(
            "{} record{}: {} valid, {} invalid, {} malformed",
            self.lines,
            plural(self.lines),
            self.lines - self.invalid - self.malformed,
            self.invalid,
            self.malformed,
        ));
        output::note(format_args!(
            "{seconds:.3} s, {:.0} records/s, {threads} thread{}, backend {}",
            self.lines as f64 / seconds,
            plural(threads as u64),
            saltflat::backend(),
        ));
    }
}
