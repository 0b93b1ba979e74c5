//! Ed25519's steps one at a time.

use criterion::Throughput;
use saltflat::ed25519::{PreparedKey, Rules, Signature, SigningKey, VerifyingKey};
use saltflat_benches::inputs::{ROTATION, Signed};

use crate::{Group, bench};

pub fn benches(group: &mut Group<'_>) {
    let signed = Signed::many(ROTATION, 1);
    let key = SigningKey::from_bytes(&signed[0].seed);
    let public = key.verifying_key();
    let prepared = PreparedKey::new(&public);
    let signers = Signed::many(ROTATION, ROTATION);

    bench(group, "key from seed", &signers, |s| SigningKey::from_bytes(&s.seed));
    bench(group, "decode key", &signers, |s| VerifyingKey::from_bytes(&s.public_key).unwrap());
    bench(group, "prepare key", &[&public], |key| PreparedKey::new(key));
    bench(group, "sign", &signed, |s| key.sign(&s.message));
    for rules in [Rules::Standard, Rules::Libsodium] {
        let signature = |s: &Signed| Signature::from_bytes(&s.signature);
        bench(group, &format!("verify/{rules:?}"), &signed, |s| {
            public.verify_with(rules, &s.message, &signature(s)).unwrap();
        });
        bench(group, &format!("verify prepared/{rules:?}"), &signed, |s| {
            prepared.verify_with(rules, &s.message, &signature(s)).unwrap();
        });
    }

    let long = vec![0; 64 << 10];
    group.throughput(Throughput::Bytes(long.len() as u64));
    bench(group, "sign 64 KiB", &[long], |message| key.sign(message));
}
