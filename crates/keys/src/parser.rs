//! Recognising a file's format, and choosing among its keys.

use alloc::{string::String, vec::Vec};
use core::fmt;

use saltflat_base::internal::{scrubbed, secret_clone};

use crate::{Error, Format, Key, Kind, bare, der, jwk, openssh, pem, text};

/// The most bytes that are read as a key file: 1 MiB.
pub const MAX_FILE_LEN: usize = 1 << 20;

/// Reads a key in any format that says what it holds. For the others, see [`Parser`].
///
/// ```
/// # use saltflat_keys as keys;
/// let pem = "-----BEGIN PUBLIC KEY-----
///     MCowBQYDK2VwAyEAGb9ECWmEzf6FQbrBZ9w7lshQhqowtrbLDFw4rXAxZuE=
///     -----END PUBLIC KEY-----";
/// let public = keys::parse(pem)?.key.verifying_key()?;
/// # Ok::<(), keys::Error>(())
/// ```
#[doc(alias = "from_pkcs8_pem", alias = "from_public_key_pem", alias = "from_openssh")]
pub fn parse(input: impl AsRef<[u8]>) -> Result<Parsed, Error> {
    Parser::new().parse(input)
}

/// A key, and what its file said about it.
///
/// ```
/// # use saltflat_keys::{self as keys, Format};
/// let found = keys::parse(
///     "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIBm/RAlphM3+hUG6wWfcO5bIUIaqMLa2ywxcOK1wMWbh deploy",
/// )?;
/// assert_eq!((found.format, found.name.as_deref()), (Format::OpenSshPublic, Some("deploy")));
/// # Ok::<(), keys::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The key.
    pub key: Key,
    /// The format that it was in.
    pub format: Format,
    /// Its OpenSSH comment or JWK `kid`. Escape this before showing it on a terminal.
    pub name: Option<String>,
    /// Whether it was under a passphrase.
    pub encrypted: bool,
}

secret_clone!(Parsed { key, format, name, encrypted });

impl Parsed {
    pub(crate) fn new(key: Key, format: Format) -> Self {
        Self { key, format, name: None, encrypted: false }
    }
}

/// [`parse`] with options.
///
/// ```
/// # use saltflat_keys::{self as keys, Parser};
/// let jwks = r#"{"keys": [
///     {"kid": "old", "kty": "RSA", "n": "…", "e": "AQAB"},
///     {"kid": "new", "kty": "OKP", "crv": "Ed25519",
///      "x": "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo"}
/// ]}"#;
/// let public = Parser::new().name("new").parse(jwks)?.key.verifying_key()?;
/// # Ok::<(), keys::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Parser<'a> {
    name: Option<&'a str>,
    bare: Option<Kind>,
    passphrase: Option<&'a [u8]>,
}

