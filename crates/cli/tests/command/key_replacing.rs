//! Writing a key over the file that holds it.

use crate::key_commands::Folder;

/// Converts `file` in place, by its name and through a pipe. Both must be refused.
#[track_caller]
fn assert_spared(folder: &Folder, contents: &str, options: &str, why: &str) {
    folder.write("file", contents);
    for input in ["file", "-"] {
        let line = format!("convert --force --out file {input}{options}");
        folder.pipe(&line, contents.as_bytes()).assert_ends(2, why);
        assert_eq!(folder.read("file"), contents.as_bytes());
    }
}

#[test]
fn converting_in_place_loses_nothing_else_of_the_file() {
    let folder = Folder::new();
    let text = |line: &str| folder.ok(line).trim().to_string();
    let [a, b] =
        ["a ed", "b x"].map(|key| text(&format!("convert --format jwk --out - --comment {key}")));
    let (pem, line) = (text("convert --out - ed"), text("pubkey --format openssh ed"));
    let with = |format: &str| {
        text(&format!("convert --out - --format {format} ed")).replacen('{', r#"{"note":1,"#, 1)
    };
    for contents in [
        format!("PORT=80\nKEY=\"{}\"\n", pem.replace('\n', "\\n")),
        format!("{pem}\n-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"),
        format!("ssh-rsa AAAAB3NzaC1yc2EAAAADAQAB\n{line}\n"),
        format!("no-pty {line}\n"),
        with("jwk"),
        with("jwks"),
        with("tendermint"),
    ] {
        assert_spared(&folder, &contents, "", "the rest would be lost");
    }
    let set = format!(r#"{{"keys": [{a}, {b}]}}"#);
    assert_spared(&folder, &set, " --kid a", "the rest would be lost");
    folder.pipe("convert --force --out file -", pem.as_bytes()).assert_ends(2, "several keys");
    assert_spared(&folder, &pem, " --type x25519", "cannot be turned back");

    // Only the options find the key in these.
    folder.ok("keygen --out other");
    let hosts = format!("@cert-authority * {line} ca\n{}", text("pubkey --format openssh other"));
    assert_spared(&folder, &hosts, " --kid ca --format jwk", "the rest would be lost");
    let options = " --type x25519 --kind ed25519-secret --key-format base58";
    assert_spared(&folder, &text("convert --format base58 --out - ed"), options, "turned back");

    // Nor does it matter that only the key came from the file, or which command writes it.
    folder.write("file", format!("no-pty {line}\n"));
    for command in ["convert", "pubkey"] {
        let run = folder.pipe(&format!("{command} --force --out file -"), line.as_bytes());
        run.assert_ends(2, "the rest would be lost");
    }
}

#[test]
fn a_name_is_dropped_only_on_request() {
    let folder = Folder::new();
    for format in ["openssh", "jwk"] {
        let named = folder.ok(&format!("convert --format {format} --comment me --out - ed"));
        assert_spared(&folder, &named, "", "a name, which would be lost");
        folder.ok("convert --format jwks --force --out file file");
        assert!(folder.ok("inspect file").contains(" me\n"));
        folder.ok("convert --comment= --force --out file file");
        assert_eq!(folder.read("file"), folder.read("ed"));
    }
}

#[test]
fn a_key_alone_converts_in_place() {
    let folder = Folder::new();
    folder.write("file", folder.ok("convert --out - ed").replace('\n', "\r\n"));
    for format in "jwk openssh der pem-v2 jwks tendermint solana hex raw pem".split(' ') {
        folder.ok(&format!(
            "convert --kind ed25519-secret --format {format} --force --out file file"
        ));
    }
    assert_eq!(folder.read("file"), folder.read("ed"));
}
