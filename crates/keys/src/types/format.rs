//! The names of the formats.

use core::fmt;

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

impl Format {
    /// Whether a key in this format can have a passphrase: PKCS#8, and OpenSSH's private keys.
    pub fn takes_passphrase(self) -> bool {
        use Format::*;
        matches!(self, Pkcs8Pem | Pkcs8Der | Pkcs8V2Pem | Pkcs8V2Der | OpenSshPrivate)
    }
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
