//! The stack test without optimisation, where inlined kernels make the largest frames.
//! Plain `cargo test` optimises a little.

use crate::shell::{Checked, cargo};
use crate::{Job, Run};

pub const JOB: Job = Job {
    name: "small-stack",
    summary: "check that a debug build works on a 2 MiB thread",
    run: Run::Plain(|| {
        cargo("test --profile dev --package saltflat --all-features --test small_stack").run()
    }),
};
