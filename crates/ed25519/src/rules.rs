//! The sets of verification rules.

use saltflat_edwards::internal::{Cofactor, Decoded};

use crate::Error;

/// Whose verdicts to give on signatures that no honest signer makes.
///
/// ```
/// # mod saltflat { pub use saltflat_ed25519 as ed25519; }
/// use saltflat::ed25519::{Rules, Signature, VerifyingKey};
///
/// // With the identity as both key and R, and S = 0, the equation holds for every message.
/// let mut bytes = [0; 64];
/// bytes[0] = 1;
/// let key = VerifyingKey::try_from(&bytes[..32])?;
/// let signature = Signature::from_bytes(&bytes);
/// assert!(key.verify_with(Rules::Zip215, b"anything", &signature).is_ok());
/// assert!(key.verify_with(Rules::Standard, b"anything", &signature).is_err());
/// # Ok::<(), saltflat_ed25519::Error>(())
/// ```
///
/// All accept every honest signature, and reject S ≥ ℓ and points off the curve. Under each,
/// single, prepared, streamed and batch verification agree, on every backend.
///
/// | Rules | Equation | Non-canonical A / R | Small-order A / R |
/// | --- | --- | --- | --- |
/// | `Standard` | cofactored | reject / reject | reject / allow |
/// | `Rfc8032` | cofactored | reject / reject | allow / allow |
/// | `Zip215` | cofactored | allow / allow | allow / allow |
/// | `Simd0376` | cofactored | reject / reject | reject / reject |
/// | `Libsodium` | cofactorless | reject / reject | reject / reject |
/// | `Ref10` | cofactorless | allow / reject | allow / allow |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    // New rules go last: callers may have stored `rules as u8`.
    /// RFC 8032, except that a key of small order, such as a zeroed one, verifies nothing.
    #[default]
    Standard,
    /// RFC 8032 and the Ed25519 paper.
    Rfc8032,
    /// Zcash's ZIP 215, as in ed25519-zebra.
    Zip215,
    /// libsodium, and ed25519-dalek's `verify_strict`, and so whatever checks with one of those.
    #[doc(alias = "verify_strict")]
    Libsodium,
    /// OpenSSL, and ed25519-dalek's `verify`.
    Ref10,
    /// The proposal SIMD-0376, as in the solana-ed25519 crate: `Standard`, except that R may not have
    /// small order. It accepts signatures that `verify_strict` refuses. To agree with nodes that call
    /// that, use [`Libsodium`](Self::Libsodium).
    Simd0376,
}

/// What one set of rules checks: its row of the table in the documentation of [`Rules`].
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Which equation to check.
    pub cofactor: Cofactor,
    key: Allowed,
    r: Allowed,
}

/// Which unusual points may stand in one place, as the key or as R.
#[derive(Clone, Copy, Debug)]
struct Allowed {
    non_canonical: bool,
    small_order: bool,
}

impl Policy {
    /// The row for these rules.
    pub fn of(rules: Rules) -> Self {
        const NEITHER: Allowed = Allowed { non_canonical: false, small_order: false };
        const SMALL: Allowed = Allowed { non_canonical: false, small_order: true };
        const BOTH: Allowed = Allowed { non_canonical: true, small_order: true };
        let (cofactor, key, r) = match rules {
            Rules::Standard => (Cofactor::Cleared, NEITHER, SMALL),
            Rules::Rfc8032 => (Cofactor::Cleared, SMALL, SMALL),
            Rules::Zip215 => (Cofactor::Cleared, BOTH, BOTH),
            Rules::Simd0376 => (Cofactor::Cleared, NEITHER, NEITHER),
            Rules::Libsodium => (Cofactor::Kept, NEITHER, NEITHER),
            Rules::Ref10 => (Cofactor::Kept, BOTH, SMALL),
        };
        Self { cofactor, key, r }
    }

    /// Refuses a key that these rules do not allow.
    pub fn admit_key(&self, key: &Decoded) -> Result<(), Error> {
        if !key.canonical && !self.key.non_canonical {
            Err(Error::KeyNotCanonical)
        } else if key.small_order && !self.key.small_order {
            Err(Error::KeySmallOrder)
        } else {
            Ok(())
        }
    }

    /// Whether these rules allow a signature's R.
    pub fn admits_r(&self, r: &Decoded) -> bool {
        (r.canonical || self.r.non_canonical) && (!r.small_order || self.r.small_order)
    }

    pub(crate) fn admits_small_order_r(&self) -> bool {
        self.r.small_order
    }
}

/// A search of the reference goes by these, and must not take a proposal for its network.
#[test]
fn the_only_alias_is_verify_strict() {
    let aliases =
        include_str!("rules.rs").lines().filter_map(|it| it.trim().strip_prefix("#[doc("));
    assert!(aliases.eq([r#"alias = "verify_strict")]"#]));
}
