//! Beside the peers that use AVX-512 IFMA, with it enabled for the whole program, as two of them need.
//! ed25519-simd checks eight equations at a time, each on its own, so its time is the same whatever
//! is forged.

use commonware_codec::{Copying, DecodeExt};
use commonware_cryptography::{BatchEntry, BatchVerifier};
use commonware_cryptography_curve25519::signing as commonware;
use commonware_parallel::Sequential;
use ed25519_simd::{DalekVerifier, VerifyInput, Zip215Verifier};
use saltflat::batch::Verifier;
use saltflat::ed25519::{Rules, SigningKey};

use super::Family;
use crate::inputs::{Signed, dalek_batch, items, pick, signatures, window};
use crate::row::Row;

/// A row of `size` signatures, of which every `forged`th is bad.
macro_rules! row {
    ($name:literal, $size:literal, $forged:expr, $rules:expr, $Peer:ty) => {{
        let valid = |i: usize| (i + 1) % $forged != 0;
        let forge = |(i, s): (_, &Signed)| if valid(i % $size) { s.clone() } else { s.forged() };
        let all: &[_] = signatures().iter().enumerate().map(forge).collect::<Vec<_>>().leak();
        let batch = move |call| pick(all.as_chunks::<$size>().0, call).as_slice();
        let (ours, mut theirs) = (Verifier::new().rules($rules), <$Peer>::new());
        Row::new($name, $size, move |call| {
            let verdict = ours.verify(&items(batch(call)));
            let bad = verdict.as_ref().map_or_else(|error| error.invalid(), |()| &[]);
            bad.iter().copied().eq((0..$size).filter(|&i| !valid(i)))
        })
        .peer("ed25519-simd", move |call| {
            let (inputs, mut verdicts) = (batch(call).iter().map(input), [false; $size]);
            theirs.verify_batch(&inputs.collect::<Vec<_>>(), &mut verdicts);
            verdicts.into_iter().eq((0..$size).map(valid))
        })
    }};
}

const NONE: usize = usize::MAX;

pub const FAMILY: Family = Family {
    name: "ifma",
    by_default: false,
    rows: || {
        vec![
            row!("1 signature", 1, NONE, Rules::Zip215, Zip215Verifier),
            row!("8 signatures", 8, NONE, Rules::Zip215, Zip215Verifier),
            row!("64 signatures", 64, NONE, Rules::Zip215, Zip215Verifier),
            row!("1,024 signatures", 1024, NONE, Rules::Zip215, Zip215Verifier),
            row!("1,024 signatures, 1% forged", 1024, 100, Rules::Zip215, Zip215Verifier),
            row!("64 signatures, strict rules", 64, NONE, Rules::Libsodium, DalekVerifier),
            summed("One sum of 8", 8),
            summed("One sum of 64", 64),
            summed("One sum of 1,024", 1024),
        ]
    },
};

fn input(signed: &Signed) -> VerifyInput<'_> {
    VerifyInput {
        public_key: signed.public_key,
        signature: signed.signature,
        message: &signed.message,
    }
}

/// Beside those that sum as we do, but cannot name a forgery.
fn summed(name: &str, size: usize) -> Row {
    // commonware signs a namespace's length and the namespace before the message. Ours is empty.
    let frame = |s: &Signed| {
        let message = [&[0], &s.message[1..]].concat();
        let signature = SigningKey::from_bytes(&s.seed).sign(&message).to_bytes();
        Signed { message, signature, ..s.clone() }
    };
    let all: &[_] = Vec::from_iter(signatures()[..4096].iter().map(frame)).leak();
    let (batch, ours) = (move |call| window(all, size, call), Verifier::new().rules(Rules::Zip215));
    Row::new(name, size, move |call| ours.verify(&items(batch(call))).is_ok())
        .peer("commonware", move |call| commonware_batch(batch(call)))
        .peer("dalek", move |call| dalek_batch(batch(call)))
}

fn commonware_batch(batch: &[Signed]) -> bool {
    let parse = |s: &Signed| {
        let key = commonware::VerifyingKey::decode(Copying(&s.public_key)).unwrap();
        (key, commonware::Signature::decode(Copying(&s.signature)).unwrap())
    };
    let parsed = Vec::from_iter(batch.iter().map(parse));
    commonware::VerifyingKey::verify_batch(
        &mut rand::rng(),
        &parsed,
        |i, (public_key, signature)| BatchEntry {
            namespace: b"",
            message: &batch[i].message[1..],
            public_key,
            signature,
        },
        &Sequential,
    )
}
