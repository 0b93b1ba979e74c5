//! What `--force` may replace: a secret key only by a secret key.

use base64ct::{Base64, Encoding};
use saltflat::ed25519::SigningKey;
use saltflat::keys::{Format, Key};
use testkit::Seeded;

use crate::key_commands::Folder;

const REFUSAL: &str = "only a secret key may replace one; choose another --out, or delete";

/// Files that hold a secret key, or may.
fn secrets() -> Vec<Vec<u8>> {
    use Format::*;
    let signer = SigningKey::from_bytes(&Seeded(3).array());
    let pair = [Seeded(3).array(), signer.verifying_key().to_bytes()].concat();
    let key = Key::from(signer);
    let encoded = |format| key.encode(format).unwrap().to_vec();
    let text = |format| String::from_utf8(encoded(format)).unwrap();
    let labelled = |label| format!("-----BEGIN {label}-----\nAAAA\n-----END {label}-----\n");
    // The start of an RSA key in PKCS#1, and a whole encrypted key of an unknown scheme.
    let rsa = [&[0x30, 0x82, 4, 0xa4, 2, 1, 0, 2, 0x82, 1, 1][..], &Seeded(4).bytes(1185)].concat();
    let locked = b"\x30\x0b\x30\x05\x06\x03\x2a\x03\x04\x04\x02ab".to_vec();
    let formats = [Pkcs8Pem, Pkcs8Der, OpenSshPrivate, Jwk, Hex, Base64, Base58, Raw, JsonArray];
    let texts = [
        labelled("RSA PRIVATE KEY"),
        labelled("ENCRYPTED PRIVATE KEY"),
        text(SpkiPem) + &labelled("EC PRIVATE KEY"),
        text(Pkcs8Pem) + &text(OpenSshPrivate) + &" ".repeat(2 << 20),
        text(Tendermint),
        text(SpkiPem) + "seed: " + &text(Hex),
        format!("PORT=80\nSIGNING_KEY={}", text(Base64)),
        format!("PORT=80\nID=\"{}\"\n", base64ct::Base64::encode_string(&rsa)),
        r#"{"keys": [{"kty": "RSA", "n": "AQ", "e": "AQ", "d": "AQ"}]}"#.into(),
        "# created: today\nAGE-SECRET-KEY-1QQQ\n".into(),
        const_hex::encode(&pair),
        base64ct::Base64::encode_string(&Seeded(5).bytes(96)),
    ];
    let utf16 = labelled("RSA PRIVATE KEY").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let binary = [rsa, locked, pair, utf16, Seeded(6).bytes(64)];
    [&formats.map(encoded)[..], &texts.map(String::into_bytes), &binary].concat()
}

fn folder_with_box() -> Folder {
    let folder = Folder::new();
    folder.write("message", "hello");
    folder.ok("seal --key x --out box message");
    folder
}

#[test]
fn only_a_secret_key_replaces_one() {
    let folder = folder_with_box();
    let lines = ["pubkey ed", "sign --key ed message", "seal --key x message", "open --key x box"];
    // Every command meets the first file, and then they take turns.
    let secrets = secrets();
    let first = lines.iter().map(|line| (&secrets[0], line));
    for (index, (old, line)) in first.chain(secrets.iter().zip(lines.iter().cycle())).enumerate() {
        folder.write("old", old);
        let run = folder.run(&format!("{line} --force --out old"));
        assert!(run.code == 2 && run.stderr.contains(REFUSAL), "{index}: {run:?}");
        assert!(folder.read("old") == *old, "{index}");
    }
    folder.pipe("pubkey --force --out ed -", &folder.read("ed")).assert_ends(2, "a secret key");
    folder.ok("keygen --format hex --force --out ed");
    folder.ok("seal --key x --force --out box x");
    folder.ok("open --key x --force --out ed box");
    assert_eq!(folder.read("ed"), folder.read("x"));
}

#[test]
fn ordinary_results_are_replaced() {
    let folder = folder_with_box();
    folder.ok("keygen --out other");
    let signature = SigningKey::from_bytes(&[1; 32]).sign(b"").to_bytes();
    let sums = format!("{0}  a\n{0}  b\n", "ab".repeat(32));
    for old in [const_hex::encode(signature), Base64::encode_string(&signature), sums] {
        folder.write("out", old);
        folder.ok("sign --key ed --force --out out message");
    }
    for line in [
        "sign --key other message",
        "pubkey ed",
        "pubkey --format der other",
        "pubkey --format jwk --comment signing-key ed",
        "pubkey --format openssh --comment private other",
        "seal --key x message",
        "open --key x box",
        "pubkey --format hex ed",
        "pubkey --format raw ed",
        "pubkey --format raw ed",
    ] {
        folder.ok(&format!("{line} --force --out out"));
    }
    folder.run("pubkey --format raw --force --out out other").assert_ends(2, "may be a secret key");
}

#[test]
fn a_key_is_sealed_and_opened_in_place_but_never_locked_inside_its_own_box() {
    let folder = Folder::new();
    // The box of 16 bytes is as long as a key pair.
    for contents in [folder.read("ed"), vec![7; 16]] {
        folder.write("file", &contents);
        folder.ok("seal --key x --force --out file file");
        folder.ok("open --key x --force --out file file");
        assert_eq!(folder.read("file"), contents);
    }
    folder.ok("convert --format jwk --force --out ed ed");
    folder.ok("pubkey --out public ed");
    folder.run("seal --key public --force --out ed ed").assert_ends(2, REFUSAL);
}
