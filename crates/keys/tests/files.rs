//! Every format, as it is written and as people then save, paste and damage it.

use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use saltflat_ed25519::SigningKey;
use saltflat_keys::Format::*;
use saltflat_keys::{Error, Format, Key, Kind, MAX_FILE_LEN, Parser, parse, parse_signature};
use saltflat_x25519::StaticSecret;
use testkit::Seeded;

const TEXT: [Format; 7] =
    [Pkcs8Pem, Pkcs8V2Pem, SpkiPem, OpenSshPrivate, OpenSshPublic, Jwk, JwkSet];
const BINARY: [Format; 3] = [Pkcs8Der, Pkcs8V2Der, SpkiDer];
const BARE: [Format; 3] = [Hex, Format::Base64, Raw];

fn ed25519(seed: u64) -> Key {
    SigningKey::from_bytes(&Seeded(seed).array()).into()
}

fn bytes(key: &Key, format: Format) -> Vec<u8> {
    key.encode(format).unwrap().to_vec()
}

fn text(key: &Key, format: Format, name: &str) -> String {
    String::from_utf8(key.encode_named(format, name).unwrap().to_vec()).unwrap()
}

#[track_caller]
fn assert_loads(file: impl AsRef<[u8]>, key: &Key) {
    let shown = String::from_utf8_lossy(file.as_ref());
    let found = parse(&file).unwrap_or_else(|error| panic!("{error}: {shown}"));
    assert_eq!(found.key.verifying_key(), key.verifying_key(), "{shown}");
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let message = parse(file).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn each_kind_survives_each_format_that_holds_it() {
    for seed in 0..40 {
        let secrets = [ed25519(seed), StaticSecret::from_bytes(&Seeded(seed).array()).into()];
        let name = "ü\" x".repeat(seed as usize % 8 + 1);
        let mut refused = 0;
        for key in secrets.into_iter().flat_map(|key| [key.public(), key]) {
            for format in [&TEXT[..], &BINARY, &BARE].concat() {
                let Ok(file) = key.encode_named(format, &name) else {
                    refused += 1;
                    continue;
                };
                let found = Parser::new().bare(key.kind()).parse(&file).unwrap();
                let only_public = matches!(format, SpkiPem | SpkiDer | OpenSshPublic);
                let expected = if only_public { key.public() } else { key.clone() };
                assert_eq!((found.format, found.key.kind()), (format, expected.kind()));
                assert_eq!(bytes(&found.key, Raw), bytes(&expected, Raw));
                let named = matches!(format, OpenSshPrivate | OpenSshPublic | Jwk | JwkSet);
                assert_eq!(found.name.as_ref(), named.then_some(&name));
                assert_eq!(parse(&file).err(), BARE.contains(&format).then_some(Error::KindNeeded));
            }
        }
        // Two public kinds in four PKCS#8 formats, and five misfits in OpenSSH's.
        assert_eq!(refused, 2 * 4 + 5);
    }
}

#[test]
fn text_loads_however_it_was_saved() {
    let key = ed25519(1);
    for format in TEXT {
        let file = text(&key, format, "me");
        let windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16: Vec<u8> = windows.encode_utf16().flat_map(unit).collect();
            assert_loads(&utf16, &key);
            assert_loads(&utf16[2..], &key);
        }
        assert_loads(windows, &key);
        assert_loads(file.trim(), &key);
        for ending in ["\r", "\n\n", " \t\n    ", " "] {
            assert_loads(format!("{ending}{}", file.replace('\n', ending)), &key);
        }
    }
    let certificate = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    for format in [Pkcs8Pem, SpkiPem, OpenSshPrivate] {
        let file = text(&key, format, "");
        assert_loads(format!("KEY=\"{}\"", file.replace('\n', "\\n")), &key);
        assert_loads(format!("{{\"key\": {:?}}}", file.replace('\n', "\r\n")), &key);
        assert_loads(format!("Bag Attributes\n{certificate}{file}{certificate}pub:\n 00:01"), &key);
    }
    let pair = text(&key, SpkiPem, "") + &text(&key, Pkcs8Pem, "");
    assert_eq!(parse(pair).unwrap().key.kind(), Kind::Ed25519Secret);
    assert_loads([text(&key, OpenSshPublic, "Ren").trim().as_bytes(), b"\xe9"].concat(), &key);
}

