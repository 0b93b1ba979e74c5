//! Every published crate with no features, and with each feature alone.

use crate::shell::{Checked, cargo};
use crate::{Job, Result, Run, published};

pub const JOB: Job = Job {
    name: "each-feature",
    summary: "check every published crate with each of its features alone",
    run: Run::Plain(run),
};

fn run() -> Result {
    for each in published::crates()? {
        for feature in each.features.iter().map(String::as_str).chain([""]) {
            // One crate at a time, or its siblings would lend it their features.
            cargo("check --quiet --no-default-features --package")
                .args([&each.name, "--features", feature])
                .run()?;
        }
    }
    Ok(())
}
