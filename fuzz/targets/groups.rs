//! ristretto255, hashing and the sums give what dalek and libsodium do.
#![no_main]

use std::ffi::c_int;

use arbitrary::Arbitrary;
use curve25519_dalek::{self as dalek, ristretto::CompressedRistretto, traits::MultiscalarMul};
use saltflat::edwards::{EdwardsPoint, FixedPoints, RistrettoPoint, Scalar};

type Bytes = [u8; 32];

#[link(name = "sodium")]
unsafe extern "C" {
    safe fn sodium_init() -> c_int;
    safe fn crypto_core_ristretto255_is_valid_point(point: &Bytes) -> c_int;
    safe fn crypto_core_ristretto255_from_hash(out: &mut Bytes, hash: &[u8; 64]) -> c_int;
}

#[derive(Arbitrary, Debug)]
enum Case<'a> {
    Decode(Vec<Bytes>),
    Map(Vec<[u8; 64]>),
    Hash(&'a [u8], &'a [u8]),
    Sum(Vec<(Bytes, [u8; 64])>),
    Invert(Bytes),
}

libfuzzer_sys::fuzz_target!(init: assert!(sodium_init() >= 0), |case: Case<'_>| check(case));

fn check(case: Case<'_>) {
    match case {
        Case::Decode(encodings) => {
            for (bytes, ours) in encodings.iter().zip(RistrettoPoint::from_bytes_many(&encodings)) {
                assert_eq!(ours, RistrettoPoint::from_bytes(bytes));
                let theirs = CompressedRistretto(*bytes).decompress().map(|p| (p + p).compress().0);
                assert_eq!(ours.ok().map(|point| point.double().to_bytes()), theirs);
                // libsodium up to 1.0.18 ignores the top bit, which the RFC refuses.
                let valid = crypto_core_ristretto255_is_valid_point(bytes) == 1 && bytes[31] < 128;
                assert_eq!(ours.is_ok(), valid);
            }
        }
        Case::Map(inputs) => {
            let points: Vec<_> = RistrettoPoint::from_uniform_bytes_many(&inputs).collect();
            for (input, ours) in inputs.iter().zip(RistrettoPoint::to_bytes_many(&points)) {
                let mut sodium = [0; 32];
                crypto_core_ristretto255_from_hash(&mut sodium, input);
                let dalek = dalek::RistrettoPoint::from_uniform_bytes(input).compress().0;
                assert_eq!([sodium, dalek], [ours; 2]);
            }
        }
        Case::Hash(message, tag) => {
            let ours = EdwardsPoint::hash_to_curve(message, tag);
            assert_eq!(ours.is_err(), tag.is_empty());
            // dalek takes no other lengths.
            if let (Ok(ours), 1..=255) = (ours, tag.len()) {
                let theirs = dalek::EdwardsPoint::hash_to_curve::<sha2::Sha512>(&[message], &[tag]);
                assert_eq!(ours.to_bytes(), theirs.compress().0);
            }
        }
        Case::Sum(terms) => {
            let theirs = dalek::RistrettoPoint::multiscalar_mul(
                terms.iter().map(|term| dalek::Scalar::from_bytes_mod_order(term.0)),
                terms.iter().map(|term| dalek::RistrettoPoint::from_uniform_bytes(&term.1)),
            );
            let ours = |(s, p): &(Bytes, [u8; 64])| {
                (Scalar::from_bytes_mod_order(s), RistrettoPoint::from_uniform_bytes(p))
            };
            let sum = RistrettoPoint::multiscalar_mul(terms.iter().map(ours));
            assert_eq!(sum.to_bytes(), theirs.compress().0);
            let (scalars, points): (Vec<_>, Vec<_>) = terms.iter().map(ours).unzip();
            assert_eq!(sum, RistrettoPoint::mul_many(&scalars, &points).unwrap().sum());
            assert_eq!(FixedPoints::new(&points).multiscalar_mul_vartime(&scalars, &[]), Ok(sum));
        }
        Case::Invert(bytes) => {
            let theirs = dalek::Scalar::from_bytes_mod_order(bytes).invert();
            assert_eq!(Scalar::from_bytes_mod_order(&bytes).invert().to_bytes(), theirs.to_bytes());
        }
    }
}
