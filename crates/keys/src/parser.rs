//! Recognising a file's format.

use alloc::string::String;
use core::fmt;

use saltflat_base::internal::{WRAPPER_STACK, scrubbed};

use crate::encrypted::FILE_STACK;
use crate::formats::{bare, choice, der, foreign, json, pem, ssh_lines};
use crate::spelling::encoding::Encoding;
use crate::spelling::{base58, ssh_wire, text};
use crate::{Error, Format, Kind, MAX_FILE_LEN, Parsed};

/// Reads a key in any format that says what it holds. For the others, see [`Parser`].
///
/// ```
/// # mod saltflat { pub use saltflat_keys as keys; }
/// use saltflat::keys;
///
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

/// [`parse`] with options.
///
/// ```
/// # mod saltflat { pub use saltflat_keys as keys; }
/// use saltflat::keys::{self, Parser};
///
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
    format: Option<Format>,
    passphrase: Option<&'a [u8]>,
}

impl<'a> Parser<'a> {
    /// A parser with no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only the key with this JWK `kid` or OpenSSH comment.
    ///
    /// Without a name, a file must hold one Ed25519 or X25519 key. Keys of other algorithms, and
    /// a set's unusable members, are passed over.
    #[doc(alias = "kid", alias = "key_id")]
    pub fn name(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Reads bare digits or bytes as this kind of key. Other formats name their own kind.
    ///
    /// A key has 32 bytes. An Ed25519 secret may also have libsodium's 64.
    pub fn bare(self, kind: Kind) -> Self {
        Self { bare: Some(kind), ..self }
    }

    /// Takes only a key in this format. [`Format::Base58`] is read in no other way.
    ///
    /// Nor is unpadded base64 that could be base58 too, which is [`Error::FormatNeeded`].
    ///
    /// ```
    /// # mod saltflat { pub use saltflat_keys as keys; }
    /// use saltflat::keys::{Format, Kind, Parser};
    ///
    /// let addresses = Parser::new().bare(Kind::Ed25519Public).format(Format::Base58);
    /// let public = addresses.parse("FVen3X669xLzsi6N2V91DoiyzHzg1uAgqiT8jZ9nS96Z")?.key;
    /// # Ok::<(), saltflat_keys::Error>(())
    /// ```
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Decrypts a PKCS#8 or OpenSSH key, if it is encrypted. Needs the `encrypted` feature.
    ///
    /// A file that asks for more than 10,000,000 PBKDF2 iterations, 1,024 bcrypt rounds, 256 MiB
    /// of scrypt (128·N·r·p bytes) or 1,024 bytes of PKCS#8 salt is refused at once. bcrypt, scrypt
    /// and 3DES index tables by secrets, by design, so decryption is not constant-time.
    #[cfg(feature = "encrypted")]
    #[doc(alias = "password")]
    pub fn passphrase(self, passphrase: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { passphrase: Some(passphrase.as_ref()), ..self }
    }

    /// Reads a key from a file's contents.
    pub fn parse(&self, input: impl AsRef<[u8]>) -> Result<Parsed, Error> {
        // A result has bytes that its variant does not use, and moving it copies whatever the stack
        // held there. A clone, made once that stack is clean, takes only the bytes in use.
        scrubbed::<WRAPPER_STACK, _>(|| {
            scrubbed::<FILE_STACK, _>(|| self.read(input.as_ref())).clone()
        })
    }

    fn read(&self, input: &[u8]) -> Result<Parsed, Error> {
        let found = self.recognize(input)?;
        if let Some(format) = self.format.filter(|&format| format != found.format) {
            return Err(Error::WrongFormat(format));
        }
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
        let is_raw = self.format == Some(Format::Raw) || bare::is_binary(unmarked);
        if matches!(input.len(), 32 | 64) && is_raw {
            return match bare::read(input, self.bare) {
                Err(Error::KindNeeded) if der::is_der(input) => Err(Error::Truncated),
                key => Ok(Parsed::new(key?, Format::Raw)),
            };
        }
        if is_raw && bare::is_expanded_pair(input) {
            return Err(bare::EXPANDED);
        }
        if der::is_der(input) {
            return der::read(input, self.passphrase);
        }
        // `>>` appends in the shell's own encoding, and OpenSSH would see only the UTF-8.
        let has_utf8_line =
            || input.windows(ssh_wire::TYPE.len()).any(|word| word == ssh_wire::TYPE);
        if Encoding::of(input).is_ok_and(|encoding| encoding != Encoding::Utf8) && has_utf8_line() {
            return Err(Error::Malformed("it mixes UTF-16 with UTF-8"));
        }
        let text = text::decode(input)?;
        let found = self.read_text(&text).map_err(|error| match error {
            Error::Unrecognized | Error::Length { .. } | Error::Truncated | Error::Malformed(_) => {
                foreign::name(text.trim()).unwrap_or(error)
            }
            _ => error,
        })?;
        // OpenSSH does not see a key that follows a byte-order mark, so it may see another.
        if found.format == Format::OpenSshPublic
            && let Some(seen) = ssh_lines::read(&String::from_utf8_lossy(input), self.name)
            && !seen.is_ok_and(|seen| seen.key.as_bytes() == found.key.as_bytes())
        {
            return Err(Error::Malformed("a byte-order mark hides the key's line from OpenSSH"));
        }
        Ok(found)
    }

    fn read_text(&self, lines: &str) -> Result<Parsed, Error> {
        let text = lines.trim();
        let line = ssh_lines::read(lines, None);
        // A PEM boundary in the options or comments of OpenSSH's lines is only text.
        let other_lines = line.is_some().then(|| ssh_lines::other_lines(lines));
        let armoured = other_lines.as_ref().map_or(text, |other| other);
        let has_pem = pem::has_block(armoured);
        let found = if json::has_objects(text) && (!has_pem || text.contains("\"kty\"")) {
            json::check_syntax(lines)?;
            json::read_objects(text, self.name)?
        } else if has_pem {
            pem::read(armoured, self.passphrase)?
        } else {
            // Lines come first: without its spaces, one can pass for base64.
            let named = if self.name.is_some() { ssh_lines::read(lines, self.name) } else { line };
            return named.unwrap_or_else(|| self.read_bare(lines));
        };
        // Another format must not stand in for the key that OpenSSH sees.
        let Some(line) = line else { return Ok(found) };
        choice::among_parts([found, line?].iter().map(|found| || Ok(found.clone())))
    }

    fn read_bare(&self, lines: &str) -> Result<Parsed, Error> {
        let text = lines.trim();
        if text.is_empty() {
            return Err(Error::Empty);
        }
        if json::has_numbers(text) {
            json::check_syntax(lines)?;
            return json::read_numbers_vartime(text, self.bare);
        }
        // Its dashes and letters would pass for base64url.
        if text.contains(pem::BEGIN) {
            return Err(Error::Malformed("no key follows its PEM boundary"));
        }
        let digits = text::digits(text);
        let decoded = if self.format == Some(Format::Base58) {
            let bytes =
                base58::decode_vartime(&digits).ok_or(Error::WrongFormat(Format::Base58))?;
            Some((bytes, Format::Base58))
        } else {
            bare::decode(text)
        };
        let may_be_base58 = || self.format.is_none() && base58::is_plausible(&digits);
        match decoded {
            Some((bytes, format)) if matches!(bytes.len(), 32 | 64) => {
                if may_be_base58() {
                    return Err(Error::FormatNeeded);
                }
                Ok(Parsed::new(bare::read(&bytes, self.bare)?, format))
            }
            Some((bytes, _)) if bare::is_expanded_pair(&bytes) => Err(bare::EXPANDED),
            // DER without its armour, as settings hold it. No bare key has its length.
            Some((bytes, _)) if der::is_der(&bytes) => der::read(&bytes, self.passphrase),
            Some((_, Format::Base64)) | None if may_be_base58() => Err(Error::FormatNeeded),
            Some((bytes, _)) if self.bare.is_some() => {
                Err(Error::Length { found: bytes.len(), needed: 32 })
            }
            _ => Err(foreign::misplaced_key(text).unwrap_or(Error::Unrecognized)),
        }
    }
}

impl fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Parser");
        fields.field("name", &self.name).field("bare", &self.bare).field("format", &self.format);
        fields.finish_non_exhaustive()
    }
}
