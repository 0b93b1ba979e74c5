//! A key of any of the four kinds.

use core::fmt;

use saltflat_base::internal::{WRAPPER_STACK, scrubbed};
use saltflat_ed25519::{SigningKey, VerifyingKey};
use saltflat_x25519::{PublicKey, StaticSecret};

use crate::{Bytes, Error};

/// A key's algorithm, and whether it is secret.
///
/// ```
/// # mod saltflat { pub use saltflat_keys as keys; }
/// use saltflat::keys::{self, Kind, Parser};
///
/// let found = Parser::new().bare(Kind::X25519Public).parse("09".repeat(32))?;
/// assert_eq!(found.key.kind().to_string(), "X25519 public key");
/// # Ok::<(), keys::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A [`SigningKey`].
    Ed25519Secret,
    /// A [`VerifyingKey`].
    Ed25519Public,
    /// A [`StaticSecret`].
    X25519Secret,
    /// A [`PublicKey`].
    X25519Public,
}

impl Kind {
    /// Whether keys of this kind must be kept secret.
    pub fn is_secret(self) -> bool {
        matches!(self, Self::Ed25519Secret | Self::X25519Secret)
    }

    pub(crate) fn curve(self) -> Curve {
        match self {
            Self::Ed25519Secret | Self::Ed25519Public => Curve::Ed25519,
            Self::X25519Secret | Self::X25519Public => Curve::X25519,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let half = if self.is_secret() { "secret" } else { "public" };
        write!(f, "{} {half} key", self.curve().name())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Curve {
    Ed25519,
    X25519,
}

impl Curve {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ed25519 => "Ed25519",
            Self::X25519 => "X25519",
        }
    }

    pub fn public_key(self, bytes: &[u8]) -> Result<Key, Error> {
        let bytes = sized(bytes)?;
        Ok(match self {
            Self::Ed25519 => VerifyingKey::from_bytes(bytes).or(Err(Error::NotOnCurve))?.into(),
            Self::X25519 => PublicKey::from_bytes(bytes).into(),
        })
    }

    /// A secret key, checked against the public half if the file has one.
    pub fn secret_key(self, secret: &[u8], public: Option<&[u8]>) -> Result<Key, Error> {
        let key: Key = match self {
            Self::Ed25519 => SigningKey::from_bytes(sized(secret)?).into(),
            Self::X25519 => StaticSecret::from_bytes(sized(secret)?).into(),
        };
        match public {
            Some(public) if public != key.public().as_bytes() => Err(Error::Mismatch),
            _ => Ok(key),
        }
    }
}

pub fn sized<const N: usize>(bytes: &[u8]) -> Result<&[u8; N], Error> {
    bytes.try_into().or(Err(Error::Length { found: bytes.len(), needed: N }))
}

/// An Ed25519 or X25519 key, secret or public. `Debug` shows nothing of a secret.
///
/// ```
/// # mod saltflat { pub use {saltflat_ed25519 as ed25519, saltflat_keys as keys}; }
/// use saltflat::{ed25519::SigningKey, keys::{Format, Key}};
///
/// # let signing_key = SigningKey::from_bytes(&[7; 32]);
/// let key = Key::from(signing_key);
/// let line = key.encode_named(Format::OpenSshPublic, "deploy")?;
/// assert!(line.starts_with(b"ssh-ed25519 AAAA") && line.ends_with(b" deploy\n"));
/// assert!(key.public().signing_key().is_err());
/// # Ok::<(), saltflat_keys::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Key {
    /// Signs.
    Ed25519Secret(SigningKey),
    /// Verifies signatures.
    Ed25519Public(VerifyingKey),
    /// Our side of an exchange.
    X25519Secret(StaticSecret),
    /// Their side of an exchange.
    X25519Public(PublicKey),
}

