//! Showing that a file holds its key and nothing more.

use base64ct::{Base64, Encoding};
use saltflat_ed25519::SigningKey;
use saltflat_keys::Format::{self, *};
use saltflat_keys::{Key, Parser, internal::holds_only};

fn key() -> Key {
    SigningKey::from_bytes(&[7; 32]).into()
}

fn text(format: Format) -> String {
    str::from_utf8(&key().encode_named(format, "me").unwrap()).unwrap().into()
}

/// The file must load.
#[track_caller]
fn is_alone(file: impl AsRef<[u8]>) -> bool {
    let parser = Parser::new().bare(key().kind());
    #[cfg(feature = "encrypted")]
    let parser = parser.passphrase("example");
    holds_only(file.as_ref(), &parser.parse(&file).unwrap(), Some(b"example"))
}

fn ssh_blob() -> Vec<u8> {
    let pem = text(OpenSshPrivate);
    Base64::decode_vec(&pem.lines().filter(|line| !line.starts_with('-')).collect::<String>())
        .unwrap()
}

fn ssh_pem(blob: &[u8]) -> String {
    let (label, digits) = ("OPENSSH PRIVATE KEY-----", Base64::encode_string(blob));
    format!("-----BEGIN {label}\n{digits}\n-----END {label}")
}

/// After the header and the public key, and before the section's 4 bytes of length.
const SECTION_AT: usize = 94;

#[test]
fn layout_does_not_count() {
    let pem = [Pkcs8Pem, Pkcs8V2Pem, SpkiPem, OpenSshPrivate];
    let json = [Jwk, JwkSet, Tendermint, JsonArray];
    for format in [&pem[..], &json, &[OpenSshPublic, Hex, Format::Base64]].concat() {
        let file = text(format);
        let windows = format!("\u{feff}\r\n{}", file.replace('\n', "\r\n").replace(',', ",\r\n  "));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(is_alone(file.trim()) && is_alone(windows) && is_alone(utf16), "{format}");
    }
    for format in [Pkcs8Der, Pkcs8V2Der, SpkiDer, Raw] {
        let file = key().encode(format).unwrap();
        assert!(is_alone(&file) && is_alone(hex::encode(&file)), "{format}");
    }
    assert!(is_alone(format!("[{}]", text(Jwk).replace("me", "\\u006de"))));
    let validator: serde_json::Value = serde_json::from_str(&text(Tendermint)).unwrap();
    assert!(is_alone(serde_json::json!({"priv_key": validator["priv_key"]}).to_string()));
    let mut blob = ssh_blob();
    blob[SECTION_AT + 4..][..8].copy_from_slice(b"1234".repeat(2).as_slice());
    assert!(is_alone(ssh_pem(&blob)));
}

#[test]
fn anything_else_does() {
    let (pem, line, jwk) = (text(Pkcs8Pem), text(OpenSshPublic), text(Jwk));
    let with = |format, member: &str| text(format).replacen('{', &format!("{{{member},"), 1);
    let seed = text(Hex);
    let mut padded = ssh_blob();
    *padded.last_mut().unwrap() = b'!';
    for file in [
        format!("KEY={pem}"),
        format!("{pem}mine"),
        pem.clone() + &text(SpkiPem),
        pem.replace("END PRIVATE", "END OF MY PRIVATE"),
        format!("3039020100300506032b657004220420{}a009300706012a31020500", seed.trim()),
        ssh_pem(&[&ssh_blob()[..], b"more"].concat()),
        ssh_pem(&padded),
        format!("no-pty {line}"),
        format!("# mine\n{line}"),
        format!("{line}{line}"),
        with(Jwk, r#""use":"sig""#),
        with(Jwk, r#""d":"another key""#),
        with(JwkSet, r#""issuer":"me""#),
        format!(r#"{{"keys":[{{"kty":"RSA"}},{jwk}]}}"#),
        format!("[{}]", with(Jwk, r#""note":null"#)),
        with(Tendermint, r#""last_height":"7""#),
        text(Tendermint).replace(r#""address":""#, r#""address":"mine "#),
        text(Tendermint).replace(r#"{"type""#, r#"{"note":1,"type""#),
    ] {
        assert!(!is_alone(&file), "{file}");
    }
    assert!(!is_alone([line.trim().as_bytes(), b"\xe9"].concat()));
}

#[test]
#[cfg(feature = "encrypted")]
fn so_does_what_is_encrypted_with_the_key() {
    use pkcs8::der::{Encode, asn1::OctetStringRef};
    use pkcs8::{EncryptedPrivateKeyInfoRef, pkcs5::pbes2::Parameters};

    let cheap = Parameters::generate_pbkdf2_sha256_aes256cbc(1, &[1; 16], [2; 16]).unwrap();
    for (start, attributes) in [("302e", ""), ("3039", "a009300706012a31020500")] {
        let plain = format!("{start}020100300506032b657004220420{}{attributes}", text(Hex).trim());
        let data = cheap.encrypt("example", &hex::decode(plain).unwrap()).unwrap();
        let info = EncryptedPrivateKeyInfoRef {
            encryption_algorithm: cheap.clone().into(),
            encrypted_data: OctetStringRef::new(&data).unwrap(),
        };
        assert_eq!(is_alone(info.to_der().unwrap()), attributes.is_empty());
    }
    let blob = include_bytes!("encrypted/openssh.bin");
    assert!(is_alone(ssh_pem(blob)) && !is_alone(ssh_pem(&[&blob[..], b"more"].concat())));
}
