//! A 128-bit product, which the scan of WebAssembly must find.

use std::hint::black_box;

fn main() {
    black_box(black_box(3u128).wrapping_mul(black_box(5)));
}
