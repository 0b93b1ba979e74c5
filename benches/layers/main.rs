//! Criterion benches for each layer alone: `cargo bench --no-default-features -- FILTER`.

mod batch;
mod ed25519;
mod edwards;
mod field;
mod nacl;
mod x25519;

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// Times `operation` on each of `inputs` in turn, so that no branch predictor learns one of them.
fn bench<T, R>(group: &mut Group<'_>, name: &str, inputs: &[T], operation: impl Fn(&T) -> R) {
    let mut inputs = inputs.iter().cycle();
    group.bench_function(name, |bencher| {
        bencher.iter(|| operation(std::hint::black_box(inputs.next().unwrap())));
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .configure_from_args();
    field::benches(&mut criterion.benchmark_group("field"));
    edwards::benches(&mut criterion.benchmark_group("edwards"));
    ed25519::benches(&mut criterion.benchmark_group("ed25519"));
    x25519::benches(&mut criterion.benchmark_group("x25519"));
    batch::benches(&mut criterion.benchmark_group("batch"));
    nacl::benches(&mut criterion.benchmark_group("nacl"));
    criterion.final_summary();
}
