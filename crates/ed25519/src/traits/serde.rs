//! serde's traits.

use crate::{Signature, SigningKey, VerifyingKey};

saltflat_base::serde_traits!(SigningKey; VerifyingKey: 32, Signature: 64);
