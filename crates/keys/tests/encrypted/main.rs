//! Throwaway keys that OpenSSL and ssh-keygen encrypted under "example", without their armour.
//! `cargo xtask interop` tries the other ciphers on fresh keys.
#![cfg(feature = "encrypted")]

mod pbes2;
mod writing;

use base64ct::{Base64, Encoding};
use saltflat_keys::{Error, Parser, parse};

const PBKDF2: &[u8] = include_bytes!("pbkdf2.der");
const SCRYPT: &[u8] = include_bytes!("scrypt.der");
const OPENSSH: &[u8] = include_bytes!("openssh.bin");

fn armour(blob: &[u8]) -> Vec<u8> {
    let (label, body) = ("OPENSSH PRIVATE KEY", Base64::encode_string(blob));
    format!("-----BEGIN {label}-----\n{body}\n-----END {label}-----\n").into()
}

fn position(file: &[u8], part: &[u8]) -> usize {
    file.windows(part.len()).position(|window| window == part).unwrap()
}

#[test]
fn only_the_right_passphrase_opens_a_key() {
    let seven = saltflat_ed25519::SigningKey::from_bytes(&[7; 32]).verifying_key();
    let ssh = parse(include_str!("openssh.pub")).unwrap().key.verifying_key().unwrap();
    for (file, public) in [(PBKDF2, seven), (SCRYPT, seven), (&armour(OPENSSH), ssh)] {
        let found = Parser::new().passphrase("example").parse(file).unwrap();
        assert!(found.encrypted);
        assert_eq!(found.key.signing_key().unwrap().verifying_key(), public);
        assert_eq!(parse(file).unwrap_err(), Error::Encrypted);
        for wrong in ["", "Example"] {
            let error = Parser::new().passphrase(wrong).parse(file).unwrap_err();
            assert_eq!(error, Error::WrongPassphrase);
        }
    }
    // Enough for some to leave valid padding.
    for wrong in 0..1000u32 {
        let error = Parser::new().passphrase(&wrong.to_le_bytes()).parse(SCRYPT).unwrap_err();
        assert_eq!(error, Error::WrongPassphrase);
    }
    assert!(!format!("{:?}", Parser::new().passphrase("example")).contains("101"));
}

/// Replaces the cost, a two-byte INTEGER, with four bytes, and lengthens the SEQUENCEs around it.
fn with_cost(file: &[u8], old: u16, new: u32) -> Vec<u8> {
    let at = position(file, &[[2, 2], old.to_be_bytes()].concat());
    let mut file = [&file[..at], &[2, 4], &new.to_be_bytes(), &file[at + 4..]].concat();
    let mut cursor = 0;
    while cursor < at {
        let (tag, length) = (file[cursor], cursor + 1 + usize::from(file[cursor + 1] == 0x81));
        cursor = length + 1 + if tag == 0x30 { 0 } else { usize::from(file[length]) };
        file[length] += if tag == 0x30 { 2 } else { 0 };
    }
    file
}

#[test]
fn costs_over_the_limits_are_refused_before_any_work() {
    let bcrypt = |rounds: u32| {
        let mut blob = OPENSSH.to_vec();
        let at = position(&blob, b"bcrypt") + 6 + 4 + 4 + 16;
        blob[at..at + 4].copy_from_slice(&rounds.to_be_bytes());
        armour(&blob)
    };
    let pbkdf2 = |iterations| with_cost(PBKDF2, 300, iterations);
    for allowed in [bcrypt(1024), pbkdf2(10_000_000)] {
        assert_eq!(parse(allowed).unwrap_err(), Error::Encrypted);
    }
    let scrypt = with_cost(SCRYPT, 256, 1 << 30);
    for file in [bcrypt(1025), bcrypt(u32::MAX), pbkdf2(10_000_001), pbkdf2(1 << 30), scrypt] {
        let error = Parser::new().passphrase("example").parse(file).unwrap_err();
        assert!(matches!(error, Error::TooCostly(_)), "{error}");
    }
    assert!(matches!(parse(bcrypt(0)), Err(Error::Malformed(_))));
}

#[test]
fn relabelled_blocks_cannot_multiply_the_cost() {
    let digits = Base64::encode_string(PBKDF2);
    let file = format!("-----BEGIN KEY-----\n{digits}\n-----END KEY-----\n").repeat(2);
    assert_eq!(Parser::new().passphrase("example").parse(file).unwrap_err(), Error::Encrypted);
}
