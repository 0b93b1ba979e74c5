//! serde's traits.

use crate::{Signature, SigningKey, VerifyingKey};

saltflat_field25519::serde_traits!(SigningKey; VerifyingKey: 32, Signature: 64);
