//! Keys inside a SubjectPublicKeyInfo, encoded here byte by byte.

use super::*;
use crate::Cause;

/// Object identifiers in DER, with their tags and lengths.
const EC_PUBLIC_KEY: &str = "06072a8648ce3d0201";
const NAMES: [(Curve, &str); 5] = [
    (Curve::P256, "06082a8648ce3d030107"),
    (Curve::P521, "06052b81040023"),
    (Curve::Secp256k1, "06052b8104000a"),
    (Curve::K283, "06052b81040010"),
    (Curve::K571, "06052b81040026"),
];

fn element(tag: u8, contents: &[u8]) -> Vec<u8> {
    let length = u8::try_from(contents.len()).unwrap();
    let header = if length < 128 { vec![tag, length] } else { vec![tag, 0x81, length] };
    [&header, contents].concat()
}

fn spki(algorithm: &str, parameters: &str, unused_bits: u8, point: &[u8]) -> Vec<u8> {
    let algorithm = element(0x30, &hex::decode([algorithm, parameters].concat()).unwrap());
    element(0x30, &[algorithm, element(3, &[&[unused_bits], point].concat())].concat())
}

fn with_key(signed: &Signed, key: Vec<u8>) -> Signed {
    Signed { key, ..signed.clone() }
}

on_every_curve!(an_spki_must_name_the_items_curve);
fn an_spki_must_name_the_items_curve<G: Group>(mut lab: Lab<G>) {
    let bare = lab.honest(1, 1).remove(0);
    let point = chunk::encoding::public_key(&lab.group, lab.curve, &bare.key).unwrap();
    let tag = 2 + u8::from(G::compression_bit(&point));
    let compressed = [&[tag], &bare.key[1..=G::WIDTH]].concat();
    let (mut batch, mut expected) = (vec![bare.clone()], Vec::new());
    for (curve, name) in NAMES {
        for point in [&bare.key, &compressed] {
            expected.extend((curve != lab.curve).then_some((batch.len(), Cause::KeyCurve)));
            batch.push(with_key(&bare, spki(EC_PUBLIC_KEY, name, 0, point)));
        }
    }
    assert!(crate::verify(&items(&batch)).unwrap_err().failures().eq(expected));
}

#[test]
fn other_keys_and_damaged_spkis_are_refused() {
    let bare = Lab::<P256>::new(Curve::P256).honest(1, 1).remove(0);
    let (name, point) = (NAMES[0].1, &bare.key[..]);
    let verdict = |key| crate::recovery_id(&with_key(&bare, key).item());
    let good = spki(EC_PUBLIC_KEY, name, 0, point);
    assert_eq!(verdict(good.clone()).ok(), bare.hint);

    // Parameters that are absent, NULL or spelled out; then a key for ECDH only, and Ed25519.
    for (algorithm, parameters) in [
        (EC_PUBLIC_KEY, ""),
        (EC_PUBLIC_KEY, "0500"),
        (EC_PUBLIC_KEY, "3003020101"),
        ("06052b8104010c", name),
        ("06032b6570", ""),
    ] {
        assert_eq!(verdict(spki(algorithm, parameters, 0, point)), Err(Cause::KeyCurve));
    }
    let damaged = [
        [&good[..], &[0]].concat(),
        spki(EC_PUBLIC_KEY, name, 1, point),
        spki(EC_PUBLIC_KEY, name, 0, &point[..64]),
        spki(EC_PUBLIC_KEY, name, 0, &good),
    ];
    for key in damaged.into_iter().chain((0..good.len()).map(|end| good[..end].to_vec())) {
        assert_eq!(verdict(key), Err(Cause::KeyEncoding));
    }
    let mut off_curve = good;
    *off_curve.last_mut().unwrap() ^= 1;
    assert_eq!(verdict(off_curve), Err(Cause::KeyNotInGroup));
}
