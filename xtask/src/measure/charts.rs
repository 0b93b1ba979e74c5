//! The two charts in `docs`, which `benches/charts.rs` draws.

use std::path::{self, PathBuf};

use crate::Result;
use crate::support::cpu::forced;
use crate::support::shell::{benches_cargo, target_dir};

#[derive(clap::Args)]
pub struct Args {
    /// The README's bars, or the batch methods' lines, which are timed first
    #[arg(value_parser = ["ratios", "methods"])]
    chart: String,
    /// What `bench --data FILE` wrote
    #[arg(required_if_eq("chart", "ratios"))]
    file: Option<PathBuf>,
}

pub fn run(Args { chart, file }: Args) -> Result {
    let mut files = Vec::from_iter(file.map(path::absolute).transpose()?);
    for backend in ["avx512", "avx2", "u64"].into_iter().filter(|_| chart == "methods") {
        let bench = benches_cargo("run --release --no-default-features -- --runs 1 methods --data");
        let file = target_dir().join(format!("{backend}.json"));
        forced(bench, backend).arg(&file).run()?;
        files.push(file);
    }
    let draw = benches_cargo("run --no-default-features --features charts --bin charts --");
    Ok(draw.arg(format!("../docs/{chart}.svg")).args(files).run()?)
}
