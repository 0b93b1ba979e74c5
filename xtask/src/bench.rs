//! The comparison with the peers, which lives in `benches`.

use crate::shell::{Checked, downstream_cargo};
use crate::{Job, Run};

pub const JOB: Job = Job {
    name: "bench",
    summary: "time saltflat beside its fastest peers: [--runs N] [--list] [FILTER]...",
    run: Run::WithArgs(|args| downstream_cargo("run --release --").args(args).run()),
};
