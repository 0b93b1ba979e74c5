//! Single Ed25519 operations.

use aws_lc_rs::signature::{self as aws, KeyPair};
use ed25519_dalek::{self as dalek, Signer, Verifier};
use graviola::signing::eddsa as graviola;
use saltflat::ed25519::{PreparedKey, Signature, SigningKey, VerifyingKey};
use solana_ed25519::ed_sigs as solana;

use super::Family;
use crate::inputs::{ROTATION, Signed, pick, signatures};
use crate::row::Row;

pub const FAMILY: Family = Family {
    name: "ed25519",
    by_default: true,
    rows: || vec![key_from_seed(), sign(), verify(), verify_prepared()],
};

/// A contender that does all its work in the timed call.
fn each(check: impl Fn(&Signed) -> bool) -> impl FnMut(usize) -> bool {
    let inputs = &signatures()[..ROTATION];
    move |call| check(pick(inputs, call))
}

/// A contender whose keys, one for each of `signers`, are loaded before the clock starts.
fn with_keys<K>(
    signers: usize,
    load: impl Fn(&Signed) -> K,
    check: impl Fn(&K, &Signed) -> bool,
) -> impl FnMut(usize) -> bool {
    let inputs = Signed::many(ROTATION, signers);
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
    let ours = each(|s| SigningKey::from_bytes(&s.seed).verifying_key().to_bytes() == s.public_key);
    let graviola = each(|s| graviola_key(s).public_key().as_bytes() == s.public_key);
    let aws = each(|s| aws_key(s).public_key().as_ref() == s.public_key);
    let dalek = each(|s| dalek_key(s).verifying_key().to_bytes() == s.public_key);
    Row::new("Key from seed", 1, ours)
        .peer("graviola", graviola)
        .peer("aws-lc-rs", aws)
        .peer("dalek", dalek)
}

fn sign() -> Row {
    const SIGNERS: usize = 16;
    let our_key = |s: &Signed| SigningKey::from_bytes(&s.seed);
    let ours = with_keys(SIGNERS, our_key, |key, s| key.sign(&s.message).to_bytes() == s.signature);
    let graviola = with_keys(SIGNERS, graviola_key, |key, s| key.sign(&s.message) == s.signature);
    let aws = with_keys(SIGNERS, aws_key, |key, s| key.sign(&s.message).as_ref() == s.signature);
    let dalek =
        with_keys(SIGNERS, dalek_key, |key, s| key.sign(&s.message).to_bytes() == s.signature);
    Row::new("Sign", 1, ours).peer("graviola", graviola).peer("aws-lc-rs", aws).peer("dalek", dalek)
}

/// A peer's verification in its two steps, so that one description serves both rows.
fn verifier<K: 'static>(
    key_is_parsed: bool,
    parse: fn(&[u8; 32]) -> K,
    check: fn(&K, &Signed) -> bool,
) -> Box<dyn FnMut(usize) -> bool> {
    if key_is_parsed {
        Box::new(with_keys(HOT_KEYS, move |s| parse(&s.public_key), check))
    } else {
        Box::new(each(move |s| check(&parse(&s.public_key), s)))
    }
}

fn with_verifying_peers(row: Row, key_is_parsed: bool) -> Row {
    let solana = verifier(
        key_is_parsed,
        |bytes| solana::VerificationKey::try_from(*bytes).unwrap(),
        |key, s| key.verify(&s.signature.into(), &s.message).is_ok(),
    );
    let graviola = verifier(
        key_is_parsed,
        |bytes| graviola::Ed25519VerifyingKey::from_bytes(bytes).unwrap(),
        |key, s| key.verify(&s.signature, &s.message).is_ok(),
    );
    let aws = verifier(
        key_is_parsed,
        |bytes| aws::ParsedPublicKey::new(&aws::ED25519, bytes).unwrap(),
        |key, s| key.verify_sig(&s.message, &s.signature).is_ok(),
    );
    let dalek = verifier(
        key_is_parsed,
        |bytes| dalek::VerifyingKey::from_bytes(bytes).unwrap(),
        |key, s| key.verify(&s.message, &s.signature.into()).is_ok(),
    );
    row.peer("solana-ed25519", solana)
        .peer("graviola", graviola)
        .peer("aws-lc-rs", aws)
        .peer("dalek", dalek)
}

fn verify() -> Row {
    let row = Row::new("Verify, from bytes", 1, each(Signed::verify));
    with_verifying_peers(row, false)
}

/// More than one, so that a prepared key's table does not sit in the first-level cache.
const HOT_KEYS: usize = 4;

fn verify_prepared() -> Row {
    let prepare = |s: &Signed| PreparedKey::new(&VerifyingKey::from_bytes(&s.public_key).unwrap());
    let ours = with_keys(HOT_KEYS, prepare, |key, s| {
        let signature = Signature::from_bytes(&s.signature);
        key.verify(&s.message, &signature).is_ok()
    });
    with_verifying_peers(Row::new("Verify, prepared key", 1, ours), true)
}
