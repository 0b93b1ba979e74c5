//! The files of wallets, validators and other programs: loaded, or named for what they are.

use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding};
use saltflat_ed25519::{SigningKey, VerifyingKey};
use saltflat_keys::{Error, Format, Key, Kind, Parser, parse, parse_signature};
use saltflat_x25519::StaticSecret;
use serde_json::json;
use testkit::Seeded;

fn secret(seed: u64) -> SigningKey {
    SigningKey::from_bytes(&Seeded(seed).array())
}

fn text(key: &Key, format: Format) -> String {
    str::from_utf8(&key.encode(format).unwrap()).unwrap().trim().into()
}

#[test]
fn each_kind_survives_the_wallets_formats() {
    for seed in 0..40 {
        let secrets: [Key; 2] =
            [secret(seed).into(), StaticSecret::from_bytes(&Seeded(seed).array()).into()];
        for key in secrets.into_iter().flat_map(|key| [key.public(), key]) {
            for format in [Format::Base58, Format::JsonArray, Format::Tendermint] {
                if format == Format::Tendermint && key.verifying_key().is_err() {
                    assert_eq!(key.encode(format), Err(Error::CannotEncode(key.kind(), format)));
                    continue;
                }
                let parser = Parser::new().bare(key.kind()).format(format);
                let found = parser.parse(text(&key, format)).unwrap().key;
                assert_eq!(text(&found, Format::Jwk), text(&key, Format::Jwk));
            }
        }
    }
}

#[test]
fn base58_is_read_only_when_named() {
    let bare = Parser::new().bare(Kind::X25519Public);
    let base58 = bare.format(Format::Base58);
    // Each leading zero byte is a "1", and 58 is "21".
    let small = base58.parse("1".repeat(31) + "21").unwrap().key;
    assert_eq!(text(&small, Format::Hex), "00".repeat(31) + "3a");

    let mut also_base64 = 0;
    for seed in 0..600 {
        let key = bare.parse(hex::encode(Seeded(seed).array::<32>())).unwrap().key;
        let address = text(&key, Format::Base58);
        assert_eq!(bare.parse(&address).unwrap_err(), Error::FormatNeeded);
        assert!(bare.parse(text(&key, Format::Base64)).is_ok());
        if Base64Unpadded::decode_vec(&address).is_ok_and(|bytes| bytes.len() == 32) {
            also_base64 += 1;
            assert!(bare.format(Format::Base64).parse(&address).is_ok());
        }
    }
    assert!(also_base64 > 0);
    for other in [text(&small, Format::SpkiPem), text(&small, Format::Hex), "2".repeat(1 << 20)] {
        assert_eq!(base58.parse(other).unwrap_err(), Error::WrongFormat(Format::Base58));
    }
}

#[test]
fn a_solana_key_pair_loads() {
    let key = secret(1);
    let mut pair = key.to_keypair_bytes().to_vec();
    assert_eq!(text(&key.clone().into(), Format::JsonArray), json!(pair).to_string());
    for file in [format!("{}", json!(pair)), format!("\u{feff}{:#}\r\n", json!(pair))] {
        assert_eq!(parse(file).unwrap().key.signing_key().unwrap(), key);
    }
    let error = |bytes: &[u8]| parse(json!(bytes).to_string()).unwrap_err();
    assert_eq!(error(&pair[..32]), Error::KindNeeded);
    assert_eq!(error(&pair[..63]), Error::Length { found: 63, needed: 64 });
    pair[0] ^= 1;
    assert_eq!(error(&pair), Error::Mismatch);
    assert_eq!(parse("[1,2,").unwrap_err(), Error::Truncated);
    assert!(parse("[1,256]").unwrap_err().to_string().contains("0 to 255"));
}