/// For each variant: its kind, its bytes, `Clone`, and `From` its contents.
macro_rules! variants {
    ($($Variant:ident($Type:ty)),+) => {
        impl Key {
            /// Which of the four this is.
            pub fn kind(&self) -> Kind {
                match self { $(Self::$Variant(_) => Kind::$Variant),+ }
            }

            pub(crate) fn as_bytes(&self) -> &[u8; 32] {
                match self { $(Self::$Variant(key) => key.as_bytes()),+ }
            }
        }

        impl Clone for Key {
            fn clone(&self) -> Self {
                scrubbed::<WRAPPER_STACK, _>(|| match self {
                    $(Self::$Variant(key) => Self::$Variant(Clone::clone(key))),+
                })
            }
        }

        $(impl From<$Type> for Key {
            fn from(key: $Type) -> Self {
                // Cloned so that the argument is dropped, and so wiped. A move would leave it there.
                scrubbed::<WRAPPER_STACK, _>(|| Self::$Variant(Clone::clone(&key)))
            }
        })+
    };
}

variants!(
    Ed25519Secret(SigningKey),
    Ed25519Public(VerifyingKey),
    X25519Secret(StaticSecret),
    X25519Public(PublicKey)
);

impl Key {
    /// The public half of a secret key, or a copy of a public key.
    pub fn public(&self) -> Self {
        match self {
            Self::Ed25519Secret(key) => key.verifying_key().into(),
            Self::X25519Secret(key) => key.public_key().into(),
            public => public.clone(),
        }
    }

    /// The Ed25519 secret key, or [`Error::WrongKind`].
    pub fn signing_key(&self) -> Result<SigningKey, Error> {
        let Self::Ed25519Secret(key) = self else { return self.is_not(Kind::Ed25519Secret) };
        scrubbed::<WRAPPER_STACK, _>(|| Ok(key.clone()))
    }

    /// The Ed25519 public key, of a secret key too, or [`Error::WrongKind`].
    pub fn verifying_key(&self) -> Result<VerifyingKey, Error> {
        let Self::Ed25519Public(key) = self.public() else {
            return self.is_not(Kind::Ed25519Public);
        };
        Ok(key)
    }

    /// The X25519 secret key, or [`Error::WrongKind`].
    pub fn x25519_secret(&self) -> Result<StaticSecret, Error> {
        let Self::X25519Secret(key) = self else { return self.is_not(Kind::X25519Secret) };
        scrubbed::<WRAPPER_STACK, _>(|| Ok(key.clone()))
    }

    /// The X25519 public key, of a secret key too, or [`Error::WrongKind`].
    pub fn x25519_public(&self) -> Result<PublicKey, Error> {
        let Self::X25519Public(key) = self.public() else { return self.is_not(Kind::X25519Public) };
        Ok(key)
    }

    /// The X25519 key that libsodium makes of an Ed25519 key, secret or public. An X25519 key stays
    /// as it is. The X25519 secret can forge the Ed25519 key's signatures, so guard both alike.
    ///
    /// ```
    /// # let key = saltflat_keys::Key::from(saltflat_ed25519::SigningKey::from_bytes(&[7; 32]));
    /// let secret = key.to_x25519()?.x25519_secret()?;
    /// assert_eq!(secret.public_key(), key.public().to_x25519()?.x25519_public()?);
    /// # Ok::<(), saltflat_keys::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoX25519Form`], for a public key that no secret has.
    pub fn to_x25519(&self) -> Result<Self, Error> {
        scrubbed::<WRAPPER_STACK, _>(|| {
            Ok(match self {
                Self::Ed25519Secret(key) => StaticSecret::from_bytes(&key.to_x25519()).into(),
                Self::Ed25519Public(key) => {
                    PublicKey::from_bytes(&key.to_x25519().or(Err(Error::NoX25519Form))?).into()
                }
                x25519 => x25519.clone(),
            })
        })
    }

    /// The key's bytes, but an Ed25519 secret as NaCl keeps it: the seed, then the public key.
    pub(crate) fn pair_bytes(&self) -> Bytes {
        match self {
            Self::Ed25519Secret(key) => {
                Bytes::new([&key.as_bytes()[..], key.verifying_key().as_bytes()].concat())
            }
            other => Bytes::new(other.as_bytes().into()),
        }
    }

    fn is_not<T>(&self, needed: Kind) -> Result<T, Error> {
        Err(Error::WrongKind { found: self.kind(), needed })
    }
}
