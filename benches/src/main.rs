//! Prints saltflat beside its fastest peer, as a Markdown table.
#![forbid(unsafe_code)]

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use saltflat_benches::families::FAMILIES;
use saltflat_benches::measure::{self, quantile};
use saltflat_benches::row::Row;

const USAGE: &str = "\
usage: cargo xtask bench [--runs N] [--list] [FILTER]...

Times the rows whose FAMILY/NAME contains any FILTER, in either case.
The families `methods`, `paper` and `ifma` run only when a FILTER starts with that name.
  --runs N  report the median of N runs (default 5)
  --list    name the rows without timing them";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match compare(&mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn compare(out: &mut impl Write) -> Result<()> {
    let (mut runs, mut list, mut filters) = (5, false, Vec::new());
    let mut args = env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--runs" => {
                let count = args.next().and_then(|n| n.parse().ok()).filter(|&n| n > 0);
                runs = count.ok_or("--runs needs a number from 1 up")?;
            }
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

    // A row's runs are far apart in time, so that one disturbance cannot spoil them all.
    let mut times = vec![Vec::new(); rows.len()];
    for run in 1..=runs {
        eprintln!("run {run} of {runs}");
        for ((_, row), times) in rows.iter_mut().zip(&mut times) {
            times.push(measure::run(row).map_err(|error| format!("{}: {error}", row.name))?);
        }
    }

    writeln!(
        out,
        "{}; backend {}. Median of {runs} runs, in µs per item. \
         A ratio is the fastest peer's time over ours.\n\n\
         | Row | saltflat | Fastest peer | Its time | Ratio | Range | Other peers |\n\
         | --- | ---: | --- | ---: | ---: | --- | --- |",
        cpu(),
        saltflat::backend(),
    )?;
    for ((_, row), times) in rows.iter().zip(&times) {
        writeln!(out, "{}", table_line(row, times))?;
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

/// Each of `runs` holds one time for each contender, ours first.
fn table_line(row: &Row, runs: &[Vec<f64>]) -> String {
    let micros = |index: usize| 1e6 * quantile(runs.iter().map(|run| run[index]), 0.5);
    let mut peers: Vec<usize> = (1..row.contenders.len()).collect();
    peers.sort_by(|&a, &b| micros(a).total_cmp(&micros(b)));
    let (&fastest, others) = peers.split_first().expect("every row has a peer");
    let others: Vec<String> = others
        .iter()
        .map(|&index| format!("{} {:.2}", row.contenders[index].name, micros(index)))
        .collect();

    // Only times from the same run are comparable, and each run has its own fastest peer.
    let ratio = |run: &Vec<f64>| quantile(run[1..].iter().copied(), 0.0) / run[0];
    let [low, median, high] = [0.0, 0.5, 1.0].map(|q| quantile(runs.iter().map(ratio), q));
    format!(
        "| {} | {:.2} | {} | {:.2} | {median:.2} | {low:.2}–{high:.2} | {} |",
        row.name,
        micros(0),
        row.contenders[fastest].name,
        micros(fastest),
        others.join(", "),
    )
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