#[test]
fn tendermint_s_files_load() {
    let key = secret(2);
    let typed = |name, bytes: &[u8]| json!({"type": name, "value": Base64::encode_string(bytes)});
    let public =
        |key: &SigningKey| typed("tendermint/PubKeyEd25519", key.verifying_key().as_bytes());
    let private = typed("tendermint/PrivKeyEd25519", &key.to_keypair_bytes()[..]);
    let load = |file: serde_json::Value| parse(format!("{file:#}")).map(|found| found.key);

    let validator = json!({"address": "", "pub_key": public(&key), "priv_key": private});
    for file in [validator, json!({"priv_key": private})] {
        assert_eq!(load(file).unwrap().signing_key().unwrap(), key);
    }
    let cosmos = json!({"@type": "/cosmos.crypto.ed25519.PubKey", "key": public(&key)["value"]});
    for file in [public(&key), json!({"pub_key": public(&key)}), cosmos] {
        assert_eq!(load(file).unwrap().verifying_key().unwrap(), key.verifying_key());
    }
    let mixed = json!({"pub_key": public(&secret(3)), "priv_key": private});
    assert_eq!(load(mixed).unwrap_err(), Error::Mismatch);
    let other = load(typed("tendermint/PubKeySecp256k1", &[2; 33])).unwrap_err();
    assert_eq!(other, Error::UnsupportedAlgorithm("secp256k1".into()));
}

#[test]
fn a_set_s_unusable_members_are_passed_over() {
    let public = secret(4).verifying_key();
    let jwk = |x: &[u8]| json!({"kty": "OKP", "crv": "Ed25519", "x": Base64UrlUnpadded::encode_string(x)});
    let off_curve = [&[2][..], &[0; 31]].concat();
    for unusable in [
        json!({"kty": "OKP", "crv": "Ed25519"}),
        json!({"kty": "OKP", "crv": "Ed25519", "x": "?"}),
        json!({"kty": 1}),
        json!({}),
        json!(null),
        jwk(&[1; 31]),
        jwk(&off_curve),
    ] {
        let set = json!({"keys": [unusable, jwk(public.as_bytes())]});
        assert_eq!(parse(set.to_string()).unwrap().key.verifying_key(), Ok(public));
        assert_ne!(parse(json!({"keys": [unusable]}).to_string()).unwrap_err(), Error::Empty);
    }
    let set = json!({"keys": [{"kid": "a", "kty": "OKP"}, jwk(public.as_bytes())]}).to_string();
    assert!(matches!(Parser::new().name("a").parse(set), Err(Error::Malformed(_))));
}

#[test]
fn other_programs_files_are_named() {
    let minisign = Base64::encode_string(&[&b"Ed"[..], &[7; 40]].concat());
    let recipient = format!("age1{}", "q".repeat(58));
    for (file, name) in [
        (format!("# public key: {recipient}\nAGE-SECRET-KEY-1{}", "Q".repeat(58)), "age identity"),
        (recipient, "age recipient"),
        ("age-encryption.org/v1\n-> X25519 ".into(), "age --decrypt"),
        ("-----BEGIN AGE ENCRYPTED FILE-----\n".into(), "age --decrypt"),
        (format!("untrusted comment: key\n{minisign}\n"), "use `minisign`"),
        (minisign, "use `minisign`"),
        (json!({"jwks_uri": ""}).to_string(), "OpenID"),
        (json!({"version": 3, "crypto": {}}).to_string(), "keystore"),
        (json!({"name": "app"}).to_string(), "JSON, but not a JWK"),
        (json!([{"name": "app"}]).to_string(), "JSON, but not a JWK"),
    ] {
        for parser in [Parser::new(), Parser::new().bare(Kind::X25519Public)] {
            let message = parser.parse(&file).unwrap_err().to_string();
            assert!(message.contains(name), "{message}");
        }
    }
    for (file, name) in
        [("untrusted comment: x\nRUQ=".into(), "minisign"), ("z".repeat(88), "base58")]
    {
        let message = parse_signature(file).unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
    }
}

#[test]
fn a_key_of_small_order_has_no_x25519_form() {
    let weak = Key::from(VerifyingKey::from_bytes(&[0; 32]).unwrap());
    assert_eq!(weak.to_x25519().unwrap_err(), Error::NoX25519Form);
}

#[test]
fn an_expanded_key_with_its_public_half_is_named() {
    let key = secret(5);
    let (scalar, public) = (key.to_x25519(), key.verifying_key());
    let mut file = [&scalar[..], &[9; 32], public.as_bytes()].concat();
    let is_named = |file: &[u8]| {
        [file.into(), Base64::encode_string(file).into_bytes(), hex::encode(file).into()].map(
            |file| {
                let message = parse(file).unwrap_err().to_string();
                message.contains("expanded Ed25519 secret")
                    && message.contains("ExpandedSigningKey")
            },
        )
    };
    assert_eq!(is_named(&file), [true; 3]);
    file[1] ^= 1;
    assert_eq!(is_named(&file), [false; 3]);
}
