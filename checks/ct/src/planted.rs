//! Leaks, to show that the checkers would notice one.

use core::hint::black_box;

use operations::{Operation, operation};

pub const PLANTED: &[Operation] = &[
    operation("planted branch", |secret| {
        for i in 0..secret[0] & 63 {
            black_box(i);
        }
    }),
    operation("planted index", |secret| {
        black_box(black_box(&[0u8; 256])[usize::from(secret[0])]);
    }),
    operation("planted division", |secret| {
        black_box(u32::MAX / (black_box(u32::from(secret[0])) | 1));
    }),
    operation("planted product", |secret| {
        black_box(black_box(u64::from(secret[0])).wrapping_mul(black_box(3)));
    }),
];
