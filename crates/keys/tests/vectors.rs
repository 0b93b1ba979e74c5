//! The examples of RFC 8410 and RFC 8037.

use saltflat_keys::{Error, Format, Key, parse, parse_signature};
use testkit::vectors::cases;

fn raw(key: &Key) -> Vec<u8> {
    key.encode(Format::Raw).unwrap().to_vec()
}

#[testkit::vector_test]
fn rfc_8410() {
    for case in cases("public/keys_rfc8410.jsonl") {
        let (name, der) = (case.text("name"), case.bytes("der"));
        if name == "x25519_certificate" {
            for file in [&der, case.text("pem").as_bytes()] {
                assert!(matches!(parse(file), Err(Error::UnsupportedFormat(_))));
            }
            // Its subject's key is the 44 bytes that start with X25519's identifier.
            let start = der.windows(4).position(|w| w == [0x30, 0x2a, 0x30, 5]).unwrap();
            let subject = parse(&der[start..start + 44]).unwrap().key.x25519_public().unwrap();
            assert_eq!(subject.to_bytes(), case.array("public_key"));
            continue;
        }
        let found = parse(&der).unwrap();
        assert_eq!(raw(&found.key.public()), case.bytes("public_key"));
        match (name, found.format) {
            ("ed25519_spki", Format::SpkiDer) => {
                let key = parse(case.text("pem")).unwrap().key;
                assert_eq!(*key.encode(Format::SpkiDer).unwrap(), der);
                assert_eq!(*key.encode(Format::SpkiPem).unwrap(), case.text("pem").as_bytes());
            }
            ("ed25519_pkcs8_v1", Format::Pkcs8Der) => {
                assert_eq!(*found.key.encode(Format::Pkcs8Der).unwrap(), der);
            }
            ("ed25519_pkcs8_v2", Format::Pkcs8V2Der) => {
                assert_eq!(raw(&found.key), case.bytes("secret_key"));
            }
            other => panic!("{other:?}"),
        }
    }
}

#[testkit::vector_test]
fn rfc_8037() {
    for case in cases("public/jose_rfc8037.jsonl") {
        let key = |field| parse(case.text(field)).unwrap().key;
        match case.text("name") {
            "ed25519_private_jwk" => assert_eq!(raw(&key("jwk")), case.bytes("secret_key")),
            "ed25519_public_jwk" => assert_eq!(raw(&key("jwk")), case.bytes("public_key")),
            "ed25519_thumbprint" => {
                let key = key("canonical_jwk");
                assert_eq!(key.jwk_thumbprint(), case.text("thumbprint"));
                let written = key.encode(Format::Jwk).unwrap();
                assert_eq!(written.trim_ascii_end(), case.text("canonical_jwk").as_bytes());
            }
            "ed25519_jws" => {
                let (input, signature) = case.text("jws").rsplit_once('.').unwrap();
                let key = saltflat_ed25519::SigningKey::from_bytes(&case.array("secret_key"));
                assert_eq!(parse_signature(signature), Ok(key.sign(input.as_bytes())));
            }
            "x25519_ecdh_es" => {
                let secret =
                    saltflat_x25519::StaticSecret::from(case.array("ephemeral_secret_key"));
                assert_eq!(key("ephemeral_jwk").x25519_public(), Ok(secret.public_key()));
                let shared = secret.diffie_hellman(&key("recipient_jwk").x25519_public().unwrap());
                assert_eq!(shared.unwrap().to_bytes(), case.array("shared_secret"));
            }
            other => panic!("{other}"),
        }
    }
}
