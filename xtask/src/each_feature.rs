//! Every published crate with no features, and with each feature alone.

use crate::shell::cargo;
use crate::{Job, Result, Run, published};

pub const JOB: Job = Job {
    name: "each-feature",
    summary: "check every published crate with each of its features alone",
    run: Run::Plain(run),
};

fn run() -> Result {
    for each in published::crates()? {
        let features = each.features.keys().map(String::as_str).filter(|&name| name != "default");
        for feature in features.chain([""]) {
            // One crate at a time, or its siblings would lend it their features.
            cargo("check --quiet --no-default-features --package")
                .args([each.name.as_str(), "--features", feature])
                .run()?;
        }
    }
    Ok(())
}
