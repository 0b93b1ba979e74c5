//! Single Ed25519 operations.

use aws_lc_rs::signature::{self as aws, KeyPair};
use ed25519_dalek::{self as dalek, Signer, Verifier};
use graviola::signing::eddsa as graviola;
use saltflat::ed25519::{PreparedKey, Signature, SigningKey, VerifyingKey};
use solana_ed25519::ed_sigs as solana;

use super::Family;
use crate::inputs::{LONG, ROTATION, Signed, pick, window};
use crate::row::Row;

pub const FAMILY: Family = Family {
    name: "ed25519",
    by_default: true,
    rows: || {
        vec![
            key_from_seed(),
            sign("Sign", 59),
            sign("Sign, 1,232 B", LONG),
            sign_many(),
            verify("Verify, from bytes", 59),
            verify("Verify, 1,232 B", LONG),
            verify_prepared(),
        ]
    },
};

/// A contender that does all its work in the timed call.
fn each(length: usize, check: impl Fn(&Signed) -> bool) -> impl FnMut(usize) -> bool {
    let inputs = Signed::of_length(length, ROTATION, ROTATION);
    move |call| check(pick(&inputs, call))
}

/// A contender whose keys, one for each of `signers`, are loaded before the clock starts.
fn with_keys<K>(
    (length, signers): (usize, usize),
    load: impl Fn(&Signed) -> K,
    check: impl Fn(&K, &Signed) -> bool,
) -> impl FnMut(usize) -> bool {
    let inputs = Signed::of_length(length, ROTATION, signers);
    let keys: Vec<K> = inputs[..signers].iter().map(load).collect();
    move |call| check(pick(&keys, call % ROTATION), pick(&inputs, call))
}

fn aws_key(s: &Signed) -> aws::Ed25519KeyPair {
    aws::Ed25519KeyPair::from_seed_unchecked(&s.seed).unwrap()
}

fn graviola_key(s: &Signed) -> graviola::Ed25519SigningKey {
    graviola::Ed25519SigningKey::from_bytes(&s.seed).unwrap()
}

fn dalek_key(s: &Signed) -> dalek::SigningKey {
    dalek::SigningKey::from_bytes(&s.seed)
}

fn key_from_seed() -> Row {
    let ours =
        each(59, |s| SigningKey::from_bytes(&s.seed).verifying_key().to_bytes() == s.public_key);
    let graviola = each(59, |s| graviola_key(s).public_key().as_bytes() == s.public_key);
    let aws = each(59, |s| aws_key(s).public_key().as_ref() == s.public_key);
    let dalek = each(59, |s| dalek_key(s).verifying_key().to_bytes() == s.public_key);
    Row::new("Key from seed", 1, ours)
        .peer("graviola", graviola)
        .peer("aws-lc-rs", aws)
        .peer("dalek", dalek)
}

fn sign(name: &str, length: usize) -> Row {
    let shape = (length, 16);
    let our_key = |s: &Signed| SigningKey::from_bytes(&s.seed);
    let ours = with_keys(shape, our_key, |key, s| key.sign(&s.message).to_bytes() == s.signature);
    let graviola = with_keys(shape, graviola_key, |key, s| key.sign(&s.message) == s.signature);
    let aws = with_keys(shape, aws_key, |key, s| key.sign(&s.message).as_ref() == s.signature);
    let dalek =
        with_keys(shape, dalek_key, |key, s| key.sign(&s.message).to_bytes() == s.signature);
    Row::new(name, 1, ours).peer("graviola", graviola).peer("aws-lc-rs", aws).peer("dalek", dalek)
}

fn sign_many() -> Row {
    const SIZE: usize = 64;
    let all: &[_] = Signed::many(4 * SIZE, 1).leak();
    let (ours, graviola) = (SigningKey::from_bytes(&all[0].seed), graviola_key(&all[0]));
    Row::new("Sign 64 at once", SIZE, move |call| {
        let inputs = window(all, SIZE, call);
        let signatures = ours.sign_many(&Vec::from_iter(inputs.iter().map(|s| &s.message)));
        signatures.iter().map(Signature::as_bytes).eq(inputs.iter().map(|s| &s.signature))
    })
    .peer("graviola, one by one", move |call| {
        window(all, SIZE, call).iter().all(|s| graviola.sign(&s.message) == s.signature)
    })
}

/// A peer's verification in its two steps, so that one description serves both rows.
fn verifier<K: 'static>(
    (length, key_is_parsed): (usize, bool),
    parse: fn(&[u8; 32]) -> K,
    check: fn(&K, &Signed) -> bool,
) -> Box<dyn FnMut(usize) -> bool> {
    if key_is_parsed {
        Box::new(with_keys((length, HOT_KEYS), move |s| parse(&s.public_key), check))
    } else {
        Box::new(each(length, move |s| check(&parse(&s.public_key), s)))
    }
}

fn with_verifying_peers(row: Row, shape: (usize, bool)) -> Row {
    let solana = verifier(
        shape,
        |bytes| solana::VerificationKey::try_from(*bytes).unwrap(),
        |key, s| key.verify(&s.signature.into(), &s.message).is_ok(),
    );
    let graviola = verifier(
        shape,
        |bytes| graviola::Ed25519VerifyingKey::from_bytes(bytes).unwrap(),
        |key, s| key.verify(&s.signature, &s.message).is_ok(),
    );
    let aws = verifier(
        shape,
        |bytes| aws::ParsedPublicKey::new(&aws::ED25519, bytes).unwrap(),
        |key, s| key.verify_sig(&s.message, &s.signature).is_ok(),
    );
    let dalek = verifier(
        shape,
        |bytes| dalek::VerifyingKey::from_bytes(bytes).unwrap(),
        |key, s| key.verify(&s.message, &s.signature.into()).is_ok(),
    );
    row.peer("solana-ed25519", solana)
        .peer("graviola", graviola)
        .peer("aws-lc-rs", aws)
        .peer("dalek", dalek)
}

fn verify(name: &str, length: usize) -> Row {
    with_verifying_peers(Row::new(name, 1, each(length, Signed::verify)), (length, false))
}

/// More than one, so that a prepared key's table does not sit in the first-level cache.
const HOT_KEYS: usize = 4;

fn verify_prepared() -> Row {
    let prepare = |s: &Signed| PreparedKey::new(&VerifyingKey::from_bytes(&s.public_key).unwrap());
    let ours = with_keys((59, HOT_KEYS), prepare, |key, s| {
        let signature = Signature::from_bytes(&s.signature);
        key.verify(&s.message, &signature).is_ok()
    });
    with_verifying_peers(Row::new("Verify, prepared key", 1, ours), (59, true))
}
