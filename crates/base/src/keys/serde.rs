//! serde for the Ed25519 and the X25519 types: our own form, and the forms that dalek writes.

use core::any::type_name;
use core::fmt;

use serdect::array::{
    deserialize_hex_or_bin, serialize_hex_lower_or_bin, serialize_hex_upper_or_bin,
};
use serdect::serde::de::value::StrDeserializer;
use serdect::serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serdect::serde::ser::SerializeTuple;
pub use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer};
use zeroize::Zeroizing;

use crate::scrub::{scrubbed, sizes::SERDE_STACK};

/// How a string of bytes appears in serde's data model.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// Lower-case hex in readable formats, and bytes in the others. This is ours.
    Hex,
    /// The same in upper case.
    UpperHex,
    /// Bytes in every format.
    Bytes,
    /// A tuple of numbers, inside newtypes with these names, outermost first. Unlike bytes, a tuple
    /// has no length before it in postcard and bincode.
    Tuple(&'static [&'static str]),
}

/// A key, a signature, a scalar or a point.
pub trait Stored: for<'a> TryFrom<&'a [u8], Error: fmt::Display> {
    /// The number of bytes: at most 64.
    const LEN: usize;
    /// Whether the stack must be cleared after handling one.
    const IS_SECRET: bool;
    /// What version 2 of dalek writes for its own type.
    const DALEK_2: Form;
    /// What version 3 writes.
    const DALEK_3: Form;

    /// The bytes that `try_from` reads.
    fn stored_bytes(&self) -> impl AsRef<[u8]>;
}

/// Serializes `value` in this form.
pub fn write<T: Stored, S: Serializer>(value: &T, form: Form, to: S) -> Result<S::Ok, S::Error> {
    let work = || Writer(value.stored_bytes().as_ref(), form).serialize(to);
    if T::IS_SECRET { scrubbed::<SERDE_STACK, _>(work) } else { work() }
}

/// Deserializes a value of this form. From serde_json it takes any form.
pub fn read<'de, T: Stored, D: Deserializer<'de>>(form: Form, from: D) -> Result<T, D::Error> {
    let work = || {
        let mut buffer = Zeroizing::new([0; 64]);
        let bytes = Reader(&mut buffer[..T::LEN], form).deserialize(from)?;
        // Short hex fills only part of the buffer, and `try_from` refuses that part.
        T::try_from(bytes).map_err(D::Error::custom)
    };
    if T::IS_SECRET { scrubbed::<SERDE_STACK, _>(work) } else { work() }
}

struct Writer<'a>(&'a [u8], Form);

impl Serialize for Writer<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(bytes, form) = self;
        match form {
            Form::Hex => serialize_hex_lower_or_bin(bytes, to),
            Form::UpperHex => serialize_hex_upper_or_bin(bytes, to),
            Form::Bytes => to.serialize_bytes(bytes),
            Form::Tuple([name, inner @ ..]) => {
                to.serialize_newtype_struct(name, &Self(bytes, Form::Tuple(inner)))
            }
            Form::Tuple([]) => {
                let mut tuple = to.serialize_tuple(bytes.len())?;
                bytes.iter().try_for_each(|byte| tuple.serialize_element(byte))?;
                tuple.end()
            }
        }
    }
}

/// Fills a buffer of the expected length, and gives the part that it filled.
struct Reader<'a>(&'a mut [u8], Form);

impl<'de, 'a> DeserializeSeed<'de> for Reader<'a> {
    type Value = &'a [u8];

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<&'a [u8], D::Error> {
        // Only `deserialize_any` takes both hex and an array, and serde cannot say which formats
        // support it. Being readable is not enough: serde-json-core refuses it, and CSV takes hex
        // without letters for a number. The error type identifies serde_json even behind an adapter
        // such as `#[serde(flatten)]`.
        if type_name::<D::Error>().starts_with("serde_json::") {
            return from.deserialize_any(self);
        }
        match self.1 {
            Form::Hex | Form::UpperHex => deserialize_hex_or_bin(self.0, from),
            Form::Bytes => from.deserialize_bytes(self),
            Form::Tuple([name, inner @ ..]) => {
                from.deserialize_newtype_struct(name, Self(self.0, Form::Tuple(inner)))
            }
            Form::Tuple([]) => from.deserialize_tuple(self.0.len(), self),
        }
    }
}

