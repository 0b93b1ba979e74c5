//! Telling a file's character encoding. The command's record reader shares this.

use alloc::string::String;

use zeroize::Zeroizing;

/// How a file spells its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, or another superset of ASCII.
    Utf8,
    /// UTF-16, low byte first.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
}

const UTF_32: &str = "UTF-32; save it as UTF-8";
const NOT_READ: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "compressed with gzip; pipe it through `zcat`"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; pipe it through `zstdcat`"),
    (b"\xfd7zX", "compressed with xz; pipe it through `xzcat`"),
    (b"PK\x03\x04", "a ZIP archive or a spreadsheet, not text"),
    (b"\xff\xfe\0\0", UTF_32),
    (b"\0\0\xfe\xff", UTF_32),
];

impl Encoding {
    /// Judges by the first four bytes. An error says what the file is instead, to follow "it is".
    pub fn of(start: &[u8]) -> Result<Self, &'static str> {
        if let Some((_, what)) = NOT_READ.iter().find(|(mark, _)| start.starts_with(mark)) {
            return Err(what);
        }
        Ok(match start {
            // Without a mark, UTF-16 shows in the zero halves of its ASCII characters.
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        })
    }

    /// What does not decode, such as a Latin-1 comment, becomes U+FFFD.
    pub(crate) fn decode(self, bytes: &[u8]) -> Zeroizing<String> {
        // No byte grows into more than three, so the text never moves and leaves a copy behind.
        let mut text = Zeroizing::new(String::with_capacity(3 * bytes.len()));
        if self == Self::Utf8 {
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().first().map(|_| char::REPLACEMENT_CHARACTER));
            }
        } else {
            let unit = if self == Self::Utf16Le { u16::from_le_bytes } else { u16::from_be_bytes };
            let characters = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit));
            text.extend(characters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
        }
        // Byte-order marks go. Files joined by `cat` have them at the start of later lines too.
        let mut line_start = true;
        text.retain(|character| {
            let is_mark = line_start & (character == '\u{feff}');
            line_start = is_mark | (character == '\n');
            !is_mark
        });
        text
    }
}
