//! The subcommands that make or use key files, each test in a folder of its own.

use std::fs::{self, File};

use saltflat::ed25519::SigningKey;
use saltflat::keys::{self, Format, Key};
use tempfile::TempDir;
use testkit::Seeded;

use crate::{Run, command};

pub struct Folder(pub TempDir);

impl Folder {
    /// Holds `message`, and the secret keys `ed` and `x`.
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("message", Seeded(1).bytes(300_000));
        folder.ok("keygen --out ed");
        folder.ok("keygen --type x25519 --out x");
        folder
    }

    pub fn pipe(&self, line: &str, input: &[u8]) -> Run {
        let args: Vec<_> = line.split(' ').collect();
        Run::finish(command(&args).current_dir(&self.0).spawn().unwrap(), input)
    }

    pub fn run(&self, line: &str) -> Run {
        self.pipe(line, b"")
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let run = self.run(line);
        run.assert_ends(0, "");
        run.stdout
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub fn count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn a_file_or_a_pipe_is_signed_and_verified() {
    let folder = Folder::new();
    let message = folder.read("message");
    let expected =
        keys::parse(folder.read("ed")).unwrap().key.signing_key().unwrap().sign(&message);
    folder.ok("sign --key ed --out sig message");
    folder.pipe("sign --key ed --out piped -", &message).assert_ends(0, "");
    assert_eq!([folder.read("sig"), folder.read("piped")], [expected.to_bytes(); 2]);

    folder.ok("pubkey --format openssh --out public ed");
    folder.write("hex", const_hex::encode_upper(expected) + "\r\n");
    assert_eq!(folder.ok("verify --key public --signature sig message"), "message: valid\n");
    folder.pipe("verify --key ed --signature hex -", &message).assert_ends(0, "");
    let forged = folder.pipe("verify --key ed --signature sig -", &message[1..]);
    assert!(forged.code == 1 && forged.stdout.contains("invalid"), "{forged:?}");

    folder.write("short", &expected.as_bytes()[1..]);
    folder.run("verify --key ed --signature short message").assert_ends(2, "63 bytes, not 64");
    folder.run("sign --key public --out new message").assert_ends(2, "secret key is needed");
    folder.run("sign --key x --out new message").assert_ends(2, "X25519 secret key, but");
    folder.run("verify --key - --signature sig -").assert_ends(2, "only one file");
}

#[test]
fn a_key_survives_every_conversion() {
    let folder = Folder::new();
    let original = String::from_utf8(folder.read("ed")).unwrap();
    for format in "pem der pem-v2 der-v2 openssh jwk jwks hex base64 raw".split(' ') {
        folder.ok(&format!("convert --format {format} --out {format} ed"));
        assert_eq!(folder.ok(&format!("convert --kind ed25519-secret --out - {format}")), original);
    }
    folder.run("convert ed").assert_ends(2, "a secret key needs --out");
    folder.run("pubkey hex").assert_ends(2, "--kind");
    folder.run("pubkey --format openssh x").assert_ends(2, "cannot hold an X25519");
    assert!(!folder.ok("pubkey --format jwk ed").contains("\"d\""));
}

#[test]
fn a_box_opens_only_whole_and_for_its_key() {
    let folder = Folder::new();
    folder.ok("pubkey --out public x");
    folder.ok("seal --key public --out box message");
    folder.ok("open --key x --out opened box");
    let (sealed, secret) = (folder.read("box"), keys::parse(folder.read("x")).unwrap().key);
    let by_library =
        saltflat::nacl::sealed::open(&secret.x25519_secret().unwrap(), &sealed).unwrap();
    assert!(by_library == folder.read("message") && by_library == folder.read("opened"));

    let files = folder.count();
    for damaged in [&sealed[..sealed.len() - 1], &sealed[..47], b""] {
        for out in ["new", "-", "opened --force"] {
            let run = folder.pipe(&format!("open --key x --out {out} -"), damaged);
            run.assert_ends(1, "decryption failed");
            assert_eq!(run.stdout, "");
        }
    }
    assert!(folder.count() == files && folder.read("opened") == by_library);
}

#[test]
fn nothing_is_overwritten_unasked() {
    let folder = Folder::new();
    folder.ok("seal --key x --out box message");
    let users = ["pubkey ed", "sign --key ed message", "seal --key x message", "open --key x box"];
    for line in [&users[..], &["keygen", "convert ed"]].concat() {
        folder.write("precious", "mine");
        folder.run(&format!("{line} --out precious")).assert_ends(2, "--force");
        assert_eq!(folder.read("precious"), b"mine");
        folder.ok(&format!("{line} --out precious --force"));
        assert_ne!(folder.read("precious"), b"mine");
        #[cfg(unix)]
        if ["keygen", "convert", "open"].iter().any(|secret| line.starts_with(secret)) {
            let metadata = fs::metadata(folder.0.path().join("precious")).unwrap();
            assert_eq!(std::os::unix::fs::MetadataExt::mode(&metadata) & 0o777, 0o600);
        }
    }
    for (line, input) in users.into_iter().zip(["./ed", "message", "x", "x"]) {
        folder.run(&format!("{line} --force --out {input}")).assert_ends(2, "would be lost");
    }
    folder.run("keygen --out missing/key").assert_ends(2, "folder does not exist");
    assert_eq!(folder.count(), 5, "a temporary file was left");
}

#[test]
fn inputs_over_a_limit_are_refused() {
    let folder = Folder::new();
    File::create(folder.0.path().join("big")).unwrap().set_len((256 << 20) + 49).unwrap();
    folder.run("inspect big").assert_ends(2, "limit is 1 MiB");
    folder.pipe("inspect -", &vec![b'\n'; 2 << 20]).assert_ends(2, "limit is 1 MiB");
    folder
        .run("seal --key x --out new big")
        .assert_ends(2, "256 MiB for a sealed message; the `age`");
    folder.run("open --key x --out new big").assert_ends(2, "limit is 256 MiB");
}

#[test]
fn the_terminal_gets_no_secret_and_no_control_character() {
    let folder = Folder::new();
    let key = Key::from(SigningKey::from_bytes(&[0xab; 32]));
    folder.write("ssh", key.encode_named(Format::OpenSshPrivate, "a\x1b[2J\u{9b}\x7f\n").unwrap());
    let shown = folder.ok("inspect ssh");
    assert!(shown.contains("a\\u{1b}[2J") && shown.contains(&key.jwk_thumbprint()), "{shown}");
    let all =
        shown + &folder.ok("pubkey --format jwk ssh") + &folder.ok("pubkey --format openssh ssh");
    assert!(!all.contains(['\x1b', '\u{9b}', '\x7f']) && !all.contains("abab"), "{all}");

    for format in [Format::Hex, Format::Jwk, Format::Pkcs8Pem] {
        let pasted = String::from_utf8(key.encode(format).unwrap().to_vec()).unwrap();
        let run = crate::saltflat(&["inspect", &pasted], "");
        run.assert_ends(2, "never the key itself");
        assert!(!run.stderr.contains("abab") && !run.stderr.contains("q6ur"), "{run:?}");
    }
}

#[test]
fn completions_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(crate::saltflat(&["completions", shell], "").stdout.contains("passphrase-file"));
    }
}

