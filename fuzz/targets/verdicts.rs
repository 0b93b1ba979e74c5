//! Single, prepared, streamed and batch verification must agree under every rule, and with dalek.
//!
//! Random bytes are never a valid signature, so each is built with a chosen flaw.
#![no_main]

use std::sync::LazyLock;

use arbitrary::Arbitrary;
use ed25519_dalek::{self as dalek, Verifier as _};
use saltflat::batch::{Item, Method, Verifier, Workspace};
use saltflat::ed25519::{Error, PreparedKey, Rules, Signature, VerifyingKey};
use saltflat::edwards::{EdwardsPoint, Scalar};
use sha2::{Digest, Sha512};

const RULES: [Rules; 6] = [
    Rules::Standard,
    Rules::Rfc8032,
    Rules::Zip215,
    Rules::Simd0376,
    Rules::Libsodium,
    Rules::Ref10,
];
const METHODS: [Method; 4] = [Method::Auto, Method::Straus, Method::Pippenger, Method::BosCoster];

static TORSION: LazyLock<Vec<EdwardsPoint>> = LazyLock::new(|| {
    let points = testkit::model::small_order_points().into_iter();
    points.map(|point| EdwardsPoint::from_bytes(&point.encode()).unwrap()).collect()
});

/// A point whose logarithm is known up to its part of small order, or any bytes.
#[derive(Arbitrary, Debug)]
enum Point {
    Honest(u8),
    Mixed(u8, u8),
    /// y = p + this, modulo 32, and a sign bit: not canonical.
    Wrapped(u8),
    Bytes([u8; 32]),
}

impl Point {
    fn logarithm_and_bytes(&self) -> (Scalar, [u8; 32]) {
        match *self {
            Self::Honest(n) => Self::Mixed(n, 0).logarithm_and_bytes(),
            Self::Mixed(n, torsion) => {
                let logarithm = Scalar::from_bytes_mod_order(&[n; 32]);
                let torsion = if torsion == 0 {
                    EdwardsPoint::IDENTITY
                } else {
                    TORSION[usize::from(torsion) % 8]
                };
                (logarithm, (EdwardsPoint::mul_base(&logarithm) + torsion).to_bytes())
            }
            Self::Wrapped(n) => {
                let mut bytes = [0xff; 32];
                (bytes[0], bytes[31]) = (0xed_u8.wrapping_add(n % 32), 0x7f | n);
                (Scalar::ZERO, bytes)
            }
            Self::Bytes(bytes) => (Scalar::ZERO, bytes),
        }
    }
}

#[derive(Arbitrary, Debug)]
struct Case {
    key: Point,
    r: Point,
    message: [u8; 2],
    /// A bit of S to flip.
    flip: Option<u8>,
    copies: u8,
}

impl Case {
    fn key_and_signature(&self) -> ([u8; 32], [u8; 64]) {
        let ((a, key), (r, r_bytes)) =
            (self.key.logarithm_and_bytes(), self.r.logarithm_and_bytes());
        let k = Sha512::digest([&r_bytes, &key, &self.message[..]].concat());
        let mut s = (r + Scalar::from_bytes_mod_order_wide(&k.into()) * a).to_bytes();
        if let Some(bit) = self.flip {
            s[usize::from(bit / 8)] ^= 1 << (bit % 8);
        }
        (key, [r_bytes, s].concat().try_into().unwrap())
    }
}

fn alone(
    rules: Rules,
    key: &[u8; 32],
    message: &[u8],
    bytes: &[u8; 64],
    prepare: bool,
) -> Result<(), Error> {
    let (ours, signature) = (VerifyingKey::from_bytes(key)?, Signature::from_bytes(bytes));
    let verdict = ours.verify_with(rules, message, &signature);
    let mut stream = ours.verify_stream_with(rules, &signature);
    message.chunks(1).for_each(|chunk| stream.update(chunk));
    assert_eq!(stream.finish(), verdict);
    if prepare {
        assert_eq!(PreparedKey::new(&ours).verify_with(rules, message, &signature), verdict);
    }
    let (theirs, signature) = (dalek::VerifyingKey::from_bytes(key).unwrap(), bytes.into());
    match rules {
        Rules::Ref10 => assert_eq!(theirs.verify(message, &signature).is_ok(), verdict.is_ok()),
        // Unlike libsodium, dalek takes a key that is not canonical; nobody can sign for one.
        Rules::Libsodium => {
            assert_eq!(theirs.verify_strict(message, &signature).is_ok(), verdict.is_ok())
        }
        _ => {}
    }
    verdict
}

libfuzzer_sys::fuzz_target!(|input: (u8, u8, bool, Vec<Case>)| {
    let (rules, method, prepare, mut cases) = input;
    let (rules, method) = (RULES[usize::from(rules) % 6], METHODS[usize::from(method) % 4]);
    cases.truncate(6);
    let signed: Vec<_> = cases.iter().map(Case::key_and_signature).collect();
    let (mut items, mut expected) = (Vec::new(), Vec::new());
    for (i, (case, (key, signature))) in cases.iter().zip(&signed).enumerate() {
        let verdict = alone(rules, key, &case.message, signature, prepare && i == 0);
        assert_eq!(saltflat::ed25519::verify(rules, key, &case.message, signature), verdict);
        // Enough copies, at times, for a search by stretches.
        for _ in 0..if case.copies > 250 { 40 } else { 1 + case.copies % 2 } {
            items.push(Item::new(key, &case.message, signature));
            expected.push(verdict);
        }
    }

    let (verifier, mut found) =
        (Verifier::new().rules(rules).method(method), vec![Ok(()); items.len()]);
    if let Err(error) = verifier.verify(&items) {
        error.failures().for_each(|(i, cause)| found[i] = Err(cause));
    }
    assert_eq!(found, expected);
    let mut verdicts = vec![false; items.len()];
    let all = verifier.verify_into(&items, &mut Workspace::<5>::new(), &mut verdicts).is_ok();
    assert!(verdicts.into_iter().eq(expected.iter().map(Result::is_ok)));
    assert_eq!(verifier.all_valid(&items), all);
});
