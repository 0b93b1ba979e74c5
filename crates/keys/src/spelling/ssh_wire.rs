//! SSH's wire format (RFC 4251, section 5), and its names for key types.

use alloc::vec::Vec;

use crate::{Bytes, Error};

pub const TYPE: &[u8] = b"ssh-ed25519";

/// The unread rest of data in SSH's wire format.
pub struct Wire<'a>(pub &'a [u8]);

impl<'a> Wire<'a> {
    pub fn number(&mut self) -> Result<u32, Error> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(Error::Truncated)?;
        self.0 = rest;
        Ok(u32::from_be_bytes(*bytes))
    }

    pub fn string(&mut self) -> Result<&'a [u8], Error> {
        let length = self.number()? as usize;
        self.0.split_off(..length).ok_or(Error::Truncated)
    }

    /// A key's type, which must be Ed25519, and its public bytes.
    pub fn public_key(&mut self) -> Result<&'a [u8], Error> {
        match self.string()? {
            TYPE => self.string(),
            name => Err(refusal(name).unwrap_or(Error::algorithm("an unknown one of SSH's"))),
        }
    }
}

/// Each part behind its length.
pub fn strings(parts: &[&[u8]]) -> Bytes {
    let mut wire = Bytes::new(Vec::with_capacity(parts.iter().map(|part| 4 + part.len()).sum()));
    for part in parts {
        wire.extend((part.len() as u32).to_be_bytes());
        wire.extend_from_slice(part);
    }
    wire
}

/// What to say of another key type, if it is a known one.
pub fn refusal(name: &[u8]) -> Option<Error> {
    Some(match name {
        _ if name.ends_with(b"-cert-v01@openssh.com") => {
            Error::UnsupportedFormat("an OpenSSH certificate, not a key")
        }
        _ if name.strip_prefix(b"webauthn-").unwrap_or(name).starts_with(b"sk-") => {
            Error::algorithm("a FIDO security key's (ed25519-sk, ecdsa-sk)")
        }
        b"ssh-rsa" | b"rsa-sha2-256" | b"rsa-sha2-512" => Error::algorithm("RSA"),
        b"ssh-dss" => Error::algorithm("DSA"),
        b"ssh-xmss@openssh.com" => Error::algorithm("XMSS"),
        b"ssh-ed448" => Error::algorithm("Ed448"),
        _ if name.starts_with(b"ecdsa-sha2-") => Error::algorithm("ECDSA"),
        _ => return None,
    })
}

/// A private key file's secret section, and how it is protected.
#[cfg_attr(not(feature = "encrypted"), allow(dead_code, reason = "only decryption reads it all"))]
pub struct Envelope<'a> {
    pub cipher: &'a [u8],
    pub kdf: &'a [u8],
    pub kdf_options: &'a [u8],
    pub section: &'a [u8],
    pub tag: &'a [u8],
}
