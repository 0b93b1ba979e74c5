//! Data as users store it. `write` prints it, a name and hex on each line, and is run on the
//! release. `open FILE` reads it all back, and is run on the tree.

use std::collections::BTreeMap;
use std::{env, fs};

use saltflat::ed25519::{self, Signature, SigningKey, VerifyingKey};
use saltflat::keys::{Format, Key, Parser};
use saltflat::nacl::{self, SalsaBox, SecretBox, sealed};
use saltflat::x25519::{self, PublicKey, StaticSecret};

const SEED: [u8; 32] = [0xa7; 32];
const NONCE: [u8; 24] = *b"a nonce of 24 bytes here";

/// One stored value, and a test of whether some bytes open as that value.
struct Case {
    name: String,
    written: Vec<u8>,
    opens: Box<dyn Fn(&[u8]) -> bool>,
}

fn case(name: impl ToString, written: &[u8], opens: impl Fn(&[u8]) -> bool + 'static) -> Case {
    Case { name: name.to_string(), written: written.into(), opens: Box::new(opens) }
}

fn key_files() -> Vec<Case> {
    use Format::*;
    let formats = [
        Pkcs8Pem,
        Pkcs8Der,
        Pkcs8V2Pem,
        Pkcs8V2Der,
        SpkiPem,
        SpkiDer,
        OpenSshPrivate,
        OpenSshPublic,
        Jwk,
        JwkSet,
        Hex,
        Base64,
        Raw,
    ];
    let secrets: [Key; 2] =
        [SigningKey::from_bytes(&SEED).into(), StaticSecret::from_bytes(&SEED).into()];
    let mut cases = Vec::new();
    for key in secrets.into_iter().flat_map(|key| [key.public(), key]) {
        for format in formats {
            // Not every format holds every kind. One that stops doing so is reported as lost.
            let Ok(file) = key.encode(format) else { continue };
            let is_public = matches!(format, SpkiPem | SpkiDer | OpenSshPublic);
            if is_public && key.kind().is_secret() {
                continue;
            }
            let (kind, raw) = (key.kind(), key.encode(Raw).unwrap());
            cases.push(case(format!("{kind:?}/{format:?}"), &file, move |file| {
                let is_bare = matches!(format, Hex | Base64 | Raw);
                let parser = if is_bare { Parser::new().bare(kind) } else { Parser::new() };
                let key = parser.parse(file).map(|parsed| parsed.key);
                key.is_ok_and(|key| key.kind() == kind && *key.encode(Raw).unwrap() == *raw)
            }));
        }
    }
    cases
}

fn signatures() -> Vec<Case> {
    let key = SigningKey::from_bytes(&SEED);
    let (public, read) = (key.verifying_key(), |bytes: &[u8]| Signature::try_from(bytes).unwrap());
    vec![
        case("keypair", &key.to_keypair_bytes(), move |bytes| {
            let key = SigningKey::from_keypair_bytes(bytes.try_into().unwrap());
            key.is_ok_and(|key| key.verifying_key() == public)
        }),
        case("signature/plain", key.sign(b"text").as_bytes(), move |bytes| {
            public.verify(b"text", &read(bytes)).is_ok()
        }),
        case("signature/context", key.sign_ctx(b"text", b"c").unwrap().as_bytes(), move |bytes| {
            public.verify_ctx(b"text", b"c", &read(bytes)).is_ok()
        }),
        case(
            "signature/prehashed",
            key.sign_prehashed(&[7; 64], b"c").unwrap().as_bytes(),
            move |bytes| public.verify_prehashed(&[7; 64], b"c", &read(bytes)).is_ok(),
        ),
        case("signature/combined", &key.sign_combined(b"text"), move |bytes| {
            public.verify_combined(bytes).is_ok_and(|message| message == b"text")
        }),
    ]
}

