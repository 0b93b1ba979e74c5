//! Salsa20, Poly1305 and the secretbox made of them.

use criterion::Throughput;
use saltflat::nacl::{Poly1305, Salsa20, SecretBox};
use saltflat_benches::inputs::bytes;

use crate::Group;

pub fn benches(group: &mut Group<'_>) {
    let (key, nonce) = (bytes("key", 0), bytes("nonce", 0));
    for size in [64, 256, 1536, 65536] {
        let mut buffer = vec![0; size];
        group.throughput(Throughput::Bytes(size as u64));
        group.bench_function(format!("salsa20/{size}"), |bencher| {
            bencher.iter(|| Salsa20::new(&key, &[0; 8]).apply_keystream(&mut buffer));
        });
        group.bench_function(format!("poly1305/{size}"), |bencher| {
            bencher.iter(|| Poly1305::compute(&key, std::hint::black_box(&buffer)));
        });
        group.bench_function(format!("secretbox/{size}"), |bencher| {
            bencher.iter(|| SecretBox::new(&key).encrypt_in_place_detached(&nonce, &mut buffer));
        });
    }
}