impl<'a> Parser<'a> {
    /// A parser with no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only the key with this JWK `kid` or OpenSSH comment.
    ///
    /// Without a name, a file must hold one Ed25519 or X25519 key. Keys of other algorithms are
    /// passed over.
    #[doc(alias = "kid", alias = "key_id")]
    pub fn name(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Reads bare hex, base64 or raw bytes as this kind of key. Other formats name their own kind.
    ///
    /// A key has 32 bytes. An Ed25519 secret may also have libsodium's 64.
    pub fn bare(self, kind: Kind) -> Self {
        Self { bare: Some(kind), ..self }
    }

    /// Decrypts a PKCS#8 or OpenSSH key, if it is encrypted. Needs the `encrypted` feature.
    ///
    /// A file that asks for more than 10,000,000 PBKDF2 iterations, 1,024 bcrypt rounds or 256 MiB
    /// of scrypt (128·N·r·p bytes) is refused at once. bcrypt, scrypt and 3DES index tables by
    /// secrets, by design, so decryption is not constant-time.
    #[cfg(feature = "encrypted")]
    #[doc(alias = "password")]
    pub fn passphrase(self, passphrase: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { passphrase: Some(passphrase.as_ref()), ..self }
    }

    /// Reads a key from a file's contents.
    pub fn parse(&self, input: impl AsRef<[u8]>) -> Result<Parsed, Error> {
        // The password hashes and ciphers keep their tables on the stack.
        const STACK: usize = if cfg!(feature = "encrypted") { 32 << 10 } else { 16 << 10 };
        scrubbed::<STACK, _>(|| self.read(input.as_ref()))
    }

    fn read(&self, input: &[u8]) -> Result<Parsed, Error> {
        let found = self.recognize(input)?;
        if self.name.is_some() && self.name != found.name.as_deref() {
            return Err(Error::NoSuchKey(found.name.into_iter().collect()));
        }
        Ok(found)
    }

    fn recognize(&self, input: &[u8]) -> Result<Parsed, Error> {
        if input.len() > MAX_FILE_LEN {
            return Err(Error::TooLarge);
        }
        let unmarked = input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input);
        if matches!(input.len(), 32 | 64) && bare::is_binary(unmarked) {
            return match bare::read(input, self.bare) {
                Err(Error::KindNeeded) if der::is_der(input) => Err(Error::Truncated),
                key => Ok(Parsed::new(key?, Format::Raw)),
            };
        }
        if der::is_der(input) {
            return der::read(input, self.passphrase);
        }
        let text = text::decode(input);
        let text = text.trim();
        if text.is_empty() {
            return Err(Error::Empty);
        }
        let has_pem = text.contains(pem::BEGIN);
        // A line of `known_hosts` can start with a bracket too.
        let is_json = text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{');
        if is_json && (!has_pem || text.contains("\"kty\"")) {
            return jwk::read(text, self.name);
        }
        if has_pem {
            let block = pem::read(text, self.passphrase);
            // A block in an OpenSSH line's comment must not stand in for the key that ssh sees.
            let Some(line) = openssh::read_public(text, None) else { return block };
            return choose([block?, line?].into_iter().map(|found| (None, || Ok(found))), None);
        }
        if let Some((_, what)) = FOREIGN.iter().find(|(mark, _)| text.starts_with(mark)) {
            return Err(Error::UnsupportedFormat(what));
        }
        match bare::decode(text) {
            // DER without its armour, as settings hold it. No bare key has its length.
            Some((bytes, _)) if !matches!(bytes.len(), 32 | 64) && der::is_der(&bytes) => {
                der::read(&bytes, self.passphrase)
            }
            Some((bytes, format)) if matches!(bytes.len(), 32 | 64) => {
                Ok(Parsed::new(bare::read(&bytes, self.bare)?, format))
            }
            other => openssh::read_public(text, self.name).unwrap_or(Err(match other {
                Some((bytes, _)) if self.bare.is_some() => {
                    Error::Length { found: bytes.len(), needed: 32 }
                }
                _ => Error::Unrecognized,
            })),
        }
    }
}

/// How other programs' key files start, and what to do about them.
const FOREIGN: [(&str, &str); 4] = [
    ("PuTTY-User-Key-File", "a PuTTY key; `puttygen -O private-openssh` converts it"),
    ("---- BEGIN SSH2", "an RFC 4716 key; `ssh-keygen -i` converts it"),
    ("untrusted comment:", "a minisign or signify file"),
    ("AGE-SECRET-KEY-", "an age identity"),
];

impl fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Parser");
        fields.field("name", &self.name).field("bare", &self.bare).finish_non_exhaustive()
    }
}

/// The one key among a file's entries, each a name and a way to read it. A key may be there twice,
/// or beside its own public half.
pub fn choose(
    entries: impl Iterator<Item = (Option<String>, impl FnOnce() -> Result<Parsed, Error>)>,
    wanted: Option<&str>,
) -> Result<Parsed, Error> {
    let entries: Vec<_> = entries.collect();
    let names = entries.iter().filter_map(|(name, _)| name.clone()).collect();
    let (mut chosen, mut foreign) = (None::<Parsed>, None);
    for (name, read) in entries {
        if wanted.is_some() && wanted != name.as_deref() {
            continue;
        }
        let mut found = match read() {
            Err(error @ (Error::UnsupportedAlgorithm(_) | Error::UnsupportedFormat(_))) => {
                foreign.get_or_insert(error);
                continue;
            }
            result => result?,
        };
        found.name = name.or(found.name);
        let identity = |key: &Key| (key.kind().curve(), *key.public().as_bytes());
        match &chosen {
            Some(first) if identity(&first.key) != identity(&found.key) => {
                return Err(Error::SeveralKeys(names));
            }
            Some(_) if !found.key.kind().is_secret() => {}
            _ => chosen = Some(found),
        }
    }
    let absent = if wanted.is_some() { Error::NoSuchKey(names) } else { Error::Empty };
    chosen.ok_or(foreign.unwrap_or(absent))
}
