//! Leaks, to show that the checkers would notice one.

use core::hint::black_box;

use crate::Operation;

pub const PLANTED: &[(&str, Operation)] = &[
    ("planted branch", |secret| {
        for i in 0..secret[0] & 63 {
            black_box(i);
        }
    }),
    ("planted index", |secret| {
        black_box(black_box(&[0u8; 256])[usize::from(secret[0])]);
    }),
    ("planted division", |secret| {
        black_box(u32::MAX / (black_box(u32::from(secret[0])) | 1));
    }),
    ("planted product", |secret| {
        black_box(black_box(u64::from(secret[0])).wrapping_mul(black_box(3)));
    }),
];
