//! Reads and writes Ed25519 and X25519 keys: PKCS#8, SPKI, PEM, DER, OpenSSH, JWK, and the files of
//! Solana and Tendermint.
//!
//! ```
//! # mod saltflat { pub use saltflat_keys as keys; }
//! use saltflat::keys;
//!
//! use keys::Format;
//!
//! # let file = keys::Key::from(saltflat_ed25519::SigningKey::from_bytes(&[7; 32]))
//! #     .encode(Format::OpenSshPrivate)?;
//! let found = keys::parse(&file)?; // the bytes of any key file
//! assert_eq!(found.format, Format::OpenSshPrivate);
//! let signature = found.key.signing_key()?.sign(b"pay Bob 5");
//!
//! let pem = found.key.encode(Format::SpkiPem)?;
//! assert!(pem.starts_with(b"-----BEGIN PUBLIC KEY-----"));
//! # Ok::<(), keys::Error>(())
//! ```
//!
//! Files load as people save them: UTF-8 or UTF-16, with any line endings and line width, indented,
//! with `\n` spelled out, or among other text and certificates. OpenSSH's public keys follow its own
//! grammar. [`Parser`] takes a passphrase, picks a key from a set, and reads bare hex, base64 or base58.
//!
//! Secrets are written in constant time. In reading, hex and base64 are decoded in constant time;
//! ordinary code finds the line ends and quotes around them. [`Format::Base58`] and
//! [`Format::JsonArray`] are the exceptions: neither is read or written in constant time.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod bare;
mod base58;
mod choice;
mod der;
mod encoding;
#[cfg(feature = "encrypted")]
mod encrypted;
mod error;
mod foreign;
mod format;
mod json;
mod jwk;
mod key;
mod openssh;
mod parser;
mod pem;
mod ssh_lines;
mod tendermint;
mod text;

pub use bare::parse_signature;
pub use error::Error;
pub use format::Format;
pub use key::{Key, Kind};
pub use parser::{MAX_FILE_LEN, Parsed, Parser, parse};

/// For saltflat's other crates. No promise covers it.
#[doc(hidden)]
pub mod internal {
    pub use crate::encoding::Encoding;

    /// Whether the key's file holds more: other keys, certificates, lines or options.
    pub fn is_among_others(found: &crate::Parsed) -> bool {
        found.among_others
    }
}

/// Bytes that may be secret. Give one its full capacity at once: growing leaves a copy behind.
type Bytes = zeroize::Zeroizing<alloc::vec::Vec<u8>>;

/// Without the feature, all that can be said of an encrypted key is that it is one.
#[cfg(not(feature = "encrypted"))]
mod encrypted {
    use pkcs8::der::asn1::AnyRef;

    use crate::{Bytes, Error, openssh::Envelope};

    pub fn open_pkcs8(_: AnyRef<'_>, _: &[u8], _: Option<&[u8]>) -> Result<Bytes, Error> {
        Err(Error::Encrypted)
    }

    pub fn open_openssh(_: &Envelope<'_>, _: Option<&[u8]>) -> Result<Bytes, Error> {
        Err(Error::Encrypted)
    }
}
