//! The vector files of RFC 9496 and RFC 9380, and the group layer beside the keys.

use saltflat::{
    ed25519::{Rules, SigningKey, VerifyingKey},
    edwards::{EdwardsPoint, Error, MontgomeryPoint, RistrettoPoint, Scalar},
};
use testkit::vectors::cases;

/// The vector files need not be there, so the RFC's first multiples stand here too.
#[test]
fn ristretto255_s_generator() {
    let expected = "e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76";
    assert_eq!(RistrettoPoint::BASEPOINT.to_bytes(), testkit::unhex(expected));
    assert_eq!(RistrettoPoint::IDENTITY.to_bytes(), [0; 32]);
}

#[testkit::vector_test]
fn ristretto255_multiples() {
    let cases = cases("public/ristretto255_multiples.jsonl");
    let multiple = |n| RistrettoPoint::mul_base(&Scalar::from(n));
    let points: Vec<_> = cases.iter().map(|case| multiple(case.number("multiple"))).collect();
    let encodings: Vec<_> = cases.iter().map(|case| case.array("encoding")).collect();
    for (point, encoding) in points.iter().zip(&encodings) {
        assert_eq!(
            (point.to_bytes(), RistrettoPoint::from_bytes(encoding)),
            (*encoding, Ok(*point))
        );
    }
    assert_eq!(Vec::from_iter(RistrettoPoint::to_bytes_many(&points)), encodings);
    assert!(RistrettoPoint::from_bytes_many(&encodings).eq(points.into_iter().map(Ok)));
}

#[testkit::vector_test]
fn ristretto255_invalid_encodings() {
    let cases = cases("public/ristretto255_invalid.jsonl");
    let encodings: Vec<_> = cases.iter().map(|case| case.array("encoding")).collect();
    let decoded = Vec::from_iter(RistrettoPoint::from_bytes_many(&encodings));
    assert_eq!(decoded.len(), cases.len());
    for (case, in_lanes) in cases.iter().zip(decoded) {
        let misspelled = case.text("reason").contains("field e");
        let expected = Err(if misspelled { Error::NotCanonical } else { Error::NotInGroup });
        let alone = RistrettoPoint::from_bytes(&case.array("encoding"));
        assert_eq!((alone, in_lanes), (expected, expected), "{case:?}");
    }
}

#[testkit::vector_test]
fn ristretto255_from_uniform_bytes() {
    let cases = cases("public/ristretto255_from_uniform.jsonl");
    let inputs: Vec<_> = cases.iter().map(|case| case.array("input")).collect();
    let mapped = Vec::from_iter(RistrettoPoint::from_uniform_bytes_many(&inputs));
    assert_eq!(mapped.len(), cases.len());
    for (case, in_lanes) in cases.iter().zip(mapped) {
        let alone = RistrettoPoint::from_uniform_bytes(&case.array("input"));
        assert_eq!([alone, in_lanes].map(|point| point.to_bytes()), [case.array("encoding"); 2]);
    }
}

#[testkit::vector_test]
fn hashing_to_both_curves() {
    macro_rules! check {
        ($Point:ident, $file:literal) => {
            for case in cases($file) {
                let uniform = case.text("suite").ends_with("_RO_");
                let hash = if uniform { $Point::hash_to_curve } else { $Point::encode_to_curve };
                let point = hash(&case.bytes("message"), &case.bytes("dst")).unwrap();
                assert_eq!(point.to_bytes(), case.array("encoding"));
            }
        };
    }
    check!(EdwardsPoint, "public/hash_to_edwards25519_rfc9380.jsonl");
    check!(MontgomeryPoint, "public/hash_to_curve25519_rfc9380.jsonl");
}

/// RFC 9380, appendix B: `expand_message_xmd` to 64 bytes, spelled out here, and then the map.
#[test]
fn hashing_to_ristretto255() {
    use sha2::{Digest, Sha512};

    let first = Sha512::digest([&[0; 128][..], b"abc", &[0, 64, 0], b"tag\x03"].concat());
    let uniform = Sha512::digest([&first[..], &[1], b"tag\x03"].concat());
    let expected = RistrettoPoint::from_uniform_bytes(&uniform.into());
    assert_eq!(RistrettoPoint::hash_to_curve(b"abc", b"tag"), Ok(expected));
}

#[test]
fn keys_and_points_convert_without_bytes() {
    let key = SigningKey::from_bytes(&[7; 32]);
    let point = EdwardsPoint::from(key.verifying_key());
    assert_eq!(point.to_bytes(), key.verifying_key().to_bytes());
    let again = VerifyingKey::from(point.double() - point);
    assert_eq!(again.verify_with(Rules::Libsodium, b"yes", &key.sign(b"yes")), Ok(()));
    assert!(!again.is_weak() && VerifyingKey::from(point - point).is_weak());
}

#[cfg(feature = "hazmat")]
#[test]
fn a_blinded_key_signs_for_the_blinded_point() {
    use saltflat::ed25519::hazmat::ExpandedSigningKey;

    let (key, blind) = (SigningKey::from_bytes(&[7; 32]), Scalar::from(25519).invert());
    let scalar = ExpandedSigningKey::from_signing_key(&key).scalar() * blind;
    let signature = ExpandedSigningKey::from_scalar(&scalar, &[9; 32]).unwrap().sign(b"yes");
    let public = VerifyingKey::from(blind * EdwardsPoint::from(key.verifying_key()));
    assert_eq!(public.verify(b"yes", &signature), Ok(()));
    assert!(ExpandedSigningKey::from_scalar(&Scalar::ZERO, &[9; 32]).is_err());
}
