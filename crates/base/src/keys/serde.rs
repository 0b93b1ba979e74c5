//! serde's traits, written once for the Ed25519 and the X25519 types. The caller has the
//! dependencies that the macro names.

/// Implements serde's traits for public types of the given lengths, and defines `serde_secret`.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_traits {
    ($Secret:ident; $($Public:ident: $len:literal),+) => {
        use serdect::array::{deserialize_hex_or_bin, serialize_hex_lower_or_bin};
        use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

        fn read<'de, D: Deserializer<'de>, T, const N: usize>(from: D) -> Result<T, D::Error>
        where
            T: for<'a> TryFrom<&'a [u8], Error: core::fmt::Display>,
        {
            let mut buffer = $crate::internal::zeroize::Zeroizing::new([0; N]);
            // Short hex fills only part of the buffer, and `try_from` refuses that part.
            T::try_from(deserialize_hex_or_bin(&mut *buffer, from)?).map_err(D::Error::custom)
        }

        $(
            /// Hex in readable formats, and bytes in the others.
            impl Serialize for $Public {
                fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    serialize_hex_lower_or_bin(self.as_bytes(), to)
                }
            }

            impl<'de> Deserialize<'de> for $Public {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    read::<D, Self, $len>(from)
                }
            }
        )+

        /// Serializes a secret key on purpose: name this module in `#[serde(with = "…")]`.
        ///
        /// Secret keys lack serde's traits, so that no derive can log one by accident. The hex is
        /// made in constant time, but a text format may then look each digit up in a table to
        /// escape it, and wipes nothing. Key files and binary formats avoid the table.
        pub mod serde_secret {
            use super::*;

            /// Enough for the hex buffer and for a format such as JSON.
            const STACK: usize = 4 << 10;

            /// Writes hex in readable formats, and bytes in the others.
            pub fn serialize<S: Serializer>(key: &$Secret, to: S) -> Result<S::Ok, S::Error> {
                $crate::internal::scrubbed::<STACK, _>(|| {
                    serialize_hex_lower_or_bin(key.as_bytes(), to)
                })
            }

            /// Reads what [`serialize`] wrote.
            pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<$Secret, D::Error> {
                $crate::internal::scrubbed::<STACK, _>(|| {
                    read::<D, $Secret, 32>(from)
                })
            }
        }
    };
}
