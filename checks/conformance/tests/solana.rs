//! `Rules::Simd0376` gives the verdicts of solana-ed25519.

use saltflat::{
    batch::{Item, Verifier},
    ed25519::{self, PreparedKey, Rules, VerifyingKey},
};
use sha2::{Digest, Sha512};
use solana_ed25519::ed_sigs::VerificationKey;
use testkit::model::{self, ell, int, p};

/// A key, a message and a signature.
type Record = ([u8; 32], Vec<u8>, [u8; 64]);

/// Compares single, prepared and batch verification with Solana's.
fn compare(records: &[Record]) {
    let mut refused = Vec::new();
    for (i, (key, message, signature)) in records.iter().enumerate() {
        let theirs = VerificationKey::try_from(*key)
            .is_ok_and(|key| key.verify_simd0376(&(*signature).into(), message).is_ok());
        let ours = ed25519::verify(Rules::Simd0376, key, message, signature);
        assert_eq!(ours.is_ok(), theirs, "{:02x?}", records[i]);
        let prepared = VerifyingKey::from_bytes(key).and_then(|key| {
            PreparedKey::boxed(&key).verify_with(Rules::Simd0376, message, &(*signature).into())
        });
        assert_eq!(prepared, ours);
        refused.extend(ours.err().map(|cause| (i, cause)));
    }
    let items: Vec<_> = records.iter().map(|(a, m, s)| Item::new(a, m, s)).collect();
    let error = Verifier::new().rules(Rules::Simd0376).verify(&items).unwrap_err();
    assert_eq!(error.failures().collect::<Vec<_>>(), refused);

    // The records must tell these rules from each of the others.
    for other in [Rules::Standard, Rules::Rfc8032, Rules::Zip215, Rules::Libsodium, Rules::Ref10] {
        let others = Verifier::new().rules(other).verify(&items).unwrap_err();
        assert_ne!(others.invalid(), error.invalid(), "{other:?}");
    }
}

#[testkit::vector_test]
fn edge_vectors() {
    let cases = testkit::vectors::cases("edge/ed25519.jsonl");
    let records: Vec<_> = cases
        .iter()
        .map(|case| (case.array("public_key"), case.bytes("message"), case.array("signature")))
        .collect();
    if !records.is_empty() {
        compare(&records);
    }
}

/// Every pairing of odd points as A and R, with S right, off by one, and too large by ℓ.
#[test]
fn generated_edge_cases() {
    // Each encoding comes with its logarithm, where that is known, ignoring any part of small order.
    let mut points = Vec::new();
    for logarithm in [0, 5] {
        let point = model::Point::base().mul(&int(logarithm));
        let torsion = model::small_order_points();
        points.extend(torsion.iter().map(|part| (logarithm, point.add(part).encode())));
    }
    // Not canonical: y ≥ p, or x = 0 with its sign set. Then y = 2, which is off the curve.
    let sign = int(1) << 255;
    let wrapped = [p(), p() + int(1), p() + int(3), p() + &sign, p() + int(1) + &sign];
    let others = [int(1) + &sign, p() - int(1) + &sign, int(2)];
    points.extend(wrapped.iter().chain(&others).map(|y| (0, model::to_bytes(y))));

    let (mut records, mut seeded) = (Vec::new(), testkit::Seeded(376));
    for (a, key) in &points {
        for (r, commitment) in &points {
            let message = seeded.bytes(8);
            let k = model::from_bytes(&Sha512::digest([commitment, key, &message[..]].concat()));
            let s = (int(*r) + k * int(*a)) % ell();
            for s in [&s + int(1), &s + ell(), s] {
                let signature = [*commitment, model::to_bytes(&s)].concat().try_into().unwrap();
                records.push((*key, message.clone(), signature));
            }
        }
    }
    compare(&records);
}
