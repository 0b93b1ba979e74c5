//! The stack test without optimisation, where inlined kernels make the largest frames.
//! Plain `cargo test` optimises a little.

use crate::shell::cargo;
use crate::{Job, Run};

pub const JOB: Job = Job {
    name: "small-stack",
    summary: "check that debug and release builds stay within their stack limits",
    run: Run::Plain(|| {
        cargo("test --profile dev --package saltflat --all-features --test small_stack -- --show-output").run()?;
        cargo("test --release --package saltflat --test small_stack -- --show-output").run()?;
        Ok(())
    }),
};
