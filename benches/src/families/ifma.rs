//! Beside ed25519-simd, which builds only with AVX-512 IFMA enabled for the whole program. It checks
//! eight equations at a time, each on its own, so its time is the same whatever is forged.

use ed25519_simd::{DalekVerifier, VerifyInput, Zip215Verifier};
use saltflat::batch::Verifier;
use saltflat::ed25519::Rules;

use super::Family;
use crate::inputs::{Signed, items, pick, signatures};
use crate::row::Row;

/// A row of `size` signatures, of which every `forged`th is bad.
macro_rules! row {
    ($name:literal, $size:literal, $forged:expr, $rules:expr, $Peer:ty) => {{
        let valid = |i: usize| (i + 1) % $forged != 0;
        let forge = |(i, s): (_, &Signed)| if valid(i % $size) { s.clone() } else { s.forged() };
        let all: &[_] = signatures().iter().enumerate().map(forge).collect::<Vec<_>>().leak();
        let batch = move |call| pick(all.as_chunks::<$size>().0, call).as_slice();
        let (ours, mut theirs) = (Verifier::new().rules($rules), <$Peer>::new());
        Row::new($name, $size, move |call| {
            let verdict = ours.verify(&items(batch(call)));
            let bad = verdict.as_ref().map_or_else(|error| error.invalid(), |()| &[]);
            bad.iter().copied().eq((0..$size).filter(|&i| !valid(i)))
        })
        .peer("ed25519-simd", move |call| {
            let (inputs, mut verdicts) = (batch(call).iter().map(input), [false; $size]);
            theirs.verify_batch(&inputs.collect::<Vec<_>>(), &mut verdicts);
            verdicts.into_iter().eq((0..$size).map(valid))
        })
    }};
}

const NONE: usize = usize::MAX;

pub const FAMILY: Family = Family {
    name: "ifma",
    by_default: false,
    rows: || {
        vec![
            row!("1 signature", 1, NONE, Rules::Zip215, Zip215Verifier),
            row!("8 signatures", 8, NONE, Rules::Zip215, Zip215Verifier),
            row!("64 signatures", 64, NONE, Rules::Zip215, Zip215Verifier),
            row!("1,024 signatures", 1024, NONE, Rules::Zip215, Zip215Verifier),
            row!("1,024 signatures, 1% forged", 1024, 100, Rules::Zip215, Zip215Verifier),
            row!("64 signatures, strict rules", 64, NONE, Rules::Libsodium, DalekVerifier),
        ]
    },
};

fn input(signed: &Signed) -> VerifyInput<'_> {
    VerifyInput {
        public_key: signed.public_key,
        signature: signed.signature,
        message: &signed.message,
    }
}
