//! Batch verification by size, rules, repeated keys and forgeries. Throughput counts signatures.

use criterion::{SamplingMode, Throughput};
use saltflat::batch::Verifier;
use saltflat::ed25519::Rules;
use saltflat_benches::inputs::{Signed, items, signatures};

use crate::{Group, bench};

pub fn benches(group: &mut Group<'_>) {
    group.sampling_mode(SamplingMode::Flat);
    let mut case = |name: &str, rules, signed: &[Signed], size: usize, bad: usize| {
        let verifier = Verifier::new().rules(rules);
        let batches: Vec<_> = signed.chunks_exact(size).map(items).collect();
        group.throughput(Throughput::Elements(size as u64));
        bench(group, &format!("{name}/{size}"), &batches, |batch| {
            let error = verifier.verify(batch).err();
            assert_eq!(error.map_or(0, |error| error.invalid().len()), bad);
        });
    };
    for size in [8, 64, 1024, 4096] {
        case("valid", Rules::Standard, signatures(), size, 0);
    }
    case("cofactorless", Rules::Libsodium, signatures(), 64, 0);
    case("16 signers", Rules::Standard, &Signed::many(1024, 16), 1024, 0);
    for bad in [1, 10, 1024] {
        let mut signed = signatures()[..1024].to_vec();
        for index in 0..bad {
            // An odd stride scatters the forgeries and never meets an index twice.
            let victim = &mut signed[(index + 1) * 633 % 1024];
            *victim = victim.forged();
        }
        case(&format!("{bad} forged"), Rules::Standard, &signed, 1024, bad);
    }
}
