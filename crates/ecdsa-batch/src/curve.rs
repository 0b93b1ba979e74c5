//! The curves, and the one place where the generic code is instantiated for each.

use alloc::vec::Vec;
use core::fmt;

use crate::{Cause, Item, Verifier, chunk, math::Group};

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

/// The positions of the items that fail, each with its cause.
pub(crate) type Faults = Vec<(usize, Cause)>;

/// One curve's entry points. Callers stay free of generics, so they compile none of this again.
pub(crate) struct Engine {
    name: &'static str,
    width: usize,
    pub faults: fn(&Verifier, &[Item<'_>]) -> Faults,
    pub recovery_id: fn(&Item<'_>) -> Result<u8, Cause>,
    #[cfg(feature = "bench-internals")]
    pub holds_unrandomized: fn(&Verifier, &[Item<'_>]) -> bool,
}

impl Engine {
    const fn new<G: Group>(name: &'static str) -> Self {
        Self {
            name,
            width: G::WIDTH,
            faults: chunk::faults::<G>,
            recovery_id: chunk::recovery_id::<G>,
            #[cfg(feature = "bench-internals")]
            holds_unrandomized: chunk::holds_unrandomized::<G>,
        }
    }
}

impl Curve {
    /// The bytes in a [`Signature::Fixed`](crate::Signature::Fixed) on this curve.
    pub const fn signature_len(self) -> usize {
        2 * self.engine().width
    }

    pub(crate) const fn engine(self) -> Engine {
        match self {
            #[cfg(feature = "p256")]
            Self::P256 => Engine::new::<crate::prime::P256>("P-256"),
            #[cfg(feature = "p521")]
            Self::P521 => Engine::new::<crate::prime::P521>("P-521"),
            #[cfg(feature = "secp256k1")]
            Self::Secp256k1 => Engine::new::<crate::prime::Secp256k1>("secp256k1"),
            #[cfg(feature = "k283")]
            Self::K283 => Engine::new::<crate::koblitz::K283>("K-283"),
            #[cfg(feature = "k571")]
            Self::K571 => Engine::new::<crate::koblitz::K571>("K-571"),
        }
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.engine().name)
    }
}
