//! Field arithmetic on each backend that this CPU runs. Throughput counts single elements.

use std::hint::black_box;

use criterion::Throughput;
use saltflat_benches::inputs::bytes;
use saltflat_field25519::internal::{Backend, Fe, Packed, for_each_backend, invert_batch};

use crate::{Group, bench};

/// One operation is too short to time alone, so each runs this many times.
const COUNT: u32 = 100;

pub fn benches(group: &mut Group<'_>) {
    let values: [Packed; 64] = std::array::from_fn(|i| Packed::from_bytes(&bytes("field", i)));
    let mut seen = Vec::new();
    for_each_backend!(|backend| {
        // Such as `Radix25<Avx2>`: the type's name without its paths.
        let parts = std::any::type_name_of_val(&backend).split_inclusive('<');
        let name: String = parts.filter_map(|part| part.rsplit("::").next()).collect();
        if !seen.contains(&name) {
            on(group, &name, backend, &values);
            seen.push(name);
        }
    });
    group.throughput(Throughput::Elements(1));
    bench(group, "invert", &values, Packed::invert);
    group.throughput(Throughput::Elements(values.len() as u64));
    bench(group, "invert 64 at once", &[values], |values| {
        let mut inverses = *values;
        invert_batch(&mut inverses, |index| &values[index]);
        inverses
    });
}

fn on<B: Backend>(group: &mut Group<'_>, name: &str, backend: B, values: &[Packed]) {
    /// Times an expression in two elements, compiled with the backend's instructions enabled.
    macro_rules! time {
        ($label:literal, $count:expr, |$x:ident, $y:pat_param| $body:expr) => {
            group.throughput(Throughput::Elements(u64::from($count) * B::LANES as u64));
            let inputs: Vec<_> = values.chunks_exact(2 * B::LANES).collect();
            let label = format!("{name}/{} x{}", $label, $count);
            bench(group, &label, &inputs, |input| {
                backend.outline(
                    #[inline(always)]
                    || {
                        let $x = Fe::load(backend, |lane| &input[lane]);
                        let $y = Fe::load(backend, |lane| &input[B::LANES + lane]);
                        $body
                    },
                )
            });
        };
    }
    // Independent products overlap, which gives the least that one can cost.
    time!("multiply", COUNT, |x, y| for _ in 0..COUNT {
        black_box(&(black_box(&x) * black_box(&y)));
    });
    time!("square", COUNT, |x, _| for _ in 0..COUNT {
        black_box(&black_box(&x).square());
    });
    time!("square in a chain", COUNT, |x, _| x.square_times(COUNT));
    time!("sqrt_ratio", 1u32, |x, y| Fe::any_sqrt_ratio(&x, &y));
}
