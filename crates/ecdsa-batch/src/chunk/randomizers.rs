//! The randomizers, hashed from everything that a batch equation depends on.
//!
//! A forger who could change a key, digest, signature or hint and keep the same randomizers could
//! choose errors that cancel in the sum. The message is bound through its digest.

use sha2::{Digest, Sha512};

use crate::api::{Item, MAX_GROUP, Method, Options};
use crate::math::{Uint, uint_from_bytes};

/// The hash of a chunk so far.
pub struct Seed {
    hash: Sha512,
    /// The bytes in a scalar.
    width: usize,
    /// The bytes in a randomizer.
    length: usize,
}

impl Seed {
    pub fn new(options: &Options, order: &Uint, width: usize, count: usize) -> Self {
        let mut length = if options.half_length && width > 64 { 32 } else { 16 };
        if matches!(options.method, Method::N(_) | Method::S2Prime(_)) {
            // These accept a group of t signatures under any of 2^t choices of sign, which gives a
            // forgery 2^t chances. t more bits make up for that.
            length += MAX_GROUP.div_ceil(8);
        }
        let mut hash = Sha512::new_with_prefix(b"saltflat ECDSA batch seed");
        // The order names the curve.
        hash.update(order.to_be_bytes());
        hash.update([length as u8]);
        hash.update((count as u64).to_le_bytes());
        hash.update(options.randomness);
        Self { hash, width, length }
    }

    /// Hashes a well-formed item, given its e, r and s. The key needs no length before it: that
    /// follows from the first byte of a SEC1 point, and from the header of an SPKI.
    pub fn absorb(&mut self, item: &Item<'_>, numbers: [&Uint; 3]) {
        self.hash.update(item.public_key);
        for number in numbers {
            self.hash.update(&number.to_be_bytes()[Uint::BYTES - self.width..]);
        }
        self.hash.update(item.recovery_id.map_or([0, 0], |id| [1, id]));
    }

    /// An endless run of nonzero randomizers, one for each entry in turn.
    pub fn expand(self) -> impl Iterator<Item = Uint> {
        let Self { hash, length, .. } = self;
        let prefix =
            Sha512::new_with_prefix(b"saltflat ECDSA batch values").chain_update(hash.finalize());
        (0u32..).flat_map(move |counter| {
            let block = prefix.clone().chain_update(counter.to_le_bytes()).finalize();
            let value = move |i| uint_from_bytes(&block[i * length..][..length]).max(Uint::ONE);
            (0..block.len() / length).map(value)
        })
    }
}
