//! The one place where the generic code is instantiated for each curve.

use super::route;
use crate::api::{Cause, Curve, Failures, Item, Options};
use crate::{curves, math::Group};

/// One curve's entry points. They are plain function pointers, so that a dependent crate has no
/// generic code to compile again.
pub struct Engine {
    pub failures: fn(&Options, &[Item<'_>]) -> Failures,
    pub all_valid: fn(&Options, &[Item<'_>]) -> bool,
    pub recovery_id: fn(&Item<'_>) -> Result<u8, Cause>,
    #[cfg(feature = "bench-internals")]
    pub holds_unrandomized: fn(&Options, &[Item<'_>]) -> bool,
}

impl Engine {
    pub const fn of(curve: Curve) -> Self {
        match curve {
            #[cfg(feature = "p256")]
            Curve::P256 => Self::new::<curves::P256>(),
            #[cfg(feature = "p521")]
            Curve::P521 => Self::new::<curves::P521>(),
            #[cfg(feature = "secp256k1")]
            Curve::Secp256k1 => Self::new::<curves::Secp256k1>(),
            #[cfg(feature = "k283")]
            Curve::K283 => Self::new::<curves::K283>(),
            #[cfg(feature = "k571")]
            Curve::K571 => Self::new::<curves::K571>(),
        }
    }

    const fn new<G: Group>() -> Self {
        Self {
            failures: route::failures::<G>,
            all_valid: route::all_valid::<G>,
            recovery_id: route::recovery_id::<G>,
            #[cfg(feature = "bench-internals")]
            holds_unrandomized: route::holds_unrandomized::<G>,
        }
    }
}
