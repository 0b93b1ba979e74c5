//! The choices that a caller has in how a batch is checked.

/// The most signatures in one equation of N or S2′, whose time doubles with each.
pub const MAX_GROUP: usize = 8;

/// How a batch is checked. It changes the speed, never a verdict.
///
/// The names are those of Karati, Das and Roychoudhury, "Randomized Batch Verification of Standard
/// ECDSA Signatures". Items that a method cannot use or does not accept are verified one by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// N′ for items with a recovery id, tables for signers who repeat, and the rest one by one.
    #[default]
    Auto,
    /// One by one. Only inversions and the decoding of keys are shared.
    Individual,
    /// Algorithm N: tries every sign of every R, in groups of at most 8.
    ///
    /// On a Koblitz curve r leaves several choices for x(R), so it needs recovery ids there.
    N(Randomization),
    /// Algorithm N′: one multi-scalar multiplication for all the items that have a recovery id.
    NPrime,
    /// Algorithm S2′: keeps each y(R) as a symbol and eliminates them, in groups of at most 8.
    ///
    /// Like N, it needs recovery ids on a Koblitz curve.
    S2Prime(Randomization),
}

/// How N and S2′ multiply a point R by its randomizer, when only x(R) is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Randomization {
    /// Montgomery's ladder, which never needs y.
    Ladder,
    /// Solves for one of the two y, then multiplies as usual.
    Numeric,
    /// Leaves y unknown. Each multiple's y-coordinate is linear in it, so only the coefficient
    /// is computed.
    Seminumeric,
}

/// What the methods of [`Verifier`](crate::Verifier) set, apart from threading.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub method: Method,
    pub reject_high_s: bool,
    /// Whether randomizers have 256 bits instead of 128 on P-521 and K-571.
    pub half_length: bool,
    /// The caller's addition to the randomizers' seed.
    pub randomness: [u8; 32],
}
