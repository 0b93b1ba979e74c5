//! Reading input that must fit in memory.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use indicatif::ProgressDrawTarget;
use saltflat::keys;
use zeroize::Zeroizing;

use crate::input::Input;

/// The most that is held in memory of a message to sign or seal.
pub const MAX_MESSAGE: usize = 256 << 20;

/// The name and contents of a key, signature or passphrase file.
pub fn read_small(path: &Path) -> Result<(String, Zeroizing<Vec<u8>>)> {
    let input = Input::open(path)?;
    input.progress.set_draw_target(ProgressDrawTarget::hidden());
    Ok((input.name.clone(), read_whole(input, keys::MAX_FILE_LEN, "for this kind of file")?))
}

/// Reads to the end. A file over the limit is refused unread, and a pipe as it passes the limit.
pub fn read_whole(input: Input, limit: usize, why: &str) -> Result<Zeroizing<Vec<u8>>> {
    let Input { name, reader, progress } = input;
    let expected = progress.length().unwrap_or(keys::MAX_FILE_LEN as u64);
    if expected <= limit as u64 {
        // A buffer that grows may move and leave an unwiped copy behind, so it gets room to spare.
        let mut bytes = Zeroizing::new(Vec::with_capacity(expected as usize + 64));
        let read = reader.take(limit as u64 + 1).read_to_end(&mut bytes);
        if read.with_context(|| format!("cannot read {name}"))? <= limit {
            return Ok(bytes);
        }
    }
    bail!("{name} is too large: the limit is {} MiB {why}", limit >> 20)
}
