//! The forms of verification agree with each other.

use saltflat_ed25519::{self as ed25519, Error, PreparedKey, Rules, SigningKey, VerifyingKey};
use saltflat_edwards::EdwardsPoint;
use testkit::model::{self, int};

#[test]
fn one_call_gives_the_errors_of_decoding_and_then_verifying() {
    let key = SigningKey::from_bytes(&[7; 32]);
    let (public, signature) = (key.verifying_key().to_bytes(), key.sign(b"yes").to_bytes());
    let wrapped = model::to_bytes(&(model::p() + int(3)));
    for (rules, public, signature, expected) in [
        (Rules::Standard, public, signature, Ok(())),
        (Rules::Standard, public, [2; 64], Err(Error::InvalidSignature)),
        (Rules::Standard, [2; 32], [2; 64], Err(Error::KeyNotOnCurve)),
        (Rules::Standard, wrapped, [2; 64], Err(Error::KeyNotCanonical)),
        (Rules::Zip215, wrapped, signature, Err(Error::InvalidSignature)),
        (Rules::Simd0376, [0; 32], [0; 64], Err(Error::KeySmallOrder)),
        (Rules::Zip215, [0; 32], [0; 64], Ok(())),
    ] {
        assert_eq!(ed25519::verify(rules, &public, b"yes", &signature), expected);
    }
}

#[test]
fn weak_keys_are_those_of_small_order() {
    let is_weak = |bytes| VerifyingKey::from_bytes(&bytes).unwrap().is_weak();
    for point in model::small_order_points() {
        assert!(is_weak(point.encode()));
        assert!(!is_weak(model::Point::base().add(&point).encode()));
    }
    assert!(is_weak(model::to_bytes(&(model::p() + int(1)))), "the identity, not canonical");
    assert!(!SigningKey::from_bytes(&[7; 32]).verifying_key().is_weak());
}

#[test]
fn a_key_converts_to_its_point_and_back() {
    let key = SigningKey::from_bytes(&[7; 32]).verifying_key();
    let point = EdwardsPoint::from(key);
    assert_eq!((point.to_bytes(), VerifyingKey::from(point)), (key.to_bytes(), key));
}

#[test]
fn each_form_of_a_prepared_key_accepts_only_its_own_signature() {
    let (key, message) = (SigningKey::from_bytes(&[7; 32]), [9; 64]);
    let signatures = [
        key.sign(&message),
        key.sign_ctx(&message, b"a").unwrap(),
        key.sign_prehashed(&message, b"a").unwrap(),
        key.sign_ctx(&message, b"b").unwrap(),
    ];
    for prepared in [
        &PreparedKey::new(&key.verifying_key()),
        #[cfg(feature = "alloc")]
        &PreparedKey::boxed(&key.verifying_key()),
    ] {
        assert_eq!(prepared.verifying_key(), key.verifying_key());
        for (i, signature) in signatures.iter().enumerate() {
            let only = |form| if form == i { Ok(()) } else { Err(Error::InvalidSignature) };
            let mut stream = prepared.verify_stream(signature);
            message.chunks(5).for_each(|chunk| stream.update(chunk));
            assert_eq!(stream.finish(), only(0));
            let signed = [signature.as_ref(), &message].concat();
            assert_eq!(prepared.verify_combined(&signed), only(0).map(|()| &message[..]));
            assert_eq!(prepared.verify_ctx(&message, b"a", signature), only(1));
            assert_eq!(prepared.verify_prehashed(&message, b"a", signature), only(2));
        }
        assert_eq!(prepared.verify_ctx(&message, b"", &signatures[0]), Err(Error::ContextEmpty));
    }
}
