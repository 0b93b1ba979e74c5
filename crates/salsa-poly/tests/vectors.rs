//! The Salsa20, ChaCha20, Poly1305 and NaCl vector files.
#![cfg(all(feature = "alloc", feature = "box"))]

use saltflat_salsa_poly::{
    ChaCha20, ChaCha20Poly1305, Poly1305, Salsa20, SalsaBox, SecretBox, XChaCha20,
    XChaCha20Poly1305, XSalsa20, hchacha20, hsalsa20,
};
use saltflat_x25519::StaticSecret;
use sha2::{Digest, Sha256};
use testkit::vectors::{Case, cases};

/// Checks the stream at `position`, made at once and in uneven pieces.
fn check_salsa20(case: &Case, position: u64, expected: &[u8]) {
    for piece in [expected.len(), 1, 37, 577] {
        let mut cipher = Salsa20::new(&case.array("key"), &case.array("nonce"));
        cipher.seek(position);
        let mut stream = vec![0; expected.len()];
        stream.chunks_mut(piece).for_each(|piece| cipher.apply_keystream(piece).unwrap());
        assert_eq!(stream, expected, "{case:?}");
    }
}

#[testkit::vector_test]
fn salsa20_from_estream() {
    for case in cases("public/salsa20_estream.jsonl") {
        let mut stream = vec![0; case.number("stream_length") as usize];
        Salsa20::new(&case.array("key"), &case.array("nonce"))
            .apply_keystream(&mut stream)
            .unwrap();
        let digest = stream
            .chunks(64)
            .fold([0; 64], |sum, block| std::array::from_fn(|i| sum[i] ^ block[i]));
        assert_eq!(digest, case.array("xor_digest"));
        let segments = case.0["segments"].as_array().unwrap();
        assert_eq!(segments.len(), 4);
        for segment in segments {
            let segment = Case(segment.clone());
            let (offset, expected) = (segment.number("offset"), segment.bytes("keystream"));
            assert_eq!(stream[offset as usize..][..expected.len()], expected);
            check_salsa20(&case, offset, &expected);
        }
    }
}

#[testkit::vector_test]
fn salsa20_counter_edges() {
    for case in cases("edge/salsa20.jsonl") {
        check_salsa20(&case, case.text("position").parse().unwrap(), &case.bytes("keystream"));
    }
}

#[testkit::vector_test]
fn hsalsa20_and_xsalsa20() {
    for case in cases("public/hsalsa20_nacl.jsonl") {
        assert_eq!(*hsalsa20(&case.array("key"), &case.array("input")), case.array("output"));
    }
    for case in cases("public/xsalsa20_nacl.jsonl") {
        let mut stream = vec![0; case.number("stream_length") as usize];
        XSalsa20::new(&case.array("key"), &case.array("nonce"))
            .apply_keystream(&mut stream)
            .unwrap();
        assert!(stream.starts_with(&case.bytes("keystream_prefix")));
        assert_eq!(Sha256::digest(&stream)[..], case.bytes("stream_sha256"));
    }
}

#[testkit::vector_test]
fn poly1305() {
    for case in ["public/poly1305_rfc8439.jsonl", "edge/poly1305.jsonl"].into_iter().flat_map(cases)
    {
        let (key, message) = (case.array("key"), case.bytes("message"));
        assert_eq!(Poly1305::compute(&key, &message).to_bytes(), case.array("tag"), "{case:?}");
        for piece in [1, 17, 400] {
            let mut mac = Poly1305::new(&key);
            message.chunks(piece).for_each(|piece| mac.update(piece));
            assert_eq!(mac.finalize().to_bytes(), case.array("tag"), "{case:?}");
        }
    }
}

#[testkit::vector_test]
fn nacl_s_box() {
    for case in cases("public/box_nacl.jsonl") {
        let (nonce, message) = (case.array("nonce"), case.bytes("plaintext"));
        let boxed = [case.bytes("tag"), case.bytes("ciphertext")].concat();
        let between = |ours, theirs| {
            SalsaBox::new(&case.array(theirs).into(), &StaticSecret::from(case.array(ours)))
                .unwrap()
        };
        assert_eq!(between("alice_secret_key", "bob_public_key").encrypt(&nonce, &message), boxed);
        assert_eq!(
            between("bob_secret_key", "alice_public_key").decrypt(&nonce, &boxed).as_ref(),
            Ok(&message)
        );
        assert_eq!(SecretBox::new(&case.array("secretbox_key")).encrypt(&nonce, &message), boxed);
        assert_eq!(
            Poly1305::compute(&case.array("poly1305_key"), &boxed[16..]).to_bytes(),
            case.array("tag")
        );
    }
}

/// Checks that the cipher, from the case's block on, turns `input` into the field `output`.
macro_rules! check_chacha {
    ($Cipher:ident, $case:ident, $input:expr, $output:literal) => {
        for piece in [1, 37, 1000] {
            let (mut cipher, mut bytes) =
                ($Cipher::new(&$case.array("key"), &$case.array("nonce")), $input);
            cipher.seek(64 * $case.0["counter"].as_u64().unwrap_or(0));
            bytes.chunks_mut(piece).for_each(|piece| cipher.apply_keystream(piece).unwrap());
            assert_eq!(bytes[..], $case.bytes($output), "{:?}", $case);
        }
    };
}

#[testkit::vector_test]
fn chacha20_and_xchacha20() {
    for case in cases("public/chacha20_block_rfc8439.jsonl") {
        check_chacha!(ChaCha20, case, [0; 64], "keystream");
    }
    for case in cases("public/poly1305_keygen_rfc8439.jsonl") {
        check_chacha!(ChaCha20, case, [0; 32], "poly1305_key");
    }
    for case in cases("public/chacha20_rfc8439.jsonl") {
        check_chacha!(ChaCha20, case, case.bytes("plaintext"), "ciphertext");
    }
    for case in cases("public/hchacha20_draft03.jsonl") {
        assert_eq!(*hchacha20(&case.array("key"), &case.array("input")), case.array("output"));
    }
    for case in cases("public/xchacha20_draft03.jsonl") {
        check_chacha!(XChaCha20, case, case.bytes("plaintext"), "ciphertext");
    }
}

#[testkit::vector_test]
fn with_associated_data() {
    macro_rules! check {
        ($Aead:ident, $file:literal) => {
            for case in cases($file) {
                let (cipher, nonce) = ($Aead::new(&case.array("key")), case.array("nonce"));
                let (data, message) = (case.bytes("aad"), case.bytes("plaintext"));
                let boxed = [case.bytes("ciphertext"), case.bytes("tag")].concat();
                assert_eq!(cipher.encrypt(&nonce, &data, &message), boxed);
                assert_eq!(cipher.decrypt(&nonce, &data, &boxed), Ok(message));
            }
        };
    }
    check!(ChaCha20Poly1305, "public/chacha20poly1305_rfc8439.jsonl");
    check!(XChaCha20Poly1305, "public/xchacha20poly1305_draft03.jsonl");
}
