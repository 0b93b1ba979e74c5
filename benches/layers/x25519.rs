//! X25519, alone and in lanes.

use criterion::Throughput;
use saltflat::x25519::{PublicKey, StaticSecret, x25519, x25519_many};
use saltflat_benches::inputs::exchanges;

use crate::{Group, bench};

pub fn benches(group: &mut Group<'_>) {
    let all = exchanges();
    bench(group, "public key", &all.secrets, |secret| {
        PublicKey::from(&StaticSecret::from_bytes(secret))
    });
    let pairs: Vec<_> = all.secrets.iter().zip(&all.their_keys).collect();
    bench(group, "one", &pairs, |&(secret, theirs)| x25519(*secret, *theirs));

    for count in [2, 4, 16, 256] {
        let secrets = all.secrets.chunks_exact(count);
        let batches: Vec<_> = secrets.zip(all.their_keys.chunks_exact(count)).collect();
        group.throughput(Throughput::Elements(count as u64));
        bench(group, &format!("many/{count}"), &batches, |(secrets, theirs)| {
            let mut shared = vec![[0; 32]; count];
            x25519_many(secrets, theirs, &mut shared).unwrap();
            shared
        });
    }
}
