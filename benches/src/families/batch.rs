//! Batch verification from bytes, with a different key for each signature.

use ed25519_dalek as dalek;
use saltflat::batch;
use solana_ed25519::ed_sigs as solana;

use super::Family;
use crate::inputs::{Signed, items, signatures, window};
use crate::row::Row;

pub const FAMILY: Family = Family {
    name: "batch",
    by_default: true,
    rows: || {
        vec![
            valid("Batch of 8", 8),
            valid("Batch of 64", 64),
            valid("Batch of 1,024", 1024),
            all_forged("Batch of 256, all forged", 256),
        ]
    },
};

fn valid(name: &str, size: usize) -> Row {
    let inputs = move |call| window(signatures(), size, call);
    let ours = move |call| batch::verify(&items(inputs(call))).is_ok();
    Row::new(name, size, ours)
        .peer("solana-ed25519", move |call| solana_batch(inputs(call)))
        .peer("dalek", move |call| dalek_batch(inputs(call)))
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

fn dalek_batch(batch: &[Signed]) -> bool {
    let parse = |s: &Signed| dalek::VerifyingKey::from_bytes(&s.public_key).unwrap();
    let keys: Vec<_> = batch.iter().map(parse).collect();
    let messages: Vec<_> = batch.iter().map(|s| &s.message[..]).collect();
    let signatures: Vec<_> = batch.iter().map(|s| s.signature.into()).collect();
    dalek::verify_batch(&messages, &signatures, &keys).is_ok()
}
