//! The constructors and traits that all the key types have, so that they cannot drift apart.

use core::fmt;

/// Gives a secret type `generate_with`, `generate`, `random` and a redacted `Debug`.
///
/// `$make` builds the type from a reference to random bytes: 32, unless another length is given.
#[doc(hidden)]
#[macro_export]
macro_rules! secret_constructors {
    ($Secret:ident, $make:expr) => {
        $crate::secret_constructors!($Secret, 32, $make);
    };
    ($Secret:ident, $length:literal, $make:expr) => {
        impl $Secret {
            /// Makes a new secret from a generator of your own, such as a board's.
            ///
            /// `fill` must fill its slice with cryptographically secure random bytes.
            ///
            /// # Errors
            ///
            /// Whatever `fill` returns.
            pub fn generate_with<E>(
                fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
            ) -> Result<Self, E> {
                $crate::internal::scrubbed::<{ $crate::internal::WRAPPER_STACK }, _>(|| {
                    let mut bytes = $crate::internal::zeroize::Zeroizing::new([0; $length]);
                    fill(&mut *bytes)?;
                    Ok($make(&*bytes))
                })
            }

            $crate::if_system_random! {
                /// Makes a new secret from the operating system's generator.
                ///
                /// Needs the `getrandom` feature and a target that has such a generator, or `wasm_js`.
                ///
                /// # Errors
                ///
                /// The generator failed.
                pub fn random() -> Result<Self, $crate::RandomError> {
                    Self::generate_with($crate::internal::system_random)
                }
            }

            $crate::if_rand_core! {
                /// Makes a new secret from a `rand_core` generator.
                ///
                /// Needs the `rand_core_0_10` feature.
                pub fn generate<R>(rng: &mut R) -> Self
                where
                    R: $crate::internal::rand_core::CryptoRng + ?Sized,
                {
                    $crate::internal::scrubbed::<{ $crate::internal::WRAPPER_STACK }, _>(|| {
                        let Ok(secret) = Self::generate_with(|bytes| rng.try_fill_bytes(bytes));
                        secret
                    })
                }
            }
        }

        impl core::fmt::Debug for $Secret {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($Secret)).finish_non_exhaustive()
            }
        }
    };
}

/// Implements `Clone` field by field. The derived one leaves a copy of each field on the stack.
#[doc(hidden)]
#[macro_export]
macro_rules! secret_clone {
    ($Secret:ident { $($field:tt),+ }) => {
        impl Clone for $Secret {
            fn clone(&self) -> Self {
                $crate::internal::scrubbed::<{ $crate::internal::COPY_STACK }, _>(|| Self {
                    $($field: Clone::clone(&self.$field)),+
                })
            }
        }
    };
}

/// Implements `TryFrom<&[u8]>` for a secret type, through an infallible constructor.
#[doc(hidden)]
#[macro_export]
macro_rules! secret_from_slice {
    ($Secret:ident, $make:expr) => {
        impl TryFrom<&[u8]> for $Secret {
            type Error = $crate::LengthError;

            fn try_from(bytes: &[u8]) -> Result<Self, Self::Error> {
                $crate::internal::scrubbed::<{ $crate::internal::WRAPPER_STACK }, _>(|| {
                    $crate::internal::sized(bytes).map($make)
                })
            }
        }
    };
}

/// Defines a macro that keeps its items only if this crate was built with the given `cfg`.
macro_rules! gate {
    ($d:tt $name:ident, $condition:meta) => {
        #[cfg($condition)]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name { ($d($d item:tt)*) => { $d($d item)* }; }

        #[cfg(not($condition))]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            ($d($d item:tt)*) => {};
        }
    };
}

gate!($ if_system_random, any(os_random, js_random));
gate!($ if_rand_core, feature = "rand_core_0_10");

/// Implements `TryFrom<&[u8]>` for a public type, through its infallible `from_bytes`.
#[doc(hidden)]
#[macro_export]
macro_rules! try_from_slice {
    ($Type:ident) => {
        impl TryFrom<&[u8]> for $Type {
            type Error = $crate::LengthError;

            fn try_from(bytes: &[u8]) -> Result<Self, Self::Error> {
                $crate::internal::sized(bytes).map(Self::from_bytes)
            }
        }
    };
}

/// Gives a public wrapper of `[u8; $len]` its conversions and a hexadecimal `Debug`.
#[doc(hidden)]
#[macro_export]
macro_rules! public_bytes {
    ($Type:ident, $len:literal) => {
        impl $Type {
            /// Wraps the bytes. Nothing is checked until the value is used.
            pub const fn from_bytes(bytes: &[u8; $len]) -> Self {
                Self(*bytes)
            }

            /// A copy of the bytes.
            pub const fn to_bytes(&self) -> [u8; $len] {
                self.0
            }

            /// The bytes.
            pub const fn as_bytes(&self) -> &[u8; $len] {
                &self.0
            }
        }

        impl From<[u8; $len]> for $Type {
            fn from(bytes: [u8; $len]) -> Self {
                Self(bytes)
            }
        }

        impl AsRef<[u8]> for $Type {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }

        impl core::fmt::Debug for $Type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let hex = $crate::internal::Hex(&self.0);
                f.debug_tuple(stringify!($Type)).field(&hex).finish()
            }
        }

        $crate::try_from_slice!($Type);
    };
}

/// Formats public bytes as hexadecimal.
pub struct Hex<'a>(pub &'a [u8]);

impl fmt::Debug for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
