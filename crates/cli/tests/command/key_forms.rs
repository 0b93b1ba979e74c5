//! What the key commands make of a key: its spelling, its conversion, and the options that describe it.

use saltflat::ed25519::SigningKey;
use saltflat::keys::{self, Format, Key};
use saltflat::nacl::sealed;
use saltflat::x25519::StaticSecret;
use testkit::Seeded;

use crate::key_commands::Folder;

#[test]
fn text_that_could_be_base58_or_base64_must_be_named() {
    let folder = Folder::new();
    let mut keys =
        (0..).map(|seed| Key::from(SigningKey::from_bytes(&Seeded(seed).array())).public());
    let as_base64 = keys::Parser::new().bare(keys::Kind::Ed25519Public).format(Format::Base64);
    let key =
        keys.find(|key| as_base64.parse(key.encode(Format::Base58).unwrap()).is_ok()).unwrap();
    folder.write("address", key.encode(Format::Base58).unwrap());

    let read = "pubkey --format hex --kind ed25519-public address";
    folder.run(read).assert_ends(2, "could be base58 or base64; say which with --key-format");
    let hex = folder.ok(&format!("{read} --key-format base58"));
    assert_eq!(hex.as_bytes(), *key.encode(Format::Hex).unwrap());
    assert_ne!(folder.ok(&format!("{read} --key-format base64")), hex);
}

#[test]
fn a_raw_key_may_look_like_text() {
    let folder = Folder::new();
    folder.write("letters", [b'z'; 32]);
    let hex = folder.ok("convert --format hex --kind x25519-public --key-format raw letters");
    assert_eq!(hex.trim(), "7a".repeat(32));
}

#[test]
fn advice_on_a_bare_key_fits_the_command() {
    let folder = Folder::new();
    folder.ok("convert --format hex --out seed ed");
    folder.write(
        "pair",
        folder.ok("convert --format hex --out - ed") + &folder.ok("pubkey --format hex ed"),
    );
    let all = "ed25519-secret x25519-secret";
    for (command, kinds) in [
        ("sign --out new message --key", "ed25519-secret"),
        ("open --out new message --key", all),
        ("verify --signature message message --key", "ed25519-secret"),
        ("seal --out new message --key", all),
        ("pubkey", all),
        ("convert", all),
        ("inspect", all),
    ] {
        let offered = |file: &str| {
            let run = folder.run(&format!("{command} {file}"));
            run.assert_ends(2, "bare bytes");
            assert!(!run.stderr.contains("-public"), "{}", run.stderr);
            let options = run.stderr.split("--kind ").skip(1);
            options
                .map(|rest| rest.split([' ', ',', '.', '\n']).next().unwrap())
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!([offered("seed"), offered("pair")], [kinds, "ed25519-secret"], "{command}");
    }
}

#[test]
fn a_name_that_two_keys_share_is_not_asked_for_again() {
    let folder = Folder::new();
    let [a, b] =
        ["ed", "x"].map(|key| folder.ok(&format!("pubkey --format jwk --comment me {key}")));
    folder.write("set", format!("[{a},{b}]"));
    folder.run("inspect --kid me set").assert_ends(2, "in a file by itself");
}

#[test]
fn a_key_survives_the_wallets_formats() {
    let folder = Folder::new();
    let base58 = " --kind ed25519-secret --key-format base58";
    for (format, options) in [("solana", ""), ("tendermint", ""), ("base58", base58)] {
        folder.ok(&format!("convert --format {format} --out {format} ed"));
        let again = folder.ok(&format!("convert --out - {format}{options}"));
        assert_eq!(again.as_bytes(), folder.read("ed"));
    }
}

#[test]
fn boxes_take_ed25519_and_ssh_keys() {
    let folder = Folder::new();
    folder.ok("convert --format openssh --out id ed");
    folder.ok("pubkey --format openssh --out id.pub ed");
    folder.ok("seal --key id.pub --out box message");
    folder.ok("convert --type x25519 --out converted id");
    for key in ["id", "ed", "converted"] {
        folder.ok(&format!("open --key {key} --force --out opened box"));
        assert!(folder.read("opened") == folder.read("message"));
    }
    let signing = keys::parse(folder.read("ed")).unwrap().key.signing_key().unwrap();
    assert!(
        sealed::open(&StaticSecret::from_bytes(&signing.to_x25519()), &folder.read("box")).is_ok()
    );
    assert_eq!(folder.ok("pubkey --type x25519 id.pub"), folder.ok("pubkey converted"));

    folder.run("open --key id.pub --out new box").assert_ends(2, "is an Ed25519 public key");
    folder.run("convert --type x25519 --force --out ed ed").assert_ends(2, "would be lost");
    folder.write("aged", "age-encryption.org/v1\n".repeat(9));
    folder.run("open --key id --out new aged").assert_ends(1, "age --decrypt");
}

#[test]
fn an_option_that_cannot_apply_is_an_error() {
    let folder = Folder::new();
    folder.write("pass", "secret");
    folder.ok("sign --key ed --out sig message");
    for command in [
        "pubkey ed",
        "convert --out new ed",
        "inspect ed",
        "sign --key ed --out new message",
        "verify --key ed --signature sig message",
        "seal --key ed --out new message",
        "open --key ed --out new message",
    ] {
        for (option, cause) in [
            ("--kind x25519-secret", "convert --type x25519"),
            ("--kind ed25519-public", "not what --kind says"),
            ("--key-format base58", "not a key in base58"),
            ("--passphrase-file pass", "not encrypted"),
            ("--kid me", "no key in it has that name"),
        ] {
            folder.run(&format!("{command} {option}")).assert_ends(2, cause);
        }
    }
    for command in ["keygen", "pubkey ed", "convert --format hex ed"] {
        folder
            .run(&format!("{command} --out new --comment me"))
            .assert_ends(2, "no place for --comment");
    }
    folder.run("convert --type ed25519 --out new x").assert_ends(2, "cannot become");
    // None of them wrote it.
    folder.ok("keygen --out new");
}

#[test]
fn verify_follows_the_rules_that_it_is_given() {
    let folder = Folder::new();
    // With the identity for A and R, and S = 0, the equation holds for every message.
    let identity = format!("01{}", "00".repeat(31));
    folder.write("weak", &identity);
    folder.write("sig", identity + &"00".repeat(32));
    let verify = "verify --key weak --kind ed25519-public --signature sig message";
    assert_eq!(folder.run(verify).code, 1);
    for (rules, code) in
        [("zip215", 0), ("rfc8032", 0), ("ref10", 0), ("libsodium", 1), ("simd0376", 1)]
    {
        assert_eq!(folder.run(&format!("{verify} --rules {rules}")).code, code, "{rules}");
    }
}
