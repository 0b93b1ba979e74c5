//! Batch verification from bytes, with a different key for each signature unless a row says otherwise.

use std::collections::BTreeSet;

use ed25519_dalek as dalek;
use saltflat::batch::{self, Verifier};
use saltflat::ed25519::Rules;
use solana_ed25519::ed_sigs as solana;

use super::Family;
use crate::inputs::{LONG, Signed, bytes, dalek_batch, items, signatures, window};
use crate::row::Row;

pub const FAMILY: Family = Family {
    name: "batch",
    by_default: true,
    rows: || {
        vec![
            valid("Batch of 8", 8, signatures()),
            valid("Batch of 64", 64, signatures()),
            valid("Batch of 1,024", 1024, signatures()),
            valid("Batch of 64, 1,232 B messages", 64, Signed::of_length(LONG, 512, 512).leak()),
            valid("Batch of 1,024, 16 signers", 1024, Signed::many(4096, 16).leak()),
            strict("Batch of 64, libsodium's rules", 64),
            with_forgeries("Batch of 1,024, one forged", 1024, 1),
            with_forgeries("Batch of 1,024, 1% forged", 1024, 10),
            all_forged("Batch of 256, all forged", 256),
            two_threads("Batch of 8,192, two threads", 8192),
        ]
    },
};

fn valid(name: &str, size: usize, all: &'static [Signed]) -> Row {
    let inputs = move |call| window(all, size, call);
    let ours = move |call| batch::verify(&items(inputs(call))).is_ok();
    Row::new(name, size, ours)
        .peer("solana-ed25519", move |call| solana_batch(inputs(call)))
        .peer("dalek", move |call| dalek_batch(inputs(call)))
}

/// No peer can batch under these rules.
fn strict(name: &str, size: usize) -> Row {
    let inputs = move |call| window(signatures(), size, call);
    let verifier = Verifier::new().rules(Rules::Libsodium);
    let verify_strict = |s: &Signed| {
        let key = dalek::VerifyingKey::from_bytes(&s.public_key).unwrap();
        key.verify_strict(&s.message, &s.signature.into()).is_ok()
    };
    Row::new(name, size, move |call| verifier.verify(&items(inputs(call))).is_ok())
        .peer("dalek, one by one", move |call| inputs(call).iter().all(verify_strict))
}

/// The forgeries must be named. A peer's batch only says that there is one, so a caller who expects
/// some does best to verify one by one.
fn with_forgeries(name: &str, size: usize, forgeries: usize) -> Row {
    let case = |number: usize| {
        let mut batch = window(signatures(), size, number).to_vec();
        let places = (0..).map(|i| usize::from(u16::from_le_bytes(bytes(name, 1000 * number + i))));
        let mut bad = BTreeSet::new();
        for place in places {
            bad.insert(place % size);
            if bad.len() == forgeries {
                break;
            }
        }
        bad.iter().for_each(|&i| batch[i] = batch[i].forged());
        (batch, Vec::from_iter(bad))
    };
    // The time depends on where they are, so each call covers several batches.
    let cases: &[_] = (0..8).map(case).collect::<Vec<_>>().leak();
    let ours = |(batch, bad): &(Vec<_>, Vec<_>)| {
        batch::verify(&items(batch)).is_err_and(|error| error.invalid() == *bad)
    };
    let solana = move |(batch, bad): &(Vec<Signed>, Vec<_>)| {
        let fails = |&i: &usize| {
            let key = solana::VerificationKey::try_from(batch[i].public_key).unwrap();
            key.verify(&batch[i].signature.into(), &batch[i].message).is_err()
        };
        (0..size).filter(fails).eq(bad.iter().copied())
    };
    Row::new(name, size * cases.len(), move |_| cases.iter().all(ours))
        .peer("solana-ed25519, one by one", move |_| cases.iter().all(solana))
}

fn two_threads(name: &str, size: usize) -> Row {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let by = move |verifier: Verifier, call| {
        verifier.verify(&items(window(signatures(), size, call))).is_ok()
    };
    Row::new(name, size, move |call| pool.install(|| by(Verifier::new().parallel(), call)))
        .peer("saltflat, one thread", move |call| by(Verifier::new(), call))
}

/// The worst case: the batch must name every index, and competes with not batching at all.
fn all_forged(name: &str, size: usize) -> Row {
    let forged = signatures()[..4 * size].iter().map(Signed::forged);
    let forged: &[Signed] = forged.collect::<Vec<_>>().leak();
    let ours = move |call| {
        let verdict = batch::verify(&items(window(forged, size, call)));
        verdict.is_err_and(|error| error.invalid().iter().copied().eq(0..size))
    };
    Row::new(name, size, ours).peer("saltflat, one by one", move |call| {
        !window(forged, size, call).iter().any(Signed::verify)
    })
}

fn solana_batch(batch: &[Signed]) -> bool {
    let mut verifier = solana::batch::Verifier::new();
    for s in batch {
        let key = solana::VerificationKeyBytes::from(s.public_key);
        verifier.queue((key, solana::Signature::from(s.signature), &s.message));
    }
    verifier.verify().is_ok()
}
