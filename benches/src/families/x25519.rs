//! X25519 with the secret already loaded and the other side's key as bytes.

use aws_lc_rs::agreement as aws;
use graviola::key_agreement::x25519 as graviola;
use saltflat::x25519::{self, PublicKey, StaticSecret};
use x25519_dalek as dalek;

use super::Family;
use crate::inputs::{exchanges, pick, window};
use crate::row::Row;

pub const FAMILY: Family =
    Family { name: "x25519", by_default: true, rows: || vec![single(), many()] };

/// A contender that makes `count` exchanges a call, one by one. `agree` gets a loaded secret, the
/// other side's key and the expected result.
fn one_by_one<K>(
    count: usize,
    load: impl Fn(&[u8; 32]) -> K,
    agree: impl Fn(&K, &[u8; 32], &[u8; 32]) -> bool,
) -> impl FnMut(usize) -> bool {
    let all = exchanges();
    let secrets: Vec<K> = all.secrets.iter().map(load).collect();
    move |call| {
        (call * count..(call + 1) * count).all(|i| {
            let (theirs, shared) = (pick(&all.their_keys, i), pick(&all.shared, i));
            agree(pick(&secrets, i), theirs, shared)
        })
    }
}

fn with_peers(row: Row) -> Row {
    let load = graviola::StaticPrivateKey::from_array;
    let graviola = one_by_one(row.items, load, |secret, theirs, expected| {
        let shared = secret.diffie_hellman(&graviola::PublicKey::from_array(theirs));
        shared.is_ok_and(|shared| shared.0 == *expected)
    });
    let load = |bytes: &[u8; 32]| aws::PrivateKey::from_private_key(&aws::X25519, bytes).unwrap();
    let aws = one_by_one(row.items, load, |secret, theirs, expected| {
        let theirs = aws::UnparsedPublicKey::new(&aws::X25519, theirs);
        aws::agree(secret, theirs, (), |shared| Ok(shared == expected)) == Ok(true)
    });
    let load = |bytes: &[u8; 32]| dalek::StaticSecret::from(*bytes);
    let dalek = one_by_one(row.items, load, |secret, theirs, expected| {
        secret.diffie_hellman(&(*theirs).into()).as_bytes() == expected
    });
    row.peer("graviola", graviola).peer("aws-lc-rs", aws).peer("dalek", dalek)
}

fn single() -> Row {
    let ours = one_by_one(1, StaticSecret::from_bytes, |secret, theirs, expected| {
        let shared = secret.diffie_hellman(&PublicKey::from(*theirs));
        shared.is_ok_and(|shared| shared.as_bytes() == expected)
    });
    with_peers(Row::new("X25519", 1, ours))
}

fn many() -> Row {
    const COUNT: usize = 16;
    let all = exchanges();
    with_peers(Row::new("16 X25519 at once", COUNT, |call| {
        let [secrets, theirs, expected] =
            [&all.secrets, &all.their_keys, &all.shared].map(|list| window(list, COUNT, call));
        let mut shared = [[0; 32]; COUNT];
        x25519::x25519_many(secrets, theirs, &mut shared).is_ok() && shared == expected
    }))
}
