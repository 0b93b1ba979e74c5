//! PEM armour. RFC 7468's strict parsers refuse much of what people paste, so only the base64
//! comes from a crate.

use alloc::vec::Vec;

use base64ct::Base64;

use super::{choice, der, foreign, openssh};
use crate::spelling::text;
use crate::{Bytes, Error, Format, Parsed};

pub const PRIVATE: &str = "PRIVATE KEY";
pub const PUBLIC: &str = "PUBLIC KEY";
pub const OPENSSH: &str = "OPENSSH PRIVATE KEY";
pub const BEGIN: &str = "-----BEGIN ";
const END: &str = "-----END ";
const DASHES: &str = "-----";

pub const CERTIFICATE: Error =
    Error::UnsupportedFormat("a certificate; `openssl x509 -pubkey -noout` gives its key");

/// Reads the key among the blocks. Certificates and parameters are passed over.
pub fn read(text: &str, passphrase: Option<&[u8]>) -> Result<Parsed, Error> {
    let blocks = text.split(BEGIN).skip(1).map(|block| block.split_once(DASHES));
    let blocks: Vec<_> = blocks.collect::<Option<_>>().ok_or(Error::Truncated)?;
    let count = |ending| blocks.iter().filter(|(label, _)| label.ends_with(ending)).count();
    // This also bounds the work of decryption.
    if count(PRIVATE) > 1 {
        return Err(Error::SeveralKeys(Vec::new()));
    }
    if count("KEY") == 0 {
        return Err(match blocks[0].0 {
            "CERTIFICATE" => CERTIFICATE,
            _ => foreign::name(text).unwrap_or(Error::UnsupportedFormat("PEM with no key in it")),
        });
    }
    let keys = blocks.iter().filter(|(label, _)| label.ends_with("KEY"));
    let parts = keys.map(|(label, rest)| move || block(label, rest, passphrase));
    let mut found = choice::among_parts(parts)?;
    found.among_others = blocks.len() > 1;
    Ok(found)
}

fn block(label: &str, rest: &str, passphrase: Option<&[u8]>) -> Result<Parsed, Error> {
    match label.split_once(' ') {
        Some((name @ ("RSA" | "DSA"), _)) => return Err(Error::algorithm(name)),
        Some(("EC", _)) => return Err(Error::algorithm(der::EC)),
        _ => {}
    }
    let (body, _) = rest.split_once(END).ok_or(Error::Truncated)?;
    if body.contains("Proc-Type:") {
        return Err(Error::UnsupportedEncryption);
    }
    let bytes = text::from_base64(&text::digits(body));
    let bytes = bytes.ok_or(Error::Malformed("the PEM's base64 is damaged or truncated"))?;
    // Only private blocks were counted.
    let passphrase = passphrase.filter(|_| label.ends_with(PRIVATE));
    if label == OPENSSH {
        return openssh::read_private(&bytes, passphrase);
    }
    let mut found = der::read(&bytes, passphrase)?;
    found.format = match found.format {
        Format::Pkcs8Der => Format::Pkcs8Pem,
        Format::Pkcs8V2Der => Format::Pkcs8V2Pem,
        _ => Format::SpkiPem,
    };
    Ok(found)
}

pub fn write(label: &str, bytes: &[u8], width: usize) -> Bytes {
    let edge = |word: &str| [word, label, DASHES, "\n"].concat();
    let (begin, digits, end) = (edge(BEGIN), text::base64::<Base64>(bytes), edge(END));
    let mut parts = Vec::from([begin.as_bytes()]);
    // Not `extend`, whose size hint divides: the constant-time checks allow no division at all.
    for line in digits.chunks(width) {
        parts.extend([line, b"\n"]);
    }
    parts.push(end.as_bytes());
    text::join(&parts)
}
