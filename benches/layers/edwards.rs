//! Scalars, points and each kind of scalar multiplication.

use criterion::{SamplingMode, Throughput};
use saltflat::edwards::{EdwardsPoint, Method, Scalar};
use saltflat_benches::inputs::bytes;

use crate::{Group, bench};

pub fn benches(group: &mut Group<'_>) {
    let wide: Vec<[u8; 64]> = (0..2048).map(|index| bytes("scalar", index)).collect();
    let scalars: Vec<_> = wide.iter().map(Scalar::from_bytes_mod_order_wide).collect();
    let points: Vec<_> = scalars.iter().rev().map(EdwardsPoint::mul_base).collect();
    let encodings: Vec<_> = points.iter().map(EdwardsPoint::to_bytes).collect();
    let terms: Vec<_> = scalars.iter().copied().zip(points.iter().copied()).collect();

    bench(group, "scalar/reduce", &wide, Scalar::from_bytes_mod_order_wide);
    bench(group, "scalar/multiply", &scalars, |s| s * scalars[0]);
    bench(group, "scalar/invert", &scalars, Scalar::invert);

    bench(group, "point/decode", &encodings, |bytes| EdwardsPoint::from_bytes(bytes).unwrap());
    bench(group, "point/encode", &points, EdwardsPoint::to_bytes);
    bench(group, "point/add", &points, |point| point + points[0]);
    bench(group, "point/double", &points, EdwardsPoint::double);
    bench(group, "point/to Montgomery", &points, EdwardsPoint::to_montgomery);

    bench(group, "multiply/fixed base", &scalars, EdwardsPoint::mul_base);
    bench(group, "multiply/variable base", &terms, |(scalar, point)| point * scalar);
    bench(group, "multiply/double base", &terms, |(scalar, point)| {
        EdwardsPoint::double_base_mul_vartime(scalar, point, &scalars[0])
    });

    group.sampling_mode(SamplingMode::Flat);
    for size in [16, 128, 1024] {
        let sums: Vec<_> = terms.chunks_exact(size).collect();
        group.throughput(Throughput::Elements(size as u64));
        for method in [Method::Straus, Method::Pippenger, Method::BosCoster] {
            bench(group, &format!("sum/{method:?}/{size}"), &sums, |terms| {
                EdwardsPoint::multiscalar_mul_vartime(method, terms.iter().copied())
            });
        }
    }
}
