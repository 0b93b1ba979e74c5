//! Public keys in `.pub` files, `authorized_keys` and `known_hosts`.
//!
//! People check such a file with `ssh-keygen -l`, so a key that OpenSSH does not see must not load
//! in place of one that it does. Its grammar, from sshd(8):
//!
//! ```text
//! [@marker] [options or hosts] type base64 [comment]
//! ```
//!
//! Only a line feed ends a line, and only spaces and tabs part its fields.

use alloc::{collections::BTreeSet, string::String, vec::Vec};

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use super::choice;
use crate::spelling::ssh_wire::{TYPE, Wire, refusal};
use crate::spelling::text;
use crate::types::key::Curve;
use crate::{Error, Format, Parsed};

const BLANKS: [char; 2] = [' ', '\t'];
const ALL_REVOKED: Error = Error::UnsupportedFormat("a list of keys that are marked @revoked");

/// `None` if no line has a key.
pub fn read(text: &str, wanted: Option<&str>) -> Option<Result<Parsed, Error>> {
    let (mut entries, mut authorities) = (Vec::new(), Vec::new());
    let mut revoked = BTreeSet::new();
    for line in text.split('\n') {
        // OpenSSH holds a line as a C string.
        let line = line.split('\0').next().unwrap_or(line).trim_start_matches(BLANKS);
        match split_field(line) {
            // Revoking too much is the safe mistake, so every field counts, in any spelling.
            ("@revoked", rest) => revoked.extend(rest.split(BLANKS).filter_map(key_bytes)),
            ("@cert-authority", rest) => authorities.extend(Entry::of_line(rest)),
            _ if line.starts_with(['#', '@']) => {}
            _ => entries.extend(Entry::of_line(line)),
        }
    }
    // `ssh-keygen -l` does not list authorities, so they never compete unasked with keys that it does.
    if entries.is_empty() || wanted.is_some() {
        entries.append(&mut authorities);
    }
    if entries.is_empty() {
        entries.extend(Entry::pasted(text));
    }
    entries.retain(|entry| key_bytes(entry.digits).is_none_or(|key| !revoked.contains(&key)));
    if entries.is_empty() {
        return (!revoked.is_empty()).then_some(Err(ALL_REVOKED));
    }
    let name = |entry: &Entry<'_>| (!entry.comment.is_empty()).then(|| entry.comment.into());
    let members = entries.iter().map(|entry| (name(entry), || entry.read()));
    Some(choice::among_members(members, wanted))
}

/// The text without its keys' lines and its comments. What is left may be a secret key.
pub fn other_lines(text: &str) -> Zeroizing<String> {
    let mut others = Zeroizing::new(String::with_capacity(text.len()));
    others.extend(text.split_inclusive('\n').filter(|line| {
        let line = line.trim_start_matches(BLANKS);
        !line.starts_with(['#', '@']) && Entry::of_line(line.trim_end_matches('\n')).is_none()
    }));
    others
}

/// A line's fields from the key type on.
struct Entry<'a> {
    key_type: &'a [u8],
    digits: &'a str,
    comment: &'a str,
}

impl<'a> Entry<'a> {
    fn of_line(line: &'a str) -> Option<Self> {
        Self::at_start(line).or_else(|| {
            let (first, rest) = split_options(line);
            // To `ssh-keygen`, a number there starts a key of SSH 1.
            let is_number = || first.trim_start().parse::<i128>().is_ok_and(|number| number != 0);
            Self::at_start(rest).filter(|_| !is_number())
        })
    }

    /// A file that is one key and no more, but for the quotes or white space that a paste brought.
    fn pasted(text: &'a str) -> Option<Self> {
        let line = text.trim();
        let line = line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line);
        Self::at_start(line).filter(|_| !line.contains('\n'))
    }

    fn at_start(fields: &'a str) -> Option<Self> {
        let (key_type, rest) = fields.split_once(BLANKS)?;
        let (key_type, rest) = (key_type.as_bytes(), rest.trim_start_matches(BLANKS));
        if key_type != TYPE && refusal(key_type).is_none() {
            return None;
        }
        let (digits, comment) = split_field(rest);
        // A host's name can look like a type, but every blob starts with a small length.
        let is_blob = digits.is_empty() || without_white_space(digits).starts_with("AAAA");
        is_blob.then_some(Self { key_type, digits, comment: comment.trim() })
    }

    fn read(&self) -> Result<Parsed, Error> {
        if let Some(other_type) = refusal(self.key_type) {
            return Err(other_type);
        }
        // OpenSSH takes one alphabet, and exact padding.
        let blob = Base64::decode_vec(&without_white_space(self.digits));
        let blob = blob.or(Err(Error::Malformed("the key's base64 is damaged or truncated")))?;
        let mut wire = Wire(&blob);
        let key = Curve::Ed25519.public_key(wire.public_key()?)?;
        if !wire.0.is_empty() {
            return Err(Error::Malformed("there are bytes after the OpenSSH key"));
        }
        Ok(Parsed::new(key, Format::OpenSshPublic))
    }
}

/// OpenSSH's base64 passes over the white space that does not end a field.
fn without_white_space(digits: &str) -> String {
    digits.replace(['\r', '\x0b', '\x0c'], "")
}

/// An Ed25519 blob ends with its key. A certificate has it after its type and a nonce.
fn key_bytes(digits: &str) -> Option<[u8; 32]> {
    let blob = text::from_base64(without_white_space(digits).as_bytes())?;
    let mut wire = Wire(&blob);
    if wire.string() == Ok(b"ssh-ed25519-cert-v01@openssh.com") {
        return wire.string().and(wire.string()).ok()?.try_into().ok();
    }
    blob.last_chunk().copied()
}

fn split_field(text: &str) -> (&str, &str) {
    let (field, rest) = text.split_once(BLANKS).unwrap_or((text, ""));
    (field, rest.trim_start_matches(BLANKS))
}

/// Blanks between double quotes belong to the field. A backslash escapes a quote and nothing else,
/// not even another backslash.
fn split_options(text: &str) -> (&str, &str) {
    let (mut quoted, mut escaped) = (false, false);
    let end = text.find(|character: char| {
        quoted ^= character == '"' && !escaped;
        escaped = character == '\\';
        BLANKS.contains(&character) && !quoted
    });
    let (field, rest) = text.split_at(end.unwrap_or(text.len()));
    (field, rest.trim_start_matches(BLANKS))
}
