//! Limits on a line's shape, which keep the JSON parser's scratch space small.
//!
//! The parser keeps a byte for each open bracket, and a copy of a field's name if that has an escape.
//! It grows that space step by step, which can leave megabytes in any thread's heap.

use std::io::BufRead;

use saltflat_cli::lines::Line;
use saltflat_cli::record::Malformed;

/// The most open brackets, and the most bytes between a name's quotes.
const LIMIT: usize = 1 << 16;

/// Refuses a line that is past a limit. Whether it is JSON at all is left to the parser.
pub fn check(line: &Line<'_>) -> Result<(), Malformed> {
    let mut rest = match *line {
        Line::Text(text) if text.len() > LIMIT && text.trim_ascii().starts_with(b"{") => text,
        _ => return Ok(()),
    };
    let refuse = |cause| Err(Malformed::Json(cause));
    let (mut depth, mut at_name) = (0usize, false);
    while let Some(byte) = rest.split_off_first() {
        match byte {
            b'"' => {
                let length = skip_string(&mut rest);
                if at_name && length > LIMIT {
                    return refuse(format!("a field's name is longer than {} KiB", LIMIT >> 10));
                }
            }
            b'[' | b'{' if depth == LIMIT => {
                return refuse(format!("the JSON is nested more than {LIMIT} deep"));
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            // The names inside an ignored value are skipped, not copied.
            at_name = depth == 1 && matches!(byte, b'{' | b',');
        }
    }
    Ok(())
}

/// Moves past a string's closing quote, or else to the end, and returns the length before that byte.
fn skip_string(rest: &mut &[u8]) -> usize {
    let start = *rest;
    loop {
        rest.skip_until(b'"').expect("a slice can be read");
        let length = (start.len() - rest.len()).saturating_sub(1);
        let backslashes = start[..length].iter().rev().take_while(|&&byte| byte == b'\\').count();
        if backslashes % 2 == 0 || rest.is_empty() {
            return length;
        }
    }
}
