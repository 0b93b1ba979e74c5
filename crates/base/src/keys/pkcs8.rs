//! pkcs8's traits, written once for the Ed25519 and the X25519 types. The caller has the
//! dependencies that the macro names.

/// Implements pkcs8's traits for a secret type and its public type, as RFC 8410 lays them out.
///
/// `$public` is the method that gives a secret's public key.
#[doc(hidden)]
#[macro_export]
macro_rules! pkcs8_traits {
    ($Secret:ty, $Public:ty, $public:ident, $oid:literal) => {
        use pkcs8_0_11::der::asn1::{AnyRef, OctetStringRef};
        use pkcs8_0_11::spki::{self, AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};
        use pkcs8_0_11::{KeyError, ObjectIdentifier, PrivateKeyInfoRef, der::Decode};

        const ALGORITHM: AlgorithmIdentifierRef<'static> =
            AlgorithmIdentifierRef { oid: ObjectIdentifier::new_unwrap($oid), parameters: None };

        fn check(algorithm: &AlgorithmIdentifierRef<'_>) -> spki::Result<()> {
            algorithm.assert_algorithm_oid(ALGORITHM.oid)?;
            if algorithm.parameters.is_some() { Err(spki::Error::KeyMalformed) } else { Ok(()) }
        }

        impl spki::AssociatedAlgorithmIdentifier for $Secret {
            type Params = AnyRef<'static>;
            const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = ALGORITHM;
        }

        impl spki::AssociatedAlgorithmIdentifier for $Public {
            type Params = AnyRef<'static>;
            const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = ALGORITHM;
        }

        /// Gives `DecodePrivateKey`. A public half, if there is one, must match.
        impl TryFrom<PrivateKeyInfoRef<'_>> for $Secret {
            type Error = pkcs8_0_11::Error;

            fn try_from(info: PrivateKeyInfoRef<'_>) -> Result<Self, Self::Error> {
                check(&info.algorithm)?;
                let secret = <&OctetStringRef>::from_der(info.private_key.as_bytes())?;
                $crate::internal::scrubbed::<{ $crate::internal::PKCS8_STACK }, _>(|| {
                    let key = Self::try_from(secret.as_bytes()).or(Err(KeyError::Invalid))?;
                    match info.public_key {
                        Some(half) if half.as_bytes() != Some(key.$public().as_bytes()) => {
                            Err(KeyError::Invalid.into())
                        }
                        _ => Ok(key),
                    }
                })
            }
        }

        /// Gives `DecodePublicKey`.
        impl TryFrom<SubjectPublicKeyInfoRef<'_>> for $Public {
            type Error = spki::Error;

            fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
                check(&info.algorithm)?;
                let bytes = info.subject_public_key.as_bytes();
                bytes.and_then(|bytes| Self::try_from(bytes).ok()).ok_or(spki::Error::KeyMalformed)
            }
        }

        /// Writes version 1, which every reader knows.
        #[cfg(feature = "alloc")]
        impl pkcs8_0_11::EncodePrivateKey for $Secret {
            fn to_pkcs8_der(&self) -> pkcs8_0_11::Result<pkcs8_0_11::SecretDocument> {
                use pkcs8_0_11::der::Encode;
                $crate::internal::scrubbed::<{ $crate::internal::PKCS8_STACK }, _>(|| {
                    let mut buffer = $crate::internal::zeroize::Zeroizing::new([0; 34]);
                    let secret =
                        OctetStringRef::new(self.as_bytes())?.encode_to_slice(&mut *buffer)?;
                    PrivateKeyInfoRef::new(ALGORITHM, OctetStringRef::new(secret)?).try_into()
                })
            }
        }

        #[cfg(feature = "alloc")]
        impl spki::EncodePublicKey for $Public {
            fn to_public_key_der(&self) -> spki::Result<spki::Document> {
                let subject_public_key = self.as_bytes()[..].try_into()?;
                SubjectPublicKeyInfoRef { algorithm: ALGORITHM, subject_public_key }.try_into()
            }
        }
    };
}
