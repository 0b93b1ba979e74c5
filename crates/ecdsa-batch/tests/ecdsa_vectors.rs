//! Signatures made elsewhere, under every algorithm: NIST's, the edge cases, and OpenSSL's.
#![cfg(all(feature = "p256", feature = "p521", feature = "secp256k1"))]
#![cfg(all(feature = "k283", feature = "k571"))]

use std::{fs, path::Path, process::Command};

use saltflat_ecdsa_batch::Randomization::{Ladder, Numeric, Seminumeric};
use saltflat_ecdsa_batch::{Curve, Item, Message, Method, Signature, Verifier, recovery_id};
use testkit::vectors::{self, Case};

struct Vector {
    curve: Curve,
    hash: String,
    key: Vec<u8>,
    message: Vec<u8>,
    signature: Vec<u8>,
    hint: Option<u8>,
    valid: bool,
}

impl Vector {
    fn new(case: &Case) -> Self {
        let curves = [Curve::P256, Curve::P521, Curve::Secp256k1, Curve::K283, Curve::K571];
        let curve = curves.into_iter().find(|c| c.to_string() == case.text("curve")).unwrap();
        let padded = |field| {
            let bytes = case.bytes(field);
            [vec![0; curve.signature_len() / 2 - bytes.len()], bytes].concat()
        };
        let (key, signature) = match case.0.get("public_key") {
            Some(_) => (case.bytes("public_key"), case.bytes("signature")),
            None => (
                [vec![4], padded("public_x"), padded("public_y")].concat(),
                [padded("r"), padded("s")].concat(),
            ),
        };
        let (hash, message) = (case.text("hash").into(), case.bytes("message"));
        let hint = case.0["recovery_id"].as_u64().map(|id| id as u8);
        let valid = case.0["valid"].as_bool().unwrap_or(true);
        Self { curve, hash, key, message, signature, hint, valid }
    }

    fn item(&self) -> Item<'_> {
        let message = match self.hash.as_str() {
            "SHA-256" => Message::Sha256(&self.message),
            "SHA-384" => Message::Sha384(&self.message),
            "SHA-512" => Message::Sha512(&self.message),
            other => panic!("no hash {other}"),
        };
        let fixed = self.signature.len() == self.curve.signature_len();
        let form = if fixed { Signature::Fixed } else { Signature::Der };
        Item::new(self.curve, &self.key, message, form(&self.signature))
    }
}

fn check(cases: &[Case]) {
    check_vectors(&Vec::from_iter(cases.iter().map(Vector::new)));
}

fn check_vectors(vectors: &[Vector]) {
    let expected: Vec<_> = (0..vectors.len()).filter(|&i| !vectors[i].valid).collect();
    let bare: Vec<_> = vectors.iter().map(Vector::item).collect();
    let mut hinted = Vec::new();
    for (vector, item) in vectors.iter().zip(&bare) {
        let id = recovery_id(item);
        assert_eq!(id.is_ok(), vector.valid, "case {}", hinted.len());
        hinted.push(item.with_recovery_id(vector.hint.or(id.ok()).unwrap_or(0)));
    }

    let mut methods = vec![Method::Auto, Method::Individual, Method::NPrime];
    for how in [Ladder, Numeric, Seminumeric] {
        methods.extend([Method::N(how), Method::S2Prime(how)]);
    }
    for method in methods {
        let plain = Verifier::new().method(method);
        let half = plain.half_length_randomizers();
        for (verifier, items) in [(plain, &bare), (plain, &hinted), (half, &hinted)] {
            let invalid = verifier.verify(items).map_or_else(|e| e.invalid().to_vec(), |()| vec![]);
            assert_eq!(invalid, expected, "{verifier:?}");
        }
    }
}

#[testkit::vector_test]
fn nist_signature_generation() {
    check(&vectors::cases("public/ecdsa_cavp_siggen.jsonl"));
}

#[testkit::vector_test]
fn nist_signature_verification() {
    check(&vectors::cases("public/ecdsa_cavp_sigver.jsonl"));
}

#[testkit::vector_test]
fn edge_cases() {
    let cases = vectors::cases("edge/ecdsa.jsonl");
    check(&cases);
    let honest = Vec::from_iter(cases.iter().filter(|case| case.text("why") == "honest"));
    assert!(!honest.is_empty());
    for vector in honest.into_iter().map(Vector::new) {
        assert_eq!(recovery_id(&vector.item()).ok(), vector.hint);
    }
}

#[test]
#[ignore = "needs openssl"]
fn openssl_signatures() {
    // The last keys stay there, so that a failure can be looked into.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("openssl_signatures");
    fs::create_dir_all(&folder).unwrap();
    let openssl = |args: &str| {
        let output = Command::new("openssl").args(args.split(' ')).current_dir(&folder).output();
        let output = output.expect("the openssl command");
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "openssl {args}: {complaint}");
        output.stdout
    };

    let mut vectors = Vec::new();
    for (curve, name) in [
        (Curve::P256, "prime256v1"),
        (Curve::P521, "secp521r1"),
        (Curve::Secp256k1, "secp256k1"),
        (Curve::K283, "sect283k1"),
        (Curve::K571, "sect571k1"),
    ] {
        for (form, coordinates) in [("uncompressed", 2), ("compressed", 1)] {
            let file = format!("{name}-{form}.pem");
            openssl(&format!("ecparam -name {name} -genkey -noout -out {file}"));
            let info = openssl(&format!("ec -in {file} -pubout -conv_form {form} -outform DER"));
            let point = &info[info.len() - 1 - coordinates * curve.signature_len() / 2..];
            // One key of each form stays inside its SPKI.
            for (bits, key) in [(256, point), (384, &info), (512, point)] {
                let message = format!("{curve} {form} {bits}");
                fs::write(folder.join("message"), &message).unwrap();
                let signature = openssl(&format!("dgst -sha{bits} -sign {file} message"));
                vectors.extend([("", true), ("\0", false)].map(|(suffix, valid)| Vector {
                    curve,
                    hash: format!("SHA-{bits}"),
                    key: key.to_vec(),
                    message: format!("{message}{suffix}").into(),
                    signature: signature.clone(),
                    hint: None,
                    valid,
                }));
            }
        }
    }
    check_vectors(&vectors);
}
