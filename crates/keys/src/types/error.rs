//! Why a key could not be read or written.

use alloc::{string::String, vec::Vec};
use core::fmt;

use crate::{Format, Kind, MAX_FILE_LEN};

/// Why a key could not be read or written. No error holds or shows a secret.
///
/// ```
/// # mod saltflat { pub use saltflat_keys as keys; }
/// use saltflat::keys::{self, Error};
///
/// let error = keys::parse("ssh-rsa AAAAB3NzaC1yc2EAAAADAQAB").unwrap_err();
/// assert_eq!(error.to_string(), "the key's algorithm is RSA, not Ed25519 or X25519");
/// assert_eq!(keys::parse("\n").unwrap_err(), Error::Empty);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There is nothing but white space, or a key set has no keys.
    Empty,
    /// The input is longer than [`MAX_FILE_LEN`].
    TooLarge,
    /// The input is in no known format.
    Unrecognized,
    /// The input stops before the key ends.
    Truncated,
    /// The input breaks its format's rules, in the way described.
    Malformed(&'static str),
    /// The input is not valid JSON.
    InvalidJson {
        /// The line of the first fault, from 1.
        line: usize,
        /// Its place in that line, in characters from 1.
        column: usize,
    },
    /// The input is the thing described, which is not read.
    UnsupportedFormat(&'static str),
    /// The key belongs to the algorithm named.
    UnsupportedAlgorithm(String),
    /// The key is encrypted, and no passphrase was given.
    Encrypted,
    /// The key is encrypted with a cipher or a key derivation that is not read.
    UnsupportedEncryption,
    /// Deriving the decryption key would pass the limit described.
    TooCostly(&'static str),
    /// The passphrase is wrong, or the encrypted key is damaged.
    WrongPassphrase,
    /// The public half of a key pair does not belong to its secret half.
    Mismatch,
    /// An Ed25519 public key encodes no point.
    NotOnCurve,
    /// Bare bytes do not say what they are: see [`Parser::bare`](crate::Parser::bare).
    KindNeeded,
    /// A key or a signature has the wrong number of bytes.
    Length {
        /// How many it has.
        found: usize,
        /// How many it must have.
        needed: usize,
    },
    /// The key cannot serve as the kind asked for.
    WrongKind {
        /// What it is.
        found: Kind,
        /// What was asked for.
        needed: Kind,
    },
    /// The format cannot hold this kind of key.
    CannotEncode(Kind, Format),
    /// The format has no place for a passphrase.
    CannotEncrypt(Format),
    /// A key is not written under an empty passphrase, which would protect nothing.
    EmptyPassphrase,
    /// There are different keys, with these names: see [`Parser::name`](crate::Parser::name).
    SeveralKeys(Vec<String>),
    /// No key has the name asked for. These are the names that there are.
    NoSuchKey(Vec<String>),
    /// The text could be base58, so its format must be named: see [`Parser::format`](crate::Parser::format).
    FormatNeeded,
    /// The input is not in this format, which was asked for.
    WrongFormat(Format),
    /// An Ed25519 public key has small or mixed order, so no X25519 secret goes with it.
    NoX25519Form,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("it is empty"),
            Self::TooLarge => {
                write!(f, "it is larger than the limit of {} MiB", MAX_FILE_LEN >> 20)
            }
            Self::Unrecognized => f.write_str("it is not a PEM, DER, OpenSSH or JWK key"),
            Self::Truncated => f.write_str("the key is truncated"),
            Self::Malformed(how) => write!(f, "it is malformed: {how}"),
            Self::InvalidJson { line, column } => {
                write!(f, "the JSON is not valid at line {line}, column {column}")
            }
            Self::UnsupportedFormat(what) => write!(f, "it is {what}"),
            Self::UnsupportedAlgorithm(name) => {
                write!(f, "the key's algorithm is {name}, not Ed25519 or X25519")
            }
            Self::Encrypted if cfg!(feature = "encrypted") => {
                f.write_str("the key is encrypted and needs a passphrase")
            }
            Self::Encrypted => {
                f.write_str("the key is encrypted, and saltflat's `encrypted` feature is off")
            }
            Self::UnsupportedEncryption => f.write_str(
                "the key is encrypted in an unsupported way; encrypt it anew with the defaults of \
                `openssl pkcs8 -topk8` or `ssh-keygen -p`",
            ),
            Self::TooCostly(limit) => {
                write!(f, "the encrypted key's derivation cost is over the limit of {limit}")
            }
            Self::WrongPassphrase => f.write_str("wrong passphrase, or the key is damaged"),
            Self::Mismatch => {
                f.write_str("mismatch: the key's public half does not match its secret half")
            }
            Self::NotOnCurve => f.write_str("the Ed25519 public key is not on the curve"),
            Self::KindNeeded => f.write_str("bare bytes do not say what kind of key they are"),
            Self::Length { found, needed } => write!(f, "it holds {found} bytes, not {needed}"),
            Self::WrongKind { found, needed } => {
                write!(f, "it is an {found}, but an {needed} is needed")
            }
            Self::CannotEncode(kind, format) => write!(f, "{format} cannot hold an {kind}"),
            Self::CannotEncrypt(format) => write!(f, "{format} has no place for a passphrase"),
            Self::EmptyPassphrase => f.write_str("an empty passphrase would protect nothing"),
            Self::SeveralKeys(names) => list(f, "it holds several keys", names),
            Self::NoSuchKey(names) => list(f, "no key in it has that name", names),
            Self::FormatNeeded => f.write_str("the text could be base58 or base64"),
            Self::WrongFormat(format) => write!(f, "it is not a key in {format}, as was asked for"),
            Self::NoX25519Form => f.write_str(
                "the Ed25519 public key has small or mixed order, and so no X25519 form",
            ),
        }
    }
}

/// The names come from the file, so they are escaped and cut short.
fn list(f: &mut fmt::Formatter<'_>, problem: &str, names: &[String]) -> fmt::Result {
    const SHOWN: usize = 8;
    f.write_str(problem)?;
    for (index, name) in names.iter().take(SHOWN).enumerate() {
        let name: String = name.chars().take(100).collect();
        write!(f, "{} {name:?}", if index == 0 { "; it has" } else { "," })?;
    }
    if names.len() > SHOWN { write!(f, " and {} more", names.len() - SHOWN) } else { Ok(()) }
}

impl core::error::Error for Error {}

impl Error {
    pub(crate) fn algorithm(name: &str) -> Self {
        Self::UnsupportedAlgorithm(name.into())
    }
}
