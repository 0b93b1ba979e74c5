//! OpenSSH's public key lines: the key that loads is the key that OpenSSH sees.

use std::io::Write;
use std::process::{Command, Stdio};

use base64ct::{Base64, Encoding};
use saltflat_ed25519::SigningKey;
use saltflat_keys::{Error, Format, Key, Parser, parse};
use testkit::Seeded;

fn key(seed: u64) -> Key {
    Key::from(SigningKey::from_bytes(&Seeded(seed).array())).public()
}

fn written(seed: u64, format: Format) -> String {
    str::from_utf8(&key(seed).encode(format).unwrap()).unwrap().trim().into()
}

/// A key's type and base64.
fn ed25519(seed: u64) -> String {
    written(seed, Format::OpenSshPublic)
}

/// An RSA key that `ssh-keygen` lists: the exponent 3, and 2^1031 - 1 for a modulus.
fn rsa() -> String {
    let blob = [&b"\0\0\0\x07ssh-rsa\0\0\0\x01\x03\0\0\0\x81\x7f"[..], &[0xff; 128]].concat();
    format!("ssh-rsa {}", Base64::encode_string(&blob))
}

fn fingerprint(file: &str) -> Result<String, Error> {
    parse(file).map(|found| found.key.ssh_fingerprint().unwrap())
}

#[test]
fn a_line_gives_the_key_that_openssh_sees() {
    let (ours, other) = (ed25519(1), ed25519(2));
    for file in [
        format!("{ours} me\r{other}\n"),
        format!("x\x0c{}\x0c,host {ours}", other.replace(' ', "\x0c")),
        format!("x\u{a0}{} {ours}", other.replace(' ', "\u{a0}")),
        format!("\"{other} x\" {ours} \""),
        format!("x=\\\u{feff}\" {other} \" {ours}"),
        format!("x=\"\\\\\" {other} \" {ours}"),
        format!("ssh-rsa {ours}"),
        format!("\t no-pty \t{}\r\n", ours.replace(' ', "\t ")),
        format!("@cert-authority * {other}\nhost {ours}"),
        format!("@cert-authority * {ours}"),
        format!("\"{ours} me\"\n"),
        format!("{}\n{ours}", &other[..50]),
    ] {
        assert_eq!(fingerprint(&file).ok(), key(1).ssh_fingerprint(), "{file:?}");
    }
}

#[test]
fn a_revoked_certificate_revokes_its_key() {
    const TYPE: &str = "ssh-ed25519-cert-v01@openssh.com";
    let public = key(1).encode(Format::Raw).unwrap();
    let fields = [TYPE.as_bytes(), b"a nonce", &public, &[7; 64]];
    let blob = fields.map(|field| [&(field.len() as u32).to_be_bytes(), field].concat()).concat();
    let revoked = format!("@revoked * {TYPE} {}\n", Base64::encode_string(&blob));
    assert!(parse(revoked.clone() + &ed25519(1)).is_err());
    assert!(parse(revoked + &ed25519(2)).is_ok());
}

#[test]
fn a_key_that_openssh_does_not_see_does_not_load() {
    let (hidden, rsa) = (ed25519(2), rsa());
    for file in [
        format!("{rsa} me\r{hidden}\n"),
        format!("{rsa}\n\u{feff}{hidden}\n"),
        format!("\u{feff}{hidden}\n{rsa}\n"),
        format!("{}\n@cert-authority * {hidden}\n", rsa.replace("ssh-rsa", "rsa-sha2-512")),
        format!("do not trust this one: {hidden}"),
        format!("# old\r{hidden}"),
        format!("x\0 {hidden}"),
        format!("{rsa}\n\"{hidden}\""),
        format!("{rsa}\n@cert-authority * {hidden}"),
        format!("@unknown * {hidden}"),
        format!("{hidden}="),
        format!("{hidden}\rme\n# end"),
        hidden.replace("ssh-ed25519", "ssh-rsa"),
        hidden.replace("ssh-ed", "ssh-\u{feff}ed"),
    ] {
        assert!(parse(&file).is_err(), "{file:?}");
    }
}

