//! Repeatable inputs with their expected results.
//!
//! saltflat computes the results, and every peer in a row must then reproduce them.

use std::sync::LazyLock;

use saltflat::batch::Item;
use saltflat::ed25519::SigningKey;
use saltflat::x25519::{self, PublicKey, StaticSecret};
use sha2::{Digest, Sha512};

/// The longest message that fits a Solana packet, where SHA-512 starts to count.
pub const LONG: usize = 1232;

/// How many inputs a single operation rotates through: too many for a branch predictor to learn.
pub const ROTATION: usize = 256;

/// Up to 64 random-looking bytes that depend only on the arguments.
pub fn bytes<const N: usize>(label: &str, index: usize) -> [u8; N] {
    let digest = Sha512::digest(format!("{label} {index}"));
    *digest.first_chunk().expect("at most 64 bytes")
}

/// The input of call number `call`.
pub fn pick<T>(inputs: &[T], call: usize) -> &T {
    &inputs[call % inputs.len()]
}

/// The `size` consecutive inputs of call number `call`.
pub fn window<T>(inputs: &[T], size: usize, call: usize) -> &[T] {
    let start = call * size % (inputs.len() - size + 1);
    &inputs[start..start + size]
}

/// A signed message, as the bytes that a verifier receives, and the seed of its key.
#[derive(Clone, Debug)]
pub struct Signed {
    pub seed: [u8; 32],
    pub public_key: [u8; 32],
    pub message: Vec<u8>,
    pub signature: [u8; 64],
}

impl Signed {
    /// `count` different messages; message `i` is signed by signer `i % signers`.
    pub fn many(count: usize, signers: usize) -> Vec<Self> {
        Self::of_length(59, count, signers)
    }

    /// The same with messages of this many bytes.
    pub fn of_length(length: usize, count: usize, signers: usize) -> Vec<Self> {
        let sign = |index| {
            let seed = bytes("seed", index % signers);
            let key = SigningKey::from_bytes(&seed);
            let message: Vec<_> =
                bytes::<64>("message", index).into_iter().cycle().take(length).collect();
            Self {
                seed,
                public_key: key.verifying_key().to_bytes(),
                signature: key.sign(&message).to_bytes(),
                message,
            }
        };
        (0..count).map(sign).collect()
    }

    /// The same with another message, so that only the equation can reject it.
    pub fn forged(&self) -> Self {
        let mut forged = self.clone();
        forged.message[0] ^= 1;
        forged
    }

    /// saltflat's verdict, starting from the bytes.
    pub fn verify(&self) -> bool {
        use saltflat::ed25519::{Rules, verify};

        verify(Rules::Standard, &self.public_key, &self.message, &self.signature).is_ok()
    }
}

/// Signatures by a different key each.
pub fn signatures() -> &'static [Signed] {
    static SIGNATURES: LazyLock<Vec<Signed>> = LazyLock::new(|| Signed::many(17000, 17000));
    &SIGNATURES
}

/// The batch that a caller would build from these signatures.
pub fn items(batch: &[Signed]) -> Vec<Item<'_>> {
    let items = batch.iter();
    items.map(|s| Item::new(&s.public_key, &s.message, &s.signature)).collect()
}

/// X25519 exchanges, as parallel arrays.
#[derive(Debug, Default)]
pub struct Exchanges {
    pub secrets: Vec<[u8; 32]>,
    pub their_keys: Vec<[u8; 32]>,
    pub shared: Vec<[u8; 32]>,
}

/// [`ROTATION`] exchanges, each between two fresh parties.
pub fn exchanges() -> &'static Exchanges {
    static EXCHANGES: LazyLock<Exchanges> = LazyLock::new(|| {
        let mut all = Exchanges::default();
        for index in 0..ROTATION {
            let secret = bytes("our secret", index);
            let theirs = StaticSecret::from_bytes(&bytes("their secret", index));
            let their_key = PublicKey::from(&theirs).to_bytes();
            all.secrets.push(secret);
            all.their_keys.push(their_key);
            all.shared.push(x25519::x25519(secret, their_key));
        }
        all
    });
    &EXCHANGES
}

/// ed25519-dalek's verdict on a whole batch, starting from the bytes.
#[cfg(any(feature = "curve25519-peers", target_feature = "avx512ifma"))]
pub fn dalek_batch(batch: &[Signed]) -> bool {
    let parse = |s: &Signed| ed25519_dalek::VerifyingKey::from_bytes(&s.public_key).unwrap();
    let keys: Vec<_> = batch.iter().map(parse).collect();
    let messages: Vec<_> = batch.iter().map(|s| &s.message[..]).collect();
    let signatures: Vec<_> = batch.iter().map(|s| s.signature.into()).collect();
    ed25519_dalek::verify_batch(&messages, &signatures, &keys).is_ok()
}
