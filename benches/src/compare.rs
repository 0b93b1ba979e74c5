//! The command that times saltflat beside its peers and its last release.

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use serde_json::json;

use crate::families::FAMILIES;
use crate::measure;
use crate::row::{Call, Contender, Row};
use crate::summary::Summary;

const USAGE: &str = "\
usage: cargo xtask bench [--features LIST] [--runs N] [--data FILE] [--list] [FILTER]...

Times the rows whose FAMILY/NAME contains any FILTER, in either case.
The families `methods`, `paper` and `ifma` run only when a FILTER starts with that name.
  --features LIST  build only the peers of these features of benches/Cargo.toml; must come first
  --runs N         report the median of N runs (default 5)
  --data FILE      also write the results as JSON, for `cargo xtask charts`
  --list           name the rows without timing them";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The last release, reached through a second build of this library that depends on it.
pub struct Release {
    pub name: &'static str,
    /// That build's [`own_calls`].
    pub own_calls: fn(&str) -> Vec<(String, Call)>,
}

/// saltflat's entry in each row of a family, after the row's name.
pub fn own_calls(family: &str) -> Vec<(String, Call)> {
    let rows = FAMILIES.iter().filter(|each| each.name == family).flat_map(|each| (each.rows)());
    rows.map(|mut row| (row.name, row.contenders.swap_remove(0).call)).collect()
}

/// Runs the command on this process's arguments.
pub fn main(release: Option<Release>) -> ExitCode {
    match compare(release.as_ref(), &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn compare(release: Option<&Release>, out: &mut impl Write) -> Result<()> {
    let (mut runs, mut list, mut data, mut filters) = (5, false, None, Vec::new());
    let mut args = env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--runs" => {
                let count = args.next().and_then(|n| n.parse().ok()).filter(|&n| n > 0);
                runs = count.ok_or("--runs needs a number from 1 up")?;
            }
            "--data" => data = Some(args.next().ok_or("--data needs a file")?),
            "--list" => list = true,
            "-h" | "--help" => return Ok(writeln!(out, "{USAGE}")?),
            _ if arg.starts_with('-') => return Err(format!("no option {arg}\n{USAGE}").into()),
            _ => filters.push(arg.to_lowercase()),
        }
    }

    let mut rows = select(&filters, list);
    if rows.is_empty() {
        return Err("no row matches; --list names them".into());
    }
    if list {
        for (family, row) in &rows {
            writeln!(out, "{family}/{}", row.name)?;
        }
        return Ok(());
    }

    if let Some(release) = release {
        for family in rows.chunk_by_mut(|(a, _), (b, _)| a == b) {
            let mut calls: HashMap<_, _> = (release.own_calls)(family[0].0).into_iter().collect();
            for (_, row) in family {
                row.release =
                    calls.remove(&row.name).map(|call| Contender { name: release.name, call });
            }
        }
    }

    // A row's runs are far apart in time, so that one disturbance cannot spoil them all.
    let mut times = vec![Vec::new(); rows.len()];
    for run in 1..=runs {
        eprintln!("run {run} of {runs}");
        for ((_, row), times) in rows.iter_mut().zip(&mut times) {
            times.push(measure::run(row).map_err(|error| format!("{}: {error}", row.name))?);
        }
    }

    let summaries = rows.iter().zip(&times).map(|((_, row), times)| Summary::of(row, times));
    let summaries: Vec<_> = summaries.collect();
    let (cpu, backend) = (cpu(), saltflat::backend().to_string());
    let release = release.map(|release| release.name);
    let gain = release.map(|name| format!(", and a gain is release {name}'s time over ours"));
    writeln!(
        out,
        "{cpu}; backend {backend}. Median of {runs} runs, in µs per item. \
         A ratio is the fastest peer's time over ours{}.\n\n{}",
        gain.unwrap_or_default(),
        Summary::HEADER,
    )?;
    summaries.iter().try_for_each(|summary| writeln!(out, "{summary}"))?;

    if let Some(file) = data {
        let rows: Vec<_> = summaries.iter().map(Summary::to_json).collect();
        let all = json!({ "cpu": cpu, "backend": backend, "runs": runs, "release": release, "rows": rows });
        fs::write(&file, format!("{all:#}\n")).map_err(|error| format!("{file}: {error}"))?;
    }
    Ok(())
}

/// The rows that the lower-case filters ask for, with their families' names.
fn select(filters: &[String], listing: bool) -> Vec<(&'static str, Row)> {
    let mut selected = Vec::new();
    for family in FAMILIES {
        let applies = |filter: &&String| family.by_default || filter.starts_with(family.name);
        let own: Vec<_> = filters.iter().filter(applies).collect();
        let take_all = filters.is_empty() && (family.by_default || listing);
        if own.is_empty() && !take_all {
            continue;
        }
        for row in (family.rows)() {
            let path = format!("{}/{}", family.name, row.name).to_lowercase();
            if take_all || own.iter().any(|filter| path.contains(*filter)) {
                selected.push((family.name, row));
            }
        }
    }
    selected
}

/// The CPU's name where Linux gives it. Virtual machines blur the name, so the numbers follow.
fn cpu() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |wanted: &str| {
        let mut pairs = info.lines().filter_map(|line| line.split_once(':'));
        pairs.find_map(|(name, value)| (name.trim() == wanted).then_some(value.trim()))
    };
    match (field("model name"), field("cpu family"), field("model")) {
        (Some(name), Some(family), Some(model)) => {
            format!("{name} (family {family}, model {model})")
        }
        _ => env::consts::ARCH.into(),
    }
}
