//! Data as users store it. The program prints it, a name and hex on each line, and is run once on each
//! release. The test opens all that any release printed.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use saltflat::ed25519::{self, Signature, SigningKey, VerifyingKey};
use saltflat::edwards::{self, EdwardsPoint, MontgomeryPoint, RistrettoPoint, Scalar};
use saltflat::keys::{Format, Key, Parser};
use saltflat::nacl::secretstream::{Decryptor, Encryptor, Reader, Tag, Writer};
use saltflat::nacl::{self, ChaCha20Poly1305, SalsaBox, SecretBox, XChaCha20Poly1305, kx, sealed};
use saltflat::x25519::{self, PublicKey, StaticSecret};

const SEED: [u8; 32] = [0xa7; 32];
const NONCE: [u8; 24] = *b"a nonce of 24 bytes here";

/// One stored value, and a test of whether some bytes open as that value.
struct Case {
    name: String,
    written: Vec<u8>,
    opens: Opens,
}

type Opens = Box<dyn Fn(&[u8]) -> bool>;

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
        Base58,
        JsonArray,
        Tendermint,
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
                let is_bare = matches!(format, Hex | Base64 | Raw | Base58 | JsonArray);
                let parser = if is_bare { Parser::new().bare(kind) } else { Parser::new() };
                let parser = if format == Base58 { parser.format(format) } else { parser };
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
        let (chacha, xchacha) = (|| ChaCha20Poly1305::new(&SEED), || XChaCha20Poly1305::new(&SEED));
        let x_prefixed = xchacha().encrypt_nonce_prefixed(b"data", &text()).unwrap();
        let mut file = Writer::new(&SEED, 100, Vec::new()).unwrap();
        file.write_all(&text()).unwrap();
        cases.extend([
            case(
                format!("chacha/{length}"),
                &chacha().encrypt(&[5; 12], b"data", &text()),
                move |boxed| is_text(chacha().decrypt(&[5; 12], b"data", boxed)),
            ),
            case(format!("xchacha/{length}"), &x_prefixed, move |boxed| {
                is_text(xchacha().decrypt_nonce_prefixed(b"data", boxed))
            }),
            case(format!("secretstream/{length}"), &file.finish().unwrap(), move |file| {
                let (mut reader, mut out) = (Reader::new(&SEED, 100, file).unwrap(), Vec::new());
                reader.read_to_end(&mut out).is_ok() && out == text()
            }),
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

/// A chunk with each tag, under a key from `kx`.
fn chunks() -> Vec<Case> {
    const TAGS: [Tag; 4] = [Tag::Message, Tag::Push, Tag::Rekey, Tag::Final];
    let (secret, public) = kx::key_pair_from_seed(&SEED);
    let key = *kx::client_session_keys(&public, &secret).unwrap().transmit();
    let (mut sender, header) = Encryptor::new(&key).unwrap();
    let chunks = TAGS.map(|tag| sender.push(b"data", b"abc", tag).unwrap()).concat();
    vec![case("secretstream/tags", &[&header[..], &chunks].concat(), move |stream| {
        let (header, chunks) = stream.split_first_chunk().unwrap();
        let mut receiver = Decryptor::new(&key, header);
        let opened = chunks.chunks(20).map(|chunk| receiver.pull(b"data", chunk));
        opened.eq(TAGS.map(|tag| Ok((b"abc".into(), tag))))
    })]
}

/// A value in JSON and in postcard, through serde's traits or through a module's functions.
macro_rules! serde_cases {
    ($name:literal, $Type:ty $(as $module:literal)?, $value:expr) => {{
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        struct Stored($(#[serde(with = $module)])? $Type);

        let value = Stored($value.clone());
        let bytes = value.0.to_bytes();
        let same = move |read: Option<Stored>| read.is_some_and(|read| read.0.to_bytes() == bytes);
        let (json, binary) = (serde_json::to_vec(&value), postcard::to_allocvec(&value));
        [
            case(concat!("json/", $name), &json.unwrap(), move |json| same(serde_json::from_slice(json).ok())),
            case(concat!("postcard/", $name), &binary.unwrap(), move |binary| same(postcard::from_bytes(binary).ok())),
        ]
    }};
}

fn serde_values() -> Vec<Case> {
    let (key, secret) = (SigningKey::from_bytes(&SEED), StaticSecret::from_bytes(&SEED));
    let (public, signature, peer) = (key.verifying_key(), key.sign(b"text"), secret.public_key());
    let scalar = Scalar::from_bytes_mod_order(&SEED);
    let (point, element) = (EdwardsPoint::mul_base(&scalar), RistrettoPoint::mul_base(&scalar));
    let cases = [
        serde_cases!("VerifyingKey", VerifyingKey, public),
        serde_cases!("Signature", Signature, signature),
        serde_cases!("PublicKey", PublicKey, peer),
        serde_cases!("SigningKey", SigningKey as "ed25519::serde_secret", key),
        serde_cases!("StaticSecret", StaticSecret as "x25519::serde_secret", secret),
        serde_cases!("Scalar", Scalar, scalar),
        serde_cases!("EdwardsPoint", EdwardsPoint, point),
        serde_cases!("RistrettoPoint", RistrettoPoint, element),
        serde_cases!("MontgomeryPoint", MontgomeryPoint, point.to_montgomery()),
        serde_cases!("dalek2/SigningKey", SigningKey as "ed25519::serde_dalek_2", key),
        serde_cases!("dalek2/VerifyingKey", VerifyingKey as "ed25519::serde_dalek_2", public),
        serde_cases!("dalek2/Signature", Signature as "ed25519::serde_dalek_2", signature),
        serde_cases!("dalek3/Signature", Signature as "ed25519::serde_dalek_3", signature),
        serde_cases!("dalek/StaticSecret", StaticSecret as "x25519::serde_dalek", secret),
        serde_cases!("dalek/PublicKey", PublicKey as "x25519::serde_dalek", peer),
        serde_cases!("dalek/Scalar", Scalar as "edwards::serde_dalek", scalar),
        serde_cases!("dalek/RistrettoPoint", RistrettoPoint as "edwards::serde_dalek", element),
    ];
    cases.into_iter().flatten().collect()
}

fn cases() -> BTreeMap<String, Case> {
    let all = [key_files(), signatures(), boxes(), chunks(), serde_values()].into_iter().flatten();
    all.map(|case| (case.name.clone(), case)).collect()
}

fn main() {
    for (name, case) in cases() {
        assert!((case.opens)(&case.written), "{name} does not open where it was written");
        println!("{name} {}", hex::encode(case.written));
    }
}

#[test]
fn what_each_release_stored_still_opens() {
    let (cases, mut releases) = (cases(), 0);
    for file in std::fs::read_dir("stored").unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&file).unwrap();
        let stored = Vec::from_iter(text.lines().skip(1).map(|line| line.split_once(' ').unwrap()));
        let opens = |name: &str, hex| {
            cases.get(name).is_some_and(|case| (case.opens)(&hex::decode(hex).unwrap()))
        };
        let lost = Vec::from_iter(stored.iter().filter(|(name, hex)| !opens(name, *hex)));
        assert!(!stored.is_empty() && lost.is_empty(), "of {file:?}, these are lost: {lost:?}");
        releases += 1;
    }
    assert!(releases >= 2, "a release's data is missing");
}