#[test]
fn another_format_does_not_stand_in_for_the_line_s_key() {
    let line = ed25519(1);
    let beside = format!("{line}\n{}", written(2, Format::SpkiPem));
    // JSON and OpenSSH disagree on whether the quote after two backslashes ends a string.
    let members = format!(r#","a":"\\","b":" {line} "}}"#);
    for file in [beside, written(2, Format::Jwk).replace('}', &members)] {
        assert!(matches!(parse(file), Err(Error::SeveralKeys(_))));
    }
    let utf16 = format!("\u{feff}{}\n", ed25519(2));
    let utf16 = utf16.encode_utf16().flat_map(u16::to_le_bytes);
    let mixed: Vec<u8> = utf16.chain(format!("\n{line}\n").bytes()).collect();
    assert!(parse(mixed).unwrap_err().to_string().contains("mixes UTF-16"));

    let secret = Key::from(SigningKey::from_bytes(&Seeded(1).array()));
    let pair = [&secret.encode(Format::OpenSshPrivate).unwrap()[..], line.as_bytes()].concat();
    assert!(parse(pair).unwrap().key.kind().is_secret());
}

#[test]
fn pem_in_a_comment_or_an_option_is_only_text() {
    let (line, whole) = (ed25519(1), written(2, Format::SpkiPem).replace('\n', " "));
    for pem in ["was -----BEGIN PUBLIC KEY----- once", "-----BEGIN ", &whole] {
        for file in [
            format!("{line} {pem}\n"),
            format!("command=\"echo {pem}\" {line}"),
            format!("# {pem}\n{line}"),
            format!("{} {pem}\n{line}", rsa()),
        ] {
            assert_eq!(fingerprint(&file).ok(), key(1).ssh_fingerprint(), "{file:?}");
        }
    }
}

#[test]
fn a_line_is_not_taken_for_bare_base64() {
    // Without its spaces, such a line is 86 digits of base64url: 64 bytes.
    let seed = (0..).find(|&seed| !ed25519(seed).contains(['+', '/'])).unwrap();
    let found = fingerprint(&format!("{} preview", ed25519(seed)));
    assert_eq!(found.ok(), key(seed).ssh_fingerprint());
}

#[test]
fn a_revoked_key_does_not_load_in_any_spelling() {
    let (old, new) = (ed25519(1), ed25519(2));
    let spellings = [old.clone(), format!("{old}="), old.replace("C3Nz", "C3\x0c\rNz")];
    for revoked in &spellings {
        for listed in &spellings {
            let file = format!("host {listed} old\n@revoked\t* {revoked}\r\n");
            assert!(parse(&file).unwrap_err().to_string().contains("@revoked"), "{file:?}");
            let file = format!("{file}host {new}");
            assert_eq!(fingerprint(&file).ok(), key(2).ssh_fingerprint());
            assert!(Parser::new().name("old").parse(&file).is_err());
        }
    }
}

/// One to three lines of keys, options and words, most of them parted as OpenSSH parts fields.
fn generated_file(random: &mut Seeded, keys: &[String]) -> String {
    const GAPS: [&str; 10] =
        ["\t", "\r", "\x0b", "\x0c", "\u{85}", "\u{a0}", "\u{2028}", "\0", ",", ""];
    const WORDS: [&str; 18] = [
        "host",
        "[h]:22",
        "|1|c2FsdA==|aGFzaA==",
        "no-pty",
        "command=\"",
        "from=\"a b\"",
        "\"",
        "\"",
        "\\\"",
        "\\",
        "#",
        "=",
        "22",
        "ssh-rsa",
        "ssh-ed25519",
        "@revoked",
        "@other",
        "x\u{feff}",
    ];
    let gap = |random: &mut Seeded| *GAPS.get(random.below(4 * GAPS.len())).unwrap_or(&" ");
    let mut file = String::new();
    for _ in 0..=random.below(3) {
        for _ in 0..=random.below(4) {
            file += &match random.below(2) {
                0 => keys[random.below(keys.len())].replace(' ', gap(random)),
                _ => WORDS[random.below(WORDS.len())].into(),
            };
            file += gap(random);
        }
        // A word ends each line, or the file could be a lone key with the litter of a paste.
        file += ["me\n", "me\r\n"][random.below(2)];
    }
    format!("{file}# end\n")
}

/// The fingerprints of the Ed25519 keys that `ssh-keygen -l` lists.
fn listed_by_ssh_keygen(file: &str) -> Vec<String> {
    // sshd takes any run of blanks after the options, but `ssh-keygen` only one.
    let mut squeezed: Vec<u8> = file.replace('\t', " ").into();
    squeezed.dedup_by(|a, b| (*a, *b) == (b' ', b' '));
    let mut command = Command::new("ssh-keygen");
    command.args(["-l", "-f", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(&squeezed).unwrap();
    let output = child.wait_with_output().unwrap().stdout;
    let output = String::from_utf8_lossy(&output);
    let lines = output.split('\n').filter(|line| line.ends_with("(ED25519)"));
    lines.map(|line| line.split(' ').nth(1).unwrap().into()).collect()
}

#[test]
#[ignore = "needs ssh-keygen"]
fn generated_files_give_the_key_of_ssh_keygen_or_none() {
    const FILES: usize = 3000;
    let keys = [ed25519(1), ed25519(2), ed25519(3), rsa()];
    let mut random = Seeded(13);
    let mut loaded = 0;
    for _ in 0..FILES {
        let file = generated_file(&mut random, &keys);
        let Ok(ours) = fingerprint(&file) else { continue };
        let theirs = listed_by_ssh_keygen(&file);
        // `ssh-keygen` takes a marker for a host's name, and so lists a few keys too many.
        let agrees = if file.contains('@') {
            theirs.contains(&ours)
        } else {
            !theirs.is_empty() && theirs.iter().all(|listed| *listed == ours)
        };
        assert!(agrees, "{ours} is not {theirs:?}: {file:?}");
        loaded += 1;
    }
    println!("{loaded} of {FILES} files loaded, each as the key that ssh-keygen lists");
    assert!(loaded > FILES / 5, "refusing nearly all would agree too");
}
