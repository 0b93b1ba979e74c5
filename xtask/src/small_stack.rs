//! The stack test without optimisation, where inlined kernels make the largest frames.
//! Plain `cargo test` optimises a little.

use crate::shell::cargo;
use crate::{Job, Run, published};

pub const JOB: Job = Job {
    name: "small-stack",
    summary: "check that debug and release builds stay within their stack limits",
    run: Run::Plain(|| {
        let selection = published::without_ecdsa(|name| name == "saltflat")?;
        cargo(&format!("test --profile dev {selection} --test small_stack -- --show-output"))
            .run()?;
        cargo("test --release --package saltflat --test small_stack -- --show-output").run()?;
        Ok(())
    }),
};
