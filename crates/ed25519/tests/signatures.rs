//! RFC 8032's examples, ed25519-dalek, and the refusals.

use ed25519_dalek::{self as dalek, Signer, Verifier};
use proptest::{collection::vec, prelude::*};
use saltflat_ed25519::{Error, PreparedKey, Rules, Signature, SigningKey, VerifyingKey};
use sha2::{Digest, Sha512};
use testkit::{
    model::{self, ell, int},
    unhex,
};

fn key() -> SigningKey {
    SigningKey::from_bytes(&[7; 32])
}

#[test]
fn rfc_8032_examples() {
    let key = SigningKey::from_bytes(&unhex(
        "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
    ));
    assert_eq!(
        key.verifying_key().to_bytes(),
        unhex("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a")
    );
    let signature = Signature::from(unhex(concat!(
        "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155",
        "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b"
    )));
    assert_eq!(key.sign(b""), signature);
    assert_eq!(key.verifying_key().verify(b"", &signature), Ok(()));

    let key = SigningKey::from_bytes(&unhex(
        "0305334e381af78f141cb666f6199f57bc3495335a256a95bd2a55bf546663f6",
    ));
    let message: [u8; 16] = unhex("f726936d19c800494e3fdaff20b276a8");
    let signature = Signature::from(unhex(concat!(
        "55a4cc2f70a54e04288c5f4cd1e45a7bb520b36292911876cada7323198dd87a",
        "8b36950b95130022907a7fb7c4e9b2d5f6cca685a587b4b21f4b888e4e7edb0d"
    )));
    assert_eq!(key.sign_ctx(&message, b"foo"), Ok(signature));
    assert_eq!(key.verifying_key().verify_ctx(&message, b"foo", &signature), Ok(()));

    let key = SigningKey::from_bytes(&unhex(
        "833fe62409237b9d62ec77587520911e9a759cec1d19755b7da901b96dca3d42",
    ));
    let prehash = Sha512::digest(b"abc").into();
    let signature = Signature::from(unhex(concat!(
        "98a70222f0b8121aa9d30f813d683f809e462b469c7ff87639499bb94e6dae41",
        "31f85042463c2a355a2003d062adf5aaa10b8c61e636062aaad11c2a26083406"
    )));
    assert_eq!(key.sign_prehashed(&prehash, b""), Ok(signature));
    assert_eq!(key.verifying_key().verify_prehashed(&prehash, b"", &signature), Ok(()));
}