fn boxes() -> Vec<Case> {
    let secret = || nacl::key_pair_from_seed(&SEED).0;
    let converted = || StaticSecret::from_bytes(&SigningKey::from_bytes(&SEED).to_x25519());
    let secretbox = || SecretBox::new(&SEED);
    let salsa_box = move || SalsaBox::new(&converted().public_key(), &secret()).unwrap();
    let mut cases = Vec::new();
    // The longest reaches the wide kernels.
    for length in [0, 100, 1100] {
        let text = move || (0..length).map(|i| i as u8).collect::<Vec<_>>();
        let is_text = move |opened: Result<Vec<u8>, nacl::Error>| opened.ok() == Some(text());
        let prefixed = secretbox().encrypt_nonce_prefixed(&text()).unwrap();
        let to_secret = sealed::seal(&secret().public_key(), &text()).unwrap();
        cases.extend([
            case(format!("secretbox/{length}"), &prefixed, move |boxed| {
                is_text(secretbox().decrypt_nonce_prefixed(boxed))
            }),
            case(format!("box/{length}"), &salsa_box().encrypt(&NONCE, &text()), move |boxed| {
                is_text(salsa_box().decrypt(&NONCE, boxed))
            }),
            case(format!("sealed/{length}"), &to_secret, move |boxed| {
                is_text(sealed::open(&secret(), boxed))
            }),
        ]);
    }
    cases
}

/// A value in JSON and in postcard, through the given pair of serde functions.
macro_rules! serde_cases {
    ($name:literal, $value:expr, $write:path, $read:path) => {{
        let (value, mut json) = ($value, Vec::new());
        let bytes = value.to_bytes();
        $write(&value, &mut serde_json::Serializer::new(&mut json)).unwrap();
        let mut binary = postcard::Serializer { output: postcard::ser_flavors::AllocVec::new() };
        $write(&value, &mut binary).unwrap();
        let binary = postcard::ser_flavors::Flavor::finalize(binary.output).unwrap();
        [
            case(concat!("json/", $name), &json, move |json| {
                let read = $read(&mut serde_json::Deserializer::from_slice(json));
                read.is_ok_and(|read| read.to_bytes() == bytes)
            }),
            case(concat!("postcard/", $name), &binary, move |binary| {
                let read = $read(&mut postcard::Deserializer::from_bytes(binary));
                read.is_ok_and(|read| read.to_bytes() == bytes)
            }),
        ]
    }};
}

fn serde_values() -> Vec<Case> {
    use serde::{Deserialize, Serialize};
    let (key, secret) = (SigningKey::from_bytes(&SEED), StaticSecret::from_bytes(&SEED));
    let cases = [
        serde_cases!(
            "VerifyingKey",
            key.verifying_key(),
            Serialize::serialize,
            VerifyingKey::deserialize
        ),
        serde_cases!("Signature", key.sign(b"text"), Serialize::serialize, Signature::deserialize),
        serde_cases!(
            "PublicKey",
            secret.public_key(),
            Serialize::serialize,
            PublicKey::deserialize
        ),
        serde_cases!(
            "SigningKey",
            key,
            ed25519::serde_secret::serialize,
            ed25519::serde_secret::deserialize
        ),
        serde_cases!(
            "StaticSecret",
            secret,
            x25519::serde_secret::serialize,
            x25519::serde_secret::deserialize
        ),
    ];
    cases.into_iter().flatten().collect()
}

fn main() {
    let cases = [key_files(), signatures(), boxes(), serde_values()].into_iter().flatten();
    let cases: BTreeMap<_, _> = cases.map(|case| (case.name.clone(), case)).collect();
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [mode] if mode == "write" => {
            for (name, case) in cases {
                assert!((case.opens)(&case.written), "{name} does not open where it was written");
                println!("{name} {}", hex::encode(case.written));
            }
        }
        [mode, file] if mode == "open" => {
            let file = fs::read_to_string(file).unwrap();
            let stored: Vec<_> =
                file.lines().skip(1).map(|line| line.split_once(' ').unwrap()).collect();
            let opens = |name, hex| {
                cases.get(name).is_some_and(|case| (case.opens)(&hex::decode(hex).unwrap()))
            };
            let lost: Vec<_> = stored
                .iter()
                .filter(|(name, hex)| !opens(*name, *hex))
                .map(|(name, _)| name)
                .collect();
            assert!(lost.is_empty(), "these no longer open: {lost:?}");
            println!("{} stored values still open", stored.len());
        }
        _ => panic!("expected `write` or `open FILE`"),
    }
}
