//! The randomizers, hashed from everything that a batch equation depends on.
//!
//! If a forger could change any one value without changing them all, errors could be made to
//! cancel. The message is bound through its digest.

use sha2::{Digest, Sha512};

use crate::math::{Uint, uint_from_bytes};
use crate::{Item, Method, Verifier, unsigned::MAX_GROUP};

/// The hash of a chunk so far.
pub struct Seed {
    hash: Sha512,
    /// The bytes in a scalar.
    width: usize,
    /// The bytes in a randomizer.
    length: usize,
}

impl Seed {
    pub fn new(options: &Verifier, order: &Uint, width: usize, count: usize) -> Self {
        let mut length = if options.half_length && width > 64 { 32 } else { 16 };
        if matches!(options.method, Method::N(_) | Method::S2Prime(_)) {
            // A group of t offers a forger 2^t choices of sign, so it needs t more bits.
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

    /// Binds a well-formed item, given its e, r and s. A key's first byte fixes its length.
    pub fn absorb(&mut self, item: &Item<'_>, numbers: [&Uint; 3]) {
        self.hash.update(item.public_key);
        for number in numbers {
            self.hash.update(&number.to_be_bytes()[Uint::BYTES - self.width..]);
        }
        self.hash.update(item.recovery_id.map_or([0, 0], |id| [1, id]));
    }

    /// One nonzero value for each position.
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
