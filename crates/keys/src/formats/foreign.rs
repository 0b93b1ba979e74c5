//! Other programs' files: what each is, and what to do about it.

use crate::Error;

const AGE_FILE: &str = "a file encrypted by age; `age --decrypt` opens it";
const MINISIGN: &str = "a minisign or signify file; those programs frame keys and signatures in \
    their own way, so use `minisign` or `signify`";
const AGE_IDENTITY: &str = "an age identity; sealed boxes are not age files, so use `age`, or an SSH key, which serves both";
const AGE_RECIPIENT: &str = "an age recipient; sealed boxes are not age files, so use `age`, or an SSH key, which serves both";

/// How one of the file's lines starts.
const MARKS: [(&str, &str); 10] = [
    ("PuTTY-User-Key-File", "a PuTTY key; `puttygen -O private-openssh` converts it"),
    ("---- BEGIN SSH2", "an RFC 4716 key; `ssh-keygen -i` converts it"),
    ("-----BEGIN SSH SIGNATURE", "an SSH signature, for `ssh-keygen -Y verify`"),
    ("-----BEGIN PGP", "OpenPGP data, for `gpg`"),
    ("-----BEGIN AGE", AGE_FILE),
    ("age-encryption.org/", AGE_FILE),
    ("untrusted comment:", MINISIGN),
    ("AGE-SECRET-KEY-", AGE_IDENTITY),
    ("AGE-PLUGIN-", AGE_IDENTITY),
    ("age1", AGE_RECIPIENT),
];

/// Names text that did not load, if it is another program's.
pub fn name(text: &str) -> Option<Error> {
    let has = |mark| text.lines().any(|line| line.trim_start().starts_with(mark));
    let marked = MARKS.iter().find(|(mark, _)| has(mark)).map(|(_, what)| *what);
    // As projects publish it, without its comment: "Ed", a key number and the key, in base64.
    let is_minisign_key = text.len() == 56 && text.starts_with("RW");
    marked.or(is_minisign_key.then_some(MINISIGN)).map(Error::UnsupportedFormat)
}

/// Says why text that seems to have a key in it did not load.
pub fn misplaced_key(text: &str) -> Option<Error> {
    let cause = if text.starts_with("```") {
        "it is in a Markdown code fence; save what is inside"
    } else if text.starts_with("//") || text.starts_with("/*") {
        "it starts with a comment, which JSON does not allow"
    } else if text.contains("ssh-ed25519") {
        "OpenSSH would see no key in it; a key's line follows a line feed, is no comment, and has \
        at most one field of options or hosts before the key's type"
    } else {
        return None;
    };
    Some(Error::Malformed(cause))
}

/// Names a JSON object that holds no key that is read, by the members that it `has`.
pub fn name_json(has: impl Fn(&str) -> bool) -> Error {
    Error::UnsupportedFormat(if has("jwks_uri") {
        "an OpenID configuration; its keys are in the file at its \"jwks_uri\""
    } else if has("crypto") || has("Crypto") {
        "a wallet's encrypted keystore; export the key with the wallet"
    } else if has("primaryKeyId") {
        "a Tink keyset; export its key as a JWK or PEM"
    } else {
        "JSON, but not a JWK, a JWK set, or a Solana or Tendermint key; save the key's own value \
        in a file by itself"
    })
}
