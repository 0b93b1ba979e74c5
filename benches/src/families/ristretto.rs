//! ristretto255, its sums and its calls on many inputs, beside curve25519-dalek.
//!
//! Each call ends in a comparison with the expected value. In the rows of 64 at once, only the last
//! result is compared, and dalek takes the inputs one by one.

use std::hint::black_box;

use curve25519_dalek::ristretto::{
    CompressedRistretto, RistrettoBasepointTable, VartimeRistrettoPrecomputation,
};
use curve25519_dalek::traits::{MultiscalarMul, VartimePrecomputedMultiscalarMul};
use curve25519_dalek::{self as dalek, RistrettoPoint as Theirs};
use saltflat::edwards::{BasepointTable, FixedPoints, RistrettoPoint as Ours, Scalar};

use super::Family;
use super::beside_dalek::{Shared, row, table};
use crate::inputs::bytes;
use crate::row::Row;

pub const FAMILY: Family = Family { name: "ristretto", by_default: true, rows };

impl Shared for Ours {
    type Dalek = Theirs;

    fn for_dalek(&self) -> Theirs {
        CompressedRistretto(self.to_bytes()).decompress().unwrap()
    }
}

/// Computes every result, and gives the last.
fn last<T>(results: impl Iterator<Item = T>) -> T {
    results.map(black_box).reduce(|_, result| result).unwrap()
}

fn rows() -> Vec<Row> {
    let wide = table(|i| bytes::<64>("point", i));
    let s = table(|i| Scalar::from_bytes_mod_order_wide(&bytes("scalar", i)));
    let p = table(|i| Ours::from_uniform_bytes(&wide[i]));
    let encoded = table(|i| p[i].to_bytes());
    let ds: &[dalek::Scalar] = table(|i| s[i].for_dalek());
    let dp = table(|i| p[i].for_dalek());

    let (base, their_base) =
        (BasepointTable::boxed(&p[0]), RistrettoBasepointTable::create(&dp[0]));
    let (fixed, their_fixed) =
        (FixedPoints::new(&p[..64]), VartimeRistrettoPrecomputation::new(&dp[..64]));
    let decompress = move |i: usize| CompressedRistretto(encoded[i]).decompress().unwrap();
    let many = |i: usize| i..i + 64;
    vec![
        row(
            "Another base, with its table",
            1,
            move |i| &*base * s[i],
            move |i| &their_base * &ds[i],
        ),
        row(
            "Constant-time sum of 16",
            16,
            |i| Ours::multiscalar_mul((i..i + 16).map(|i| (s[i], p[i]))),
            |i| Theirs::multiscalar_mul(&ds[i..i + 16], &dp[i..i + 16]),
        ),
        row(
            "Sum of 64 fixed points",
            64,
            move |i| fixed.multiscalar_mul_vartime(&s[many(i)], &[]).unwrap(),
            move |i| their_fixed.vartime_multiscalar_mul(&ds[many(i)]),
        ),
        row("ristretto255 to bytes", 1, |i| p[i].to_bytes(), |i| dp[i].compress().0),
        row("ristretto255 from bytes", 1, |i| Ours::from_bytes(&encoded[i]).unwrap(), decompress),
        row(
            "ristretto255 from uniform bytes",
            1,
            |i| Ours::from_uniform_bytes(&wide[i]),
            |i| Theirs::from_uniform_bytes(&wide[i]),
        ),
        row(
            "64 to bytes at once",
            64,
            move |i| last(Ours::to_bytes_many(&p[many(i)])),
            move |i| last(many(i).map(|i| dp[i].compress().0)),
        ),
        row(
            "64 from bytes at once",
            64,
            move |i| last(Ours::from_bytes_many(&encoded[many(i)])).unwrap(),
            move |i| last(many(i).map(decompress)),
        ),
        row(
            "64 from uniform bytes at once",
            64,
            move |i| last(Ours::from_uniform_bytes_many(&wide[many(i)])),
            move |i| last(wide[many(i)].iter().map(Theirs::from_uniform_bytes)),
        ),
        row(
            "64 products at once",
            64,
            move |i| last(Ours::mul_many(&s[many(i)], &p[many(i)]).unwrap()),
            move |i| last(many(i).map(|i| dp[i] * ds[i])),
        ),
    ]
}
