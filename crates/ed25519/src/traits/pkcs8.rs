//! The `pkcs8` crate's traits.

use crate::{SigningKey, VerifyingKey};

saltflat_base::pkcs8_traits!(SigningKey, VerifyingKey, verifying_key, "1.3.101.112");

impl spki::SignatureAlgorithmIdentifier for SigningKey {
    type Params = AnyRef<'static>;
    const SIGNATURE_ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = ALGORITHM;
}
