//! PEM armour. RFC 7468's strict parsers refuse much of what people paste, so only the base64
//! comes from a crate.

use alloc::{string::String, vec::Vec};

use base64ct::Base64;

use super::{choice, der, foreign, openssh};
use crate::spelling::text;
use crate::{Bytes, Error, Format, Parsed};

pub const PRIVATE: &str = "PRIVATE KEY";
pub const ENCRYPTED: &str = "ENCRYPTED PRIVATE KEY";
pub const PUBLIC: &str = "PUBLIC KEY";
pub const OPENSSH: &str = "OPENSSH PRIVATE KEY";
pub const BEGIN: &str = "-----BEGIN ";
const END: &str = "-----END ";
const DASHES: &str = "-----";
/// Starts a block that is encrypted in the way of RFC 1421.
const HEADER: &str = "Proc-Type:";

pub const CERTIFICATE: Error =
    Error::UnsupportedFormat("a certificate; `openssl x509 -pubkey -noout` gives its public key");

/// What follows each `BEGIN` that opens a block, up to the next.
///
/// RFC 7468 has a boundary start its line. One that does not is a quotation, unless a key's base64
/// follows it, as in an environment file: DER starts with `M` there, and OpenSSH's with `b3B`.
fn blocks(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(BEGIN);
    pieces.clone().zip(pieces.skip(1)).filter_map(|(before, block)| {
        let before = before.trim_end_matches([' ', '\t']);
        let has_body = |(_, body): (&str, &str)| {
            let digits = text::digits(body);
            ["M", "b3B", HEADER].iter().any(|start| digits.starts_with(start.as_bytes()))
        };
        let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
        (starts_line || block.split_once(DASHES).is_some_and(has_body)).then_some(block)
    })
}

pub fn has_block(text: &str) -> bool {
    blocks(text).next().is_some()
}

/// Reads the key among the blocks, of which there must be one. Certificates and parameters are passed over.
pub fn read(text: &str, passphrase: Option<&[u8]>) -> Result<Parsed, Error> {
    let blocks = blocks(text).map(|block| block.split_once(DASHES));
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
    choice::among_parts(parts)
}

fn block(label: &str, rest: &str, passphrase: Option<&[u8]>) -> Result<Parsed, Error> {
    match label.split_once(' ') {
        Some((name @ ("RSA" | "DSA"), _)) => return Err(Error::algorithm(name)),
        Some(("EC", _)) => return Err(Error::algorithm(der::EC)),
        _ => {}
    }
    let (body, _) = rest.split_once(END).ok_or(Error::Truncated)?;
    if body.contains(HEADER) {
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

fn boundaries(label: &str) -> [String; 2] {
    [BEGIN, END].map(|word| [word, label, DASHES, "\n"].concat())
}

/// The block's bytes, if the text is one block with this label and otherwise only layout.
pub fn sole_block(text: &str, label: &str) -> Option<Bytes> {
    let [begin, end] = boundaries(label).map(|line| text::digits(&line));
    text::from_base64(text::digits(text).strip_prefix(&begin[..])?.strip_suffix(&end[..])?)
}

pub fn write(label: &str, bytes: &[u8]) -> Bytes {
    let width = if label == OPENSSH { 70 } else { 64 };
    let ([begin, end], digits) = (boundaries(label), text::base64::<Base64>(bytes));
    let mut parts = Vec::from([begin.as_bytes()]);
    // Not `extend`, whose size hint divides: the constant-time checks allow no division at all.
    for line in digits.chunks(width) {
        parts.extend([line, b"\n"]);
    }
    parts.push(end.as_bytes());
    text::join(&parts)
}
