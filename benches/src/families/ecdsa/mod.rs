//! ECDSA batches against the best single verification. Everyone starts from bytes.

mod inputs;
pub mod paper;

use aws_lc_rs::signature::{self as aws, ParsedPublicKey};
use openssl::bn::{BigNum, BigNumContext};
use openssl::ec::{EcKey, EcPoint};
use openssl::ecdsa::EcdsaSig;
use saltflat::ecdsa_batch::{self, Curve, Method, Verifier};

use self::inputs::Signers::{self, Distinct, One};
use self::inputs::{Batches, Signed, digest, items, openssl_group};
use super::Family;
use crate::row::Row;

pub const FAMILY: Family = Family {
    name: "ecdsa",
    by_default: true,
    rows: || {
        vec![
            valid(Curve::P256, 64, Distinct, true),
            valid(Curve::P256, 1024, Distinct, true),
            valid(Curve::P256, 1024, One, true),
            valid(Curve::P256, 1024, One, false),
            valid(Curve::P256, 64, Distinct, false),
            valid(Curve::P256, 1024, Distinct, false),
            valid(Curve::Secp256k1, 1024, Distinct, true),
            valid(Curve::Secp256k1, 64, Distinct, false),
            valid(Curve::Secp256k1, 1024, Distinct, false),
            valid(Curve::P521, 1024, Distinct, true),
            valid(Curve::P521, 64, Distinct, false),
            // OpenSSL needs seconds for 1,024 of these, and a small batch is our harder case.
            valid(Curve::K283, 64, Distinct, true),
            valid(Curve::K283, 64, Distinct, false),
            valid(Curve::K571, 64, Distinct, true),
            valid(Curve::K571, 64, Distinct, false),
            spoiled(Curve::P256, "all forged", 1024, |s| s.message.push(0)),
            spoiled(Curve::P256, "all hints wrong", 0, |s| s.hint = s.hint.map(|id| id ^ 1)),
            // Too few to be noticed before the sum, and too many for the search to clear anything.
            spoiled(Curve::P256, "a tenth forged", 103, |s| {
                s.message.extend(s.message.ends_with(b"0").then_some(0));
            }),
            spoiled(Curve::K283, "all forged", 1024, |s| s.message.push(0)),
        ]
    },
};

fn valid(curve: Curve, size: usize, signers: Signers, hints: bool) -> Row {
    let batches =
        Batches::new(curve, signers, size, if hints { |_| () } else { |s| s.hint = None });
    let name = format!(
        "{curve}, {size}, {}, {}",
        if signers == One { "one signer" } else { "distinct signers" },
        if hints { "with hints" } else { "no hints" },
    );
    let (peer, one_signer): (_, fn(&[Signed]) -> bool) = match curve {
        Curve::P256 | Curve::P521 => ("aws-lc-rs", aws_lc),
        Curve::Secp256k1 => ("libsecp256k1", libsecp256k1),
        _ => ("OpenSSL", openssl),
    };
    let ours = batches.clone();
    Row::new(name, size, move |call| ecdsa_batch::verify(&items(ours.get(call))).is_ok())
        .peer(peer, move |call| batches.get(call).chunk_by(|a, b| a.key == b.key).all(one_signer))
}

/// The worst cases, which compete with not batching at all.
fn spoiled(curve: Curve, what: &str, invalid: usize, spoil: fn(&mut Signed)) -> Row {
    let batches = Batches::new(curve, Distinct, 1024, spoil);
    let by = |method| {
        let batches = batches.clone();
        move |call| {
            let verdict = Verifier::new().method(method).verify(&items(batches.get(call)));
            verdict.map_or_else(|error| error.invalid().len(), |()| 0) == invalid
        }
    };
    Row::new(format!("{curve}, 1024, {what}"), 1024, by(Method::Auto))
        .peer("saltflat, one by one", by(Method::Individual))
}

// Each peer gets the signatures of one signer, and decodes the key once.

fn aws_lc(batch: &[Signed]) -> bool {
    let algorithm = match batch[0].curve {
        Curve::P256 => &aws::ECDSA_P256_SHA256_FIXED,
        _ => &aws::ECDSA_P521_SHA512_FIXED,
    };
    let key = ParsedPublicKey::new(algorithm, &batch[0].key).unwrap();
    batch.iter().all(|s| key.verify_sig(&s.message, &s.signature).is_ok())
}

fn libsecp256k1(batch: &[Signed]) -> bool {
    let key = secp256k1::PublicKey::from_slice(&batch[0].key).unwrap();
    batch.iter().all(|s| {
        let mut signature = secp256k1::ecdsa::Signature::from_compact(&s.signature).unwrap();
        signature.normalize_s();
        let digest = digest(s.curve, &s.message).try_into().unwrap();
        secp256k1::ecdsa::verify(&signature, secp256k1::Message::from_digest(digest), &key).is_ok()
    })
}

/// It is spared the subgroup check on the key, which we make.
fn openssl(batch: &[Signed]) -> bool {
    let (group, mut context) = (openssl_group(batch[0].curve), BigNumContext::new().unwrap());
    let point = EcPoint::from_bytes(&group, &batch[0].key, &mut context).unwrap();
    let key = EcKey::from_public_key(&group, &point).unwrap();
    batch.iter().all(|signed| {
        let (r, s) = signed.signature.split_at(signed.signature.len() / 2);
        let [r, s] = [r, s].map(|bytes| BigNum::from_slice(bytes).unwrap());
        let signature = EcdsaSig::from_private_components(r, s).unwrap();
        signature.verify(&digest(signed.curve, &signed.message), &key).unwrap()
    })
}
