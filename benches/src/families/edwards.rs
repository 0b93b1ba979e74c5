//! Scalars, points and each kind of scalar multiplication, beside curve25519-dalek.
//!
//! Operands are loaded before the clock starts. Each call ends in a constant-time comparison with
//! the expected value, which for a point costs four field products.

use curve25519_dalek as dalek;
use dalek::edwards::CompressedEdwardsY;
use dalek::traits::VartimeMultiscalarMul;
use saltflat::edwards::{EdwardsPoint, Method, Scalar};

use super::Family;
use super::beside_dalek::{Shared, row, table};
use crate::inputs::bytes;
use crate::row::Row;

pub const FAMILY: Family = Family { name: "edwards", by_default: true, rows };

fn rows() -> Vec<Row> {
    let wide = table(|i| bytes::<64>("scalar", i));
    let s = table(|i| Scalar::from_bytes_mod_order_wide(&wide[i]));
    let p = table(|i| EdwardsPoint::mul_base_clamped(&bytes("point", i)));
    let encoded = table(|i| p[i].to_bytes());
    let (ds, dp) = (table(|i| s[i].for_dalek()), table(|i| p[i].for_dalek()));

    let sum = |name, size| {
        let terms = move |i| (i..i + size).map(move |i| (s[i], p[i]));
        row(
            name,
            size,
            move |i| EdwardsPoint::multiscalar_mul_vartime(Method::Auto, terms(i)),
            move |i| {
                dalek::EdwardsPoint::vartime_multiscalar_mul(&ds[i..i + size], &dp[i..i + size])
            },
        )
    };
    vec![
        row(
            "Scalar from 64 bytes",
            1,
            |i| Scalar::from_bytes_mod_order_wide(&wide[i]),
            |i| dalek::Scalar::from_bytes_mod_order_wide(&wide[i]),
        ),
        row("Scalar product", 1, |i| s[i] * s[i + 1], |i| ds[i] * ds[i + 1]),
        row("Scalar inverse", 1, |i| s[i].invert(), |i| ds[i].invert()),
        row(
            "Point from bytes",
            1,
            |i| EdwardsPoint::from_bytes(&encoded[i]).unwrap(),
            |i| CompressedEdwardsY(encoded[i]).decompress().unwrap(),
        ),
        row("Point to bytes", 1, |i| p[i].to_bytes(), |i| dp[i].compress().0),
        row(
            "Point to Montgomery",
            1,
            |i| p[i].to_montgomery().to_bytes(),
            |i| dp[i].to_montgomery().0,
        ),
        row("Point addition", 1, |i| p[i] + p[i + 1], |i| dp[i] + dp[i + 1]),
        row("Point times 8", 1, |i| p[i].mul_by_cofactor(), |i| dp[i].mul_by_cofactor()),
        row(
            "Fixed base",
            1,
            |i| EdwardsPoint::mul_base(&s[i]),
            |i| dalek::EdwardsPoint::mul_base(&ds[i]),
        ),
        row("Variable base", 1, |i| p[i] * s[i], |i| dp[i] * ds[i]),
        row(
            "Double base",
            1,
            |i| EdwardsPoint::double_base_mul_vartime(&s[i], &p[i], &s[i + 1]),
            |i| {
                dalek::EdwardsPoint::vartime_double_scalar_mul_basepoint(&ds[i], &dp[i], &ds[i + 1])
            },
        ),
        sum("Sum of 16 terms", 16),
        sum("Sum of 64 terms", 64),
        sum("Sum of 128 terms", 128),
        sum("Sum of 1,024 terms", 1024),
    ]
}
