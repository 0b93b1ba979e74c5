//! The stack test without optimisation, where inlined kernels make the largest frames.
//! Plain `cargo test` optimises a little.

use crate::shell::{Checked, cargo};
use crate::{Job, Run};

pub const JOB: Job = Job {
    name: "small-stack",
    summary: "check that a debug build works on a 2 MiB thread, and a release build within its limits",
    run: Run::Plain(|| {
        let selection = crate::ecdsa::all_other_features("--package saltflat")?;
        cargo(&format!("test --profile dev {selection} --test small_stack")).run()?;
        cargo("test --release --package saltflat --test small_stack -- --show-output").run()
    }),
};