impl<'de, 'a> Visitor<'de> for Reader<'a> {
    type Value = &'a [u8];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }

    fn visit_str<E: Error>(self, hex: &str) -> Result<&'a [u8], E> {
        deserialize_hex_or_bin(self.0, StrDeserializer::new(hex))
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<&'a [u8], E> {
        if bytes.len() != self.0.len() {
            return Err(E::invalid_length(bytes.len(), &self));
        }
        self.0.copy_from_slice(bytes);
        Ok(self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<&'a [u8], A::Error> {
        for i in 0..self.0.len() {
            self.0[i] = numbers.next_element()?.ok_or_else(|| Error::invalid_length(i, &self))?;
        }
        match numbers.next_element::<u8>()? {
            None => Ok(self.0),
            Some(_) => Err(Error::custom(format_args!("more than {} bytes", self.0.len()))),
        }
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<&'a [u8], D::Error> {
        DeserializeSeed::deserialize(self, from)
    }
}

/// Implements [`Stored`] for a secret type and for public ones, each given with its length and its
/// forms in dalek 2 and 3. The public ones get serde's traits, and the secret one `serde_secret`.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_traits {
    (@stored $Type:ident, $is_secret:literal, ($len:literal, $dalek_2:expr, $dalek_3:expr)) => {
        impl Stored for $Type {
            const LEN: usize = $len;
            const IS_SECRET: bool = $is_secret;
            const DALEK_2: Form = $dalek_2;
            const DALEK_3: Form = $dalek_3;

            fn stored_bytes(&self) -> impl AsRef<[u8]> {
                self.as_bytes()
            }
        }
    };
    (@public $Public:ident) => {
        /// Hex in readable formats, and bytes in the others.
        impl Serialize for $Public {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                write(self, Form::Hex, to)
            }
        }

        /// From serde_json, this also takes dalek's array of numbers.
        impl<'de> Deserialize<'de> for $Public {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                read(Form::Hex, from)
            }
        }
    };
    ($Secret:ident $secret_forms:tt; $($Public:ident $forms:tt),+) => {
        use $crate::internal::serde::*;

        $crate::serde_traits!(@stored $Secret, true, $secret_forms);
        $(
            $crate::serde_traits!(@stored $Public, false, $forms);
            $crate::serde_traits!(@public $Public);
        )+

        /// Serializes a secret key on purpose: name this module in `#[serde(with = "…")]`.
        ///
        /// Secret keys lack serde's traits, so that no derive can log one by accident. The hex is
        /// made in constant time, but a text format may then look each digit up in a table to
        /// escape it, and wipes nothing. Key files and binary formats avoid the table.
        pub mod serde_secret {
            use super::*;

            /// Writes hex in readable formats, and bytes in the others.
            pub fn serialize<S: Serializer>(key: &$Secret, to: S) -> Result<S::Ok, S::Error> {
                write(key, Form::Hex, to)
            }

            /// Reads what [`serialize`] wrote, and from serde_json also dalek's array of numbers.
            pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<$Secret, D::Error> {
                read(Form::Hex, from)
            }
        }
    };
}

/// Defines a module for `#[serde(with = "…")]` that uses one of [`Stored`]'s forms.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_dalek_module {
    ($(#[$doc:meta])* $name:ident, $FORM:ident) => {
        $(#[$doc])*
        ///
        /// It serves public and secret types alike. Most formats spell a secret key's
        /// numbers in variable time, as they do for dalek; `serde_secret` writes no numbers.
        pub mod $name {
            use $crate::internal::serde::*;

            /// Writes what dalek writes.
            pub fn serialize<T: Stored, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
                write(value, T::$FORM, to)
            }

            /// Reads what dalek wrote.
            pub fn deserialize<'de, T: Stored, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
                read(T::$FORM, from)
            }
        }
    };
}
