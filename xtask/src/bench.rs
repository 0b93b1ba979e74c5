//! The comparison with the peers, which lives in `benches`.

use crate::shell::{Checked, downstream_cargo};
use crate::{Job, Run, install};

pub const JOB: Job = Job {
    name: "bench",
    summary: "time saltflat beside its fastest peers: [--runs N] [--list] [FILTER]...",
    run: Run::WithArgs(|args| {
        install::openssl_headers()?;
        downstream_cargo("run --release --").args(args).run()
    }),
};
