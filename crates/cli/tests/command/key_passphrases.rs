//! Keeping, setting and removing a key's passphrase. Each derivation is slow by design, so these are few.

use saltflat::keys::{self, Error, Format, Parser};

use crate::key_commands::Folder;

/// The key of 32 sevens, under "example" with one iteration of PBKDF2, from `openssl pkcs8 -topk8`.
const LOCKED: &str = "-----BEGIN ENCRYPTED PRIVATE KEY-----
MIGaMFYGCSqGSIb3DQEFDTBJMCgGCSqGSIb3DQEFDDAbBAhi1f4xVTKMsgIBATAM
BggqhkiG9w0CCQUAMB0GCWCGSAFlAwQBKgQQrJrYU+UbFJBHiftlZsaw6wRABlnt
vKAkWe2DiteQuJ1T38bcv3XtPZFXkSFsqA4tZ6G3aUJ47L/LMHOaXcDnZei2a9CY
bWNRmP4e8wj9aizroA==
-----END ENCRYPTED PRIVATE KEY-----
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("locked", LOCKED);
    folder.write("old", "example\n");
    folder.write("new", "\u{feff}open sesame\r\n");
    folder
}

#[track_caller]
fn open(file: &[u8], passphrase: &str) -> keys::Parsed {
    assert_eq!(keys::parse(file).unwrap_err(), Error::Encrypted);
    Parser::new().passphrase(passphrase).parse(file).unwrap()
}

#[test]
fn convert_keeps_the_passphrase() {
    let folder = folder();
    folder.ok("convert --passphrase-file old --format openssh --force --out locked locked");
    let found = open(&folder.read("locked"), "example");
    assert_eq!(found.format, Format::OpenSshPrivate);
    assert_eq!(*found.key.encode(Format::Raw).unwrap(), [7; 32]);
}

#[test]
fn a_passphrase_comes_off_only_on_request() {
    let folder = folder();
    for format in "jwk jwks hex base64 raw base58 solana tendermint".split(' ') {
        let line = format!("convert --passphrase-file old --format {format} --out {format} locked");
        folder.run(&line).assert_ends(2, "--no-passphrase");
        folder.ok(&format!("{line} --no-passphrase"));
    }
    assert_eq!(folder.read("raw"), [7; 32]);
    folder.ok("pubkey --passphrase-file old --format hex locked");
}

#[test]
fn a_passphrase_is_set_or_changed() {
    let folder = folder();
    folder
        .ok("convert --passphrase-file old --new-passphrase-file new --force --out locked locked");
    let found = open(&folder.read("locked"), "open sesame");
    assert_eq!(*found.key.encode(Format::Raw).unwrap(), [7; 32]);
    folder.ok("keygen --type x25519 --format der --passphrase-file new --out made");
    assert_eq!(keys::parse(folder.read("made")).unwrap_err(), Error::Encrypted);
}

#[test]
fn a_passphrase_that_would_not_protect_is_refused() {
    let folder = folder();
    let files = folder.count();
    let long = "a".repeat(1024);
    for (line, input, why) in [
        ("keygen", "\n", "empty passphrase"),
        ("keygen", "a\nb", "more than one line"),
        ("keygen", "a\0b\0", "zero byte"),
        ("keygen", &long, "over 1023 bytes"),
        ("keygen --format jwk", "a", "JWK has no place for a passphrase"),
        ("keygen --no-passphrase", "a", "cannot be used with"),
        ("pubkey ed", "a", "a public key takes no passphrase"),
        ("convert -", "a", "only one file"),
    ] {
        let line = format!("{line} --new-passphrase-file - --out made");
        folder.pipe(&line, input.as_bytes()).assert_ends(2, why);
    }
    folder.run("keygen --new-passphrase --out made").assert_ends(2, "needs a terminal");
    assert_eq!(folder.count(), files);
}

#[test]
fn no_passphrase_file_is_replaced() {
    let folder = folder();
    for line in [
        "convert locked --passphrase-file",
        "pubkey locked --passphrase-file",
        "convert ed --new-passphrase-file",
        "keygen --new-passphrase-file",
    ] {
        for file in ["old", "-"] {
            let run = folder.pipe(&format!("{line} {file} --force --out old"), b"example\n");
            run.assert_ends(2, "would be lost");
        }
    }
    assert_eq!(folder.read("old"), b"example\n");
}
