//! The curves, as callers and encodings name them.

use core::fmt;

use spki::ObjectIdentifier;

/// A curve. Each has a cargo feature of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Curve {
    /// NIST P-256.
    #[cfg(feature = "p256")]
    #[doc(alias = "secp256r1", alias = "prime256v1")]
    P256,
    /// NIST P-521.
    #[cfg(feature = "p521")]
    #[doc(alias = "secp521r1")]
    P521,
    /// The curve of Bitcoin and Ethereum.
    #[cfg(feature = "secp256k1")]
    #[doc(alias = "k256")]
    Secp256k1,
    /// NIST K-283, over a binary field.
    #[cfg(feature = "k283")]
    #[doc(alias = "sect283k1")]
    K283,
    /// NIST K-571, over a binary field.
    #[cfg(feature = "k571")]
    #[doc(alias = "sect571k1")]
    K571,
}

struct Facts {
    name: &'static str,
    /// The bytes in a scalar.
    width: usize,
    /// From SEC 2, appendix A.2.
    oid: ObjectIdentifier,
}

impl Facts {
    const fn new(name: &'static str, width: usize, oid: &str) -> Self {
        Self { name, width, oid: ObjectIdentifier::new_unwrap(oid) }
    }
}

impl Curve {
    /// The bytes in a [`Signature::Fixed`](crate::Signature::Fixed) on this curve.
    pub const fn signature_len(self) -> usize {
        2 * self.facts().width
    }

    /// What a SubjectPublicKeyInfo calls this curve.
    pub(crate) const fn oid(self) -> ObjectIdentifier {
        self.facts().oid
    }

    const fn facts(self) -> Facts {
        match self {
            #[cfg(feature = "p256")]
            Self::P256 => const { Facts::new("P-256", 32, "1.2.840.10045.3.1.7") },
            #[cfg(feature = "p521")]
            Self::P521 => const { Facts::new("P-521", 66, "1.3.132.0.35") },
            #[cfg(feature = "secp256k1")]
            Self::Secp256k1 => const { Facts::new("secp256k1", 32, "1.3.132.0.10") },
            #[cfg(feature = "k283")]
            Self::K283 => const { Facts::new("K-283", 36, "1.3.132.0.16") },
            #[cfg(feature = "k571")]
            Self::K571 => const { Facts::new("K-571", 72, "1.3.132.0.38") },
        }
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.facts().name)
    }
}
