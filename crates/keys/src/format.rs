//! The formats, and writing a key in each.

use core::fmt;

use base64ct::Base64;
use saltflat_base::internal::scrubbed;

use crate::{Bytes, Error, Key, base58, der, json, jwk, openssh, pem, tendermint, text};

/// A way to store a key.
///
/// ```
/// # mod saltflat { pub use saltflat_keys as keys; }
/// use saltflat::keys::{self, Format, Key};
///
/// # let key = Key::from(saltflat_ed25519::SigningKey::from_bytes(&[7; 32]));
/// let file = key.encode(Format::Pkcs8Pem)?;
/// assert_eq!(keys::parse(&file)?.format.to_string(), "PKCS#8 v1 PEM");
/// # Ok::<(), keys::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A secret key under `BEGIN PRIVATE KEY`, as OpenSSL writes it.
    Pkcs8Pem,
    /// The same in binary.
    Pkcs8Der,
    /// PKCS#8 with the public key too. OpenSSL 3.0 cannot read it.
    Pkcs8V2Pem,
    /// The same in binary.
    Pkcs8V2Der,
    /// A public key under `BEGIN PUBLIC KEY`.
    SpkiPem,
    /// The same in binary.
    SpkiDer,
    /// An Ed25519 secret key as `ssh-keygen` writes it.
    OpenSshPrivate,
    /// An Ed25519 public key as a line of `authorized_keys`.
    OpenSshPublic,
    /// A JSON Web Key (RFC 8037), secret or public.
    Jwk,
    /// JSON Web Keys under `"keys"`.
    JwkSet,
    /// The key's own bytes in hex.
    Hex,
    /// The key's own bytes in base64; written padded, in the standard alphabet.
    Base64,
    /// The key's own bytes.
    Raw,
    /// The key's own bytes in base58, as a Solana address. An Ed25519 secret is written with its
    /// public key behind it, as wallets export it. Read only when [named](crate::Parser::format).
    ///
    /// **Not constant-time:** the digits of a secret index tables.
    Base58,
    /// The same bytes as a JSON array of numbers, as in `solana-keygen`'s key pair files.
    ///
    /// **Not constant-time:** even the file's length depends on a secret.
    #[doc(alias = "Solana")]
    JsonArray,
    /// An Ed25519 key in Tendermint's and CometBFT's JSON: a secret one as in
    /// `priv_validator_key.json`, a public one as `show-validator` prints it.
    Tendermint,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pkcs8Pem => "PKCS#8 v1 PEM",
            Self::Pkcs8Der => "PKCS#8 v1 DER",
            Self::Pkcs8V2Pem => "PKCS#8 v2 PEM",
            Self::Pkcs8V2Der => "PKCS#8 v2 DER",
            Self::SpkiPem => "SPKI PEM",
            Self::SpkiDer => "SPKI DER",
            Self::OpenSshPrivate => "OpenSSH private key",
            Self::OpenSshPublic => "OpenSSH public key",
            Self::Jwk => "JWK",
            Self::JwkSet => "JWK set",
            Self::Hex => "hex",
            Self::Base64 => "base64",
            Self::Raw => "raw bytes",
            Self::Base58 => "base58",
            Self::JsonArray => "JSON array",
            Self::Tendermint => "Tendermint JSON",
        })
    }
}

impl Key {
    /// The contents of a key file, unencrypted. Text ends with a line feed.
    ///
    /// Formats for public keys get a secret key's public half. The JSON formats and the bare ones
    /// hold the key as it is, so call [`public`](Self::public) first to publish one.
    ///
    /// # Errors
    ///
    /// [`Error::CannotEncode`]: a public key in a format for secrets, or X25519 in OpenSSH's or
    /// Tendermint's.
    pub fn encode(&self, format: Format) -> Result<Bytes, Error> {
        self.encode_named(format, "")
    }

    /// [`encode`](Self::encode) with a name: OpenSSH's comment or a JWK's `kid`. The other formats
    /// have no place for one.
    pub fn encode_named(&self, format: Format, name: &str) -> Result<Bytes, Error> {
        scrubbed::<{ 6 << 10 }, _>(|| self.write(format, name))
    }

    fn write(&self, format: Format, name: &str) -> Result<Bytes, Error> {
        let private = |der: Bytes| pem::write(pem::PRIVATE, &der, 64);
        let file = match format {
            Format::Pkcs8Pem => der::write_pkcs8(self, false).map(private),
            Format::Pkcs8Der => der::write_pkcs8(self, false),
            Format::Pkcs8V2Pem => der::write_pkcs8(self, true).map(private),
            Format::Pkcs8V2Der => der::write_pkcs8(self, true),
            Format::SpkiPem => der::write_spki(self).map(|der| pem::write(pem::PUBLIC, &der, 64)),
            Format::SpkiDer => der::write_spki(self),
            Format::OpenSshPrivate => {
                openssh::write_private(self, name).map(|blob| pem::write(pem::OPENSSH, &blob, 70))
            }
            Format::OpenSshPublic => openssh::write_public(self, name),
            Format::Jwk => Some(text::join(&[&jwk::write(self, name), b"\n"])),
            Format::JwkSet => Some(text::join(&[b"{\"keys\":[", &jwk::write(self, name), b"]}\n"])),
            Format::Hex => Some(text::join(&[&text::hex(self.as_bytes()), b"\n"])),
            Format::Base64 => Some(text::join(&[&text::base64::<Base64>(self.as_bytes()), b"\n"])),
            Format::Raw => Some(text::join(&[self.as_bytes()])),
            Format::Base58 => Some(base58::write_vartime(self)),
            Format::JsonArray => Some(json::write_numbers_vartime(self)),
            Format::Tendermint => tendermint::write(self),
        };
        file.ok_or(Error::CannotEncode(self.kind(), format))
    }
}