#[test]
fn misplaced_and_damaged_keys_are_not_echoed() {
    let (folder, secret) = (Folder::new(), "ab".repeat(32));
    for line in [format!("inspect ed {secret}"), format!("inspect {}", &secret[1..])] {
        let run = folder.run(&line);
        run.assert_ends(2, "looks like a key");
        assert!(!run.stderr.contains("abab"), "{run:?}");
    }
}

#[test]
fn force_spares_the_passphrase_file() {
    let folder = Folder::new();
    folder.write("pass", "secret");
    for line in ["sign --key ed message", "seal --key x message", "pubkey ed", "convert ed"] {
        let run = folder.run(&format!("{line} --passphrase-file pass --out pass --force"));
        run.assert_ends(2, "also an input");
    }
    assert_eq!(folder.read("pass"), b"secret");
}

#[test]
#[cfg(target_os = "linux")]
fn standard_output_by_its_path_is_appended_to() {
    let folder = Folder::new();
    folder.write("list", "first\n");
    let list = fs::File::options().append(true).open(folder.0.path().join("list")).unwrap();
    let mut pubkey = command(&["pubkey", "--format", "hex", "--out", "/dev/stdout", "ed"]);
    assert!(pubkey.current_dir(&folder.0).stdout(list).status().unwrap().success());
    assert_eq!(
        folder.read("list"),
        format!("first\n{}", folder.ok("pubkey --format hex ed")).as_bytes()
    );
}