proptest! {
    #![proptest_config(testkit::seeded(60))]

    #[test]
    fn agrees_with_dalek(seed: [u8; 32], message in vec(any::<u8>(), 0..300), cut: usize, bit in 0..512usize) {
        let (ours, theirs) = (SigningKey::from_bytes(&seed), dalek::SigningKey::from_bytes(&seed));
        let (public, their_public) = (ours.verifying_key(), theirs.verifying_key());
        prop_assert_eq!(ours.to_keypair_bytes(), theirs.to_keypair_bytes());
        prop_assert_eq!(public.to_x25519(), Ok(their_public.to_montgomery().0));
        let mut clamped = theirs.to_scalar_bytes();
        (clamped[0], clamped[31]) = (clamped[0] & 248, clamped[31] & 127 | 64);
        prop_assert_eq!(*ours.to_x25519(), clamped);

        let mut signature = theirs.sign(&message).to_bytes();
        prop_assert_eq!(ours.sign(&message).to_bytes(), signature);
        let (head, tail) = message.split_at(cut % (message.len() + 1));
        let mut first = ours.sign_stream();
        first.update(&message);
        let mut second = first.second_pass();
        second.update(head);
        second.update(tail);
        prop_assert_eq!(second.finish(), Ok(signature.into()));

        let prepared = PreparedKey::new(&public);
        for expected in [Ok(()), Err(Error::InvalidSignature)] {
            prop_assert_eq!(their_public.verify(&message, &signature.into()).is_ok(), expected.is_ok());
            prop_assert_eq!(public.verify(&message, &signature.into()), expected);
            prop_assert_eq!(prepared.verify(&message, &signature.into()), expected);
            let mut stream = public.verify_stream(&signature.into());
            stream.update(head);
            stream.update(tail);
            prop_assert_eq!(stream.finish(), expected);
            signature[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

/// Signatures whose A and R have every combination of small-order parts, and maybe nothing else.
#[test]
fn torsion_verdicts_are_dalek_s() {
    let torsion = model::small_order_points();
    let mut accepted = [0; 2];
    for (a, r) in [(0, 0), (0, 5), (3, 0), (3, 5)] {
        let [a_point, r_point] = [a, r].map(|n| model::Point::base().mul(&int(n)));
        for a_bytes in torsion.iter().map(|t| a_point.add(t).encode()) {
            let public = VerifyingKey::from_bytes(&a_bytes).unwrap();
            let (prepared, theirs) =
                (PreparedKey::new(&public), dalek::VerifyingKey::from_bytes(&a_bytes).unwrap());
            for r_bytes in torsion.iter().map(|t| r_point.add(t).encode()) {
                let k = model::from_bytes(&Sha512::digest([r_bytes, a_bytes].concat()));
                let s = model::to_bytes(&((int(r) + k * int(a)) % ell()));
                let signature = Signature::try_from([r_bytes, s].as_flattened()).unwrap();
                let lax = theirs.verify(b"", &signature.to_bytes().into()).is_ok();
                let strict = theirs.verify_strict(b"", &signature.to_bytes().into()).is_ok();
                accepted[0] += u32::from(lax);
                accepted[1] += u32::from(strict);
                for (rules, expected) in [
                    (Rules::Standard, a != 0),
                    (Rules::Rfc8032, true),
                    (Rules::Zip215, true),
                    (Rules::Simd0376, a != 0 && r != 0),
                    (Rules::Libsodium, strict),
                    (Rules::Ref10, lax),
                ] {
                    let verdict = public.verify_with(rules, b"", &signature);
                    assert_eq!(verdict.is_ok(), expected, "{rules:?} {public:?} {signature:?}");
                    assert_eq!(prepared.verify_with(rules, b"", &signature), verdict);
                }
            }
        }
    }
    assert!(0 < accepted[1] && accepted[1] < accepted[0] && accepted[0] < 256);
}

#[test]
fn s_plus_the_order_is_refused() {
    let (public, mut bytes) = (key().verifying_key(), key().sign(b"").to_bytes());
    let s = model::to_bytes(&(model::from_bytes(&bytes[32..]) + ell()));
    bytes[32..].copy_from_slice(&s);
    assert_eq!(public.verify_with(Rules::Zip215, b"", &bytes.into()), Err(Error::InvalidSignature));
    assert_eq!(PreparedKey::new(&public).verify(b"", &bytes.into()), Err(Error::InvalidSignature));
}

#[test]
fn a_message_that_changes_between_readings_is_not_signed() {
    let key = key();
    for changed in [&b"pay Bob 6"[..], b"pay Bob 50", b"pay Bob ", b""] {
        let mut first = key.sign_stream();
        first.update(b"pay Bob 5");
        let mut second = first.second_pass();
        second.update(changed);
        assert_eq!(second.finish(), Err(Error::MessageChanged));
    }
}

#[test]
fn variants_and_contexts_do_not_mix() {
    let (key, message) = (key(), [9; 64]);
    let public = key.verifying_key();
    let with_context = key.sign_ctx(&message, b"a").unwrap();
    for verdict in [
        public.verify(&message, &with_context),
        public.verify_ctx(&message, b"b", &with_context),
        public.verify_prehashed(&message, b"a", &with_context),
        public.verify_prehashed(&message, b"", &key.sign(&message)),
    ] {
        assert_eq!(verdict, Err(Error::InvalidSignature));
    }
    let longest = key.sign_ctx(&message, &[1; 255]).unwrap();
    assert_eq!(public.verify_ctx(&message, &[1; 255], &longest), Ok(()));
    assert_eq!(key.sign_ctx(&message, b""), Err(Error::ContextEmpty));
    assert_eq!(key.sign_ctx(&message, &[1; 256]), Err(Error::ContextTooLong));
    assert_eq!(public.verify_prehashed(&message, &[1; 256], &longest), Err(Error::ContextTooLong));
}

#[test]
#[cfg(feature = "alloc")]
fn combined_form() {
    let (public, signed) = (key().verifying_key(), key().sign_combined(b"hello"));
    assert_eq!(signed[..64], key().sign(b"hello").to_bytes());
    assert_eq!(public.verify_combined(&signed), Ok(&b"hello"[..]));
    for length in [0, 63, 64, 68] {
        assert_eq!(public.verify_combined(&signed[..length]), Err(Error::InvalidSignature));
    }
}

#[test]
fn bad_keys_are_refused_by_name() {
    let mut pair = key().to_keypair_bytes();
    assert_eq!(SigningKey::from_keypair_bytes(&pair), Ok(key()));
    pair[63] ^= 0x80;
    assert_eq!(SigningKey::from_keypair_bytes(&pair), Err(Error::KeyMismatch));
    assert_eq!(VerifyingKey::from_bytes(&[2; 32]), Err(Error::KeyNotOnCurve));
    assert_eq!(
        SigningKey::try_from(&pair[..]).unwrap_err().to_string(),
        "expected 32 bytes, got 64"
    );

    for torsion in &model::small_order_points()[1..] {
        let convert =
            |point: &model::Point| VerifyingKey::from_bytes(&point.encode()).unwrap().to_x25519();
        assert_eq!(convert(torsion), Err(Error::KeySmallOrder));
        assert_eq!(convert(&model::Point::base().add(torsion)), Err(Error::KeyMixedOrder));
    }

    let bytes = model::to_bytes(&(model::p() + int(3)));
    let odd = VerifyingKey::from_bytes(&bytes).unwrap();
    assert_eq!(odd.to_bytes(), bytes);
    assert_ne!(odd, VerifyingKey::from_bytes(&model::to_bytes(&int(3))).unwrap());
    assert_eq!(odd.verify(b"", &key().sign(b"")), Err(Error::KeyNotCanonical));
}

#[test]
fn secrets_are_not_printed_and_tables_are_bounded() {
    assert_eq!(
        format!("{:?} {:?}", key(), key().sign_stream()),
        "SigningKey { .. } FirstPass { .. }"
    );
    assert!(size_of::<PreparedKey>() <= 64 * 1024);
}

#[test]
fn generators() {
    let fill = |bytes: &mut [u8]| {
        bytes.fill(7);
        Ok::<(), &str>(())
    };
    assert_eq!(SigningKey::generate_with(fill), Ok(key()));
    assert_eq!(SigningKey::generate_with(|_| Err("no entropy")), Err("no entropy"));
    #[cfg(all(feature = "getrandom", any(unix, windows)))]
    assert_ne!(SigningKey::random().unwrap(), SigningKey::random().unwrap());
}

#[test]
#[cfg(feature = "rand_core_0_10")]
fn rand_core_generators() {
    use core::convert::Infallible;

    struct Sevens;
    impl rand_core::TryCryptoRng for Sevens {}
    impl rand_core::TryRng for Sevens {
        type Error = Infallible;

        fn try_next_u32(&mut self) -> Result<u32, Infallible> {
            Ok(0x0707_0707)
        }

        fn try_next_u64(&mut self) -> Result<u64, Infallible> {
            Ok(0x0707_0707_0707_0707)
        }

        fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
            bytes.fill(7);
            Ok(())
        }
    }
    assert_eq!(SigningKey::generate(&mut Sevens), key());
}

#[test]
#[cfg(feature = "hazmat")]
fn expanded_keys_sign_like_their_seeds() {
    use saltflat_ed25519::hazmat::ExpandedSigningKey;

    let mut bytes: [u8; 64] = Sha512::digest(key().as_bytes()).into();
    assert_eq!(ExpandedSigningKey::from_seed_hash(&bytes).sign(b"m"), key().sign(b"m"));
    // Reduced, as a blinded key is, the scalar no longer looks clamped.
    let reduced = model::from_bytes(&*key().to_x25519()) % ell();
    bytes[..32].copy_from_slice(&model::to_bytes(&reduced));
    assert_eq!(ExpandedSigningKey::from_bytes(&bytes).unwrap().sign(b"m"), key().sign(b"m"));
    assert_eq!(ExpandedSigningKey::from_bytes(&[0; 64]).unwrap_err(), Error::KeySmallOrder);
}

#[test]
#[cfg(feature = "alloc")]
fn signing_many_gives_each_its_own_signature() {
    let mut seeded = testkit::Seeded(9);
    let messages: Vec<_> = (0..70).map(|length| seeded.bytes(3 * length)).collect();
    let each: Vec<_> = messages.iter().map(|message| key().sign(message)).collect();
    for count in [0, 1, 2, 3, 4, 5, 31, 32, 33, 64, 70] {
        assert_eq!(key().sign_many(&messages[..count]), each[..count]);
    }
}

/// Were the nonce and the challenge to come from different bytes, two signatures would give away the key.
#[test]
#[cfg(feature = "alloc")]
fn signing_many_reads_each_message_once() {
    struct Fickle(std::cell::Cell<&'static [u8]>);
    impl AsRef<[u8]> for Fickle {
        fn as_ref(&self) -> &[u8] {
            self.0.replace(b"later")
        }
    }
    assert_eq!(key().sign_many(&[Fickle(std::cell::Cell::new(b"first"))]), [key().sign(b"first")]);
}

#[test]
fn public_keys_compare_and_hash_as_their_bytes() {
    use std::hash::{BuildHasher, RandomState};

    let [a, b] = [1, 2].map(|n| SigningKey::from_bytes(&[n; 32]).verifying_key());
    let (same, hasher) = (VerifyingKey::from_bytes(a.as_bytes()).unwrap(), RandomState::new());
    assert!(a == same && a != b);
    assert_eq!(a.partial_cmp(&b), Some(a.as_bytes().cmp(b.as_bytes())));
    assert_eq!(hasher.hash_one(a), hasher.hash_one(a.as_bytes()));
}
