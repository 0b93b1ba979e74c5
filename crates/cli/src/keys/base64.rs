//! Base64 as people send it.

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding as _};
use zeroize::Zeroizing;

/// Reads base64 of either alphabet, padded or not, in lines of any width.
pub fn from_base64(text: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(text.len()));
    [Base64Unpadded::decode_in_place, Base64UrlUnpadded::decode_in_place].iter().find_map(
        |decode| {
            bytes.clear();
            bytes.extend(text.iter().filter(|&&byte| byte != b'=' && !byte.is_ascii_whitespace()));
            let length = decode(&mut bytes).ok()?.len();
            bytes.truncate(length);
            Some(())
        },
    )?;
    Some(bytes)
}