#[test]
fn der_loads_in_its_dialects() {
    let key = ed25519(2);
    for format in BINARY {
        let der = bytes(&key, format);
        assert_loads([&der[..], b"\r\n"].concat(), &key);
        assert_loads(Base64::encode_string(&der), &key);
        assert_loads(hex::encode_upper(&der), &key);
        assert_refused([&der[..], b"x"].concat(), "malformed");
    }
    let (seed, public) = (text(&key, Hex, ""), text(&key.public(), Hex, ""));
    let (seed, public) = (seed.trim(), public.trim());
    let old_ring = format!("3053020101300506032b657004220420{seed}a123032100{public}");
    let java = format!("302c300706032b65700500032100{public}");
    for file in [old_ring, java] {
        assert_loads(hex::decode(file).unwrap(), &key);
    }
}

#[test]
fn a_name_chooses_among_several_keys() {
    let (a, b) = (ed25519(3).public(), ed25519(4).public());
    let rsa = r#"{"kty":"RSA","kid":"r"}"#;
    let jwks = format!(r#"{{"keys":[{rsa},{},{}]}}"#, text(&a, Jwk, "a"), text(&b, Jwk, "b"));
    let line = |key, name| text(key, OpenSshPublic, name);
    let lines = format!("ssh-rsa AAAAB3NzaC1yc2E= r\n{}{}", line(&a, "a"), line(&b, "b"));
    let names = vec!["r".to_string(), "a".into(), "b".into()];
    for file in [jwks, lines] {
        let named = |name| Parser::new().name(name).parse(&file);
        assert_eq!(named("a").unwrap().key.verifying_key(), a.verifying_key());
        assert_eq!(named("b").unwrap().key.verifying_key(), b.verifying_key());
        assert_eq!(named("r").unwrap_err(), Error::UnsupportedAlgorithm("RSA".into()));
        assert_eq!(named("c").unwrap_err(), Error::NoSuchKey(names.clone()));
        assert_eq!(parse(&file).unwrap_err(), Error::SeveralKeys(names.clone()));
    }
    assert_loads(format!("[{rsa},{}]", text(&a, Jwk, "")), &a);
    assert_refused(text(&a, SpkiPem, "") + &text(&b, SpkiPem, ""), "several keys");
    assert!(Parser::new().name("a").parse(text(&a, SpkiPem, "")).is_err());

    let decoy = line(&b, "");
    let options = format!("no-pty,command=\"echo \\\" {} \"", decoy.trim());
    assert_loads(format!("# {decoy}@revoked * {decoy}{options} {}", line(&a, "")), &a);
    assert_loads(format!("[example.org]:22 {}", line(&a, "")), &a);
    assert_eq!(line(&a, &format!("x\n{decoy}")).lines().count(), 1);
}

#[test]
fn bare_keys_and_signatures_load_in_every_spelling() {
    let key = ed25519(5).signing_key().unwrap();
    let spellings = |raw: &[u8]| {
        let text = [
            format!("0x{}\r\n", hex::encode_upper(raw)),
            format!("\u{feff}{}\n", Base64::encode_string(raw)),
            Base64UrlUnpadded::encode_string(raw),
        ];
        text.map(String::into_bytes).into_iter().chain([raw.to_vec()]).collect::<Vec<_>>()
    };
    let parser = Parser::new().bare(Kind::Ed25519Secret);
    for file in [spellings(key.as_bytes()), spellings(&key.to_keypair_bytes())].concat() {
        assert_eq!(parser.parse(file).unwrap().key.signing_key().unwrap(), key);
    }
    // Half of the hex has the length of a raw key.
    let short = parser.parse(&hex::encode(key.as_bytes())[..32]).unwrap_err();
    assert_eq!(short, Error::Length { found: 16, needed: 32 });

    let signature = key.sign(b"");
    for file in spellings(signature.as_bytes()) {
        assert_eq!(parse_signature(file), Ok(signature));
    }
    for file in spellings(&signature.as_bytes()[1..]) {
        assert_eq!(parse_signature(file), Err(Error::Length { found: 63, needed: 64 }));
    }
}

#[test]
fn refusals_name_their_cause() {
    let key = ed25519(6);
    assert_refused(" \r\n", "empty");
    assert_refused("{\"keys\": []}", "empty");
    assert_refused("Dear Bob,", "not a PEM");
    assert_refused("```json\n{}\n```", "code fence");
    assert_refused("// mine\n{}", "starts with a comment");
    assert_refused("[\"1\"]", "only numbers");
    assert_refused(
        format!("my key: {}", text(&key, OpenSshPublic, "")),
        "OpenSSH would see no key",
    );
    assert_refused(vec![b' '; MAX_FILE_LEN + 1], "1 MiB");
    assert_refused(b"\x1f\x8b\x08\0", "gzip");
    assert_refused(b"\xff\xfe\0\0-\0\0\0", "UTF-32");
    assert_refused("[{\"a\":".repeat(100_000), "truncated");
    assert_refused("PuTTY-User-Key-File-3: ssh-ed25519", "puttygen");
    assert_refused("-----BEGIN RSA PRIVATE KEY-----\n", "RSA");
    assert_refused(text(&key, Jwk, "").replace("Ed25519", "Ed448"), "Ed448");
    assert_refused(text(&key, Jwk, "").replace("Ed25519", "X25519"), "does not match");
    let mut der = bytes(&key, Pkcs8V2Der);
    der[82] ^= 1;
    assert_refused(&der, "does not match");
    der[11] = 113;
    assert_refused(&der, "Ed448");
    assert_refused([&bytes(&key, SpkiDer)[..12], &[2], &[0; 31]].concat(), "not on the curve");
    for format in [Pkcs8Pem, Pkcs8Der, Pkcs8V2Der, OpenSshPrivate, OpenSshPublic, Jwk] {
        assert_refused(&bytes(&key, format)[..40], "truncated");
    }
    let wrong = key.public().signing_key().unwrap_err().to_string();
    assert_eq!(wrong, "it is an Ed25519 public key, but an Ed25519 secret key is needed");
}

#[test]
fn damage_never_panics_or_shows_the_secret() {
    let (key, mut random) = (ed25519(7), Seeded(8));
    let secrets = [text(&key, Hex, ""), Base64UrlUnpadded::encode_string(&bytes(&key, Raw))];
    for format in [&TEXT[..], &BINARY].concat() {
        let file = key.encode_named(format, "me").unwrap();
        for at in 0..file.len() {
            let mut changed = file.to_vec();
            changed[at] ^= 1 << random.below(8);
            for damaged in [&file[..at], &file[at..], &changed] {
                let result = parse(damaged);
                let shown = format!("{result:?}");
                assert!(secrets.iter().all(|secret| !shown.contains(&secret[8..16])), "{shown}");
                // With both halves in the file, damage cannot turn into another secret key.
                if let (Ok(found), Pkcs8V2Der | Pkcs8V2Pem | OpenSshPrivate) = (result, format) {
                    assert_eq!(bytes(&found.key, Raw), bytes(&key, Raw));
                }
            }
        }
    }
}

#[test]
fn marked_text_of_64_bytes_is_not_a_raw_key() {
    let file = format!("\u{feff}{}\n", Base64::encode_string(&bytes(&ed25519(1), SpkiDer)));
    assert_eq!(file.len(), 64);
    assert_loads(file, &ed25519(1).public());
}

#[test]
fn a_json_syntax_error_gives_its_place_in_the_file() {
    for (file, place) in [
        ("{\"kty\": \"OKP\" \"d\": \"secret\"}", "line 1, column 15"),
        ("\u{feff}\r\n\n  {\"kid\": \"\u{fc}\u{fc}\",\r\n \"\u{fc}\": secret}", "line 4, column 7"),
        ("\n {\"keys\": [{}, {\"d\": 'secret'}]}", "line 2, column 22"),
        ("[1,\n2,,3]", "line 2, column 3"),
    ] {
        assert_eq!(
            parse(file).unwrap_err().to_string(),
            format!("the JSON is not valid at {place}")
        );
    }
}

#[test]
fn a_quoted_boundary_opens_no_block() {
    let key = ed25519(1);
    let quote = "from -----BEGIN PRIVATE KEY----- to -----END PRIVATE KEY-----";
    assert_loads(format!("Paste all {quote}:\n{}", text(&key, Pkcs8Pem, "")), &key);
    assert_loads(
        text(&key, Tendermint, "").replacen('{', &format!("{{\"a\":\"{quote}\","), 1),
        &key,
    );
    assert_refused(quote, "no key follows");
}
