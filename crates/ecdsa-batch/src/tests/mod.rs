//! Tests that look inside: at what an equation accepts by itself, and at the arithmetic.

mod arithmetic;
mod behaviour;
mod forgeries;
mod spki_keys;

use alloc::{vec, vec::Vec};

use testkit::Seeded;

use crate::Randomization::{Ladder, Numeric, Seminumeric};
use crate::chunk::{self, Chunk};
use crate::curves::{K283, K571, P256, P521, Secp256k1};
use crate::driver::route;
use crate::math::{Affine, Field, Group, Projective, Uint, normalize, uint_from_bytes};
use crate::{Curve, Item, Message, Method, Signature, Verifier};

/// The paper's algorithms.
const NAMED: [Method; 7] = [
    Method::NPrime,
    Method::N(Ladder),
    Method::N(Numeric),
    Method::N(Seminumeric),
    Method::S2Prime(Ladder),
    Method::S2Prime(Numeric),
    Method::S2Prime(Seminumeric),
];

/// Makes one test for each curve from a generic function.
macro_rules! on_every_curve {
    ($test:ident) => {
        mod $test {
            use crate::tests::*;
            on_every_curve!($test: p256 P256, p521 P521, secp256k1 Secp256k1, k283 K283, k571 K571);
        }
    };
    ($test:ident: $($name:ident $curve:ident),*) => {$(
        #[test]
        fn $name() {
            super::$test(Lab::<$curve>::new(Curve::$curve));
        }
    )*};
}
use on_every_curve;

/// An item that owns its bytes.
#[derive(Clone)]
struct Signed {
    curve: Curve,
    key: Vec<u8>,
    digest: Vec<u8>,
    signature: Vec<u8>,
    hint: Option<u8>,
}

impl Signed {
    fn item(&self) -> Item<'_> {
        let (message, signature) =
            (Message::Digest(&self.digest), Signature::Fixed(&self.signature));
        Item { recovery_id: self.hint, ..Item::new(self.curve, &self.key, message, signature) }
    }

    fn forged(mut self) -> Self {
        self.digest[5] ^= 1;
        self
    }

    fn hinted(self, hint: Option<u8>) -> Self {
        Self { hint, ..self }
    }
}

fn items(batch: &[Signed]) -> Vec<Item<'_>> {
    batch.iter().map(Signed::item).collect()
}

/// Checks the verdicts of every method.
fn assert_invalid(batch: &[Signed], expected: &[usize]) {
    for method in NAMED.into_iter().chain([Method::Auto, Method::Individual]) {
        let verdict = Verifier::new().method(method).verify(&items(batch));
        assert_eq!(verdict.map_or_else(|error| error.invalid, |()| vec![]), expected, "{method:?}");
        let all_valid = Verifier::new().method(method).all_valid(&items(batch));
        assert_eq!(all_valid, expected.is_empty(), "{method:?}");
    }
}

/// Makes signatures, honest and otherwise, by plain double-and-add.
struct Lab<G: Group> {
    curve: Curve,
    group: G,
    random: Seeded,
}

impl<G: Group> Lab<G> {
    fn new(curve: Curve) -> Self {
        Self { curve, group: G::new(), random: Seeded(7) }
    }

    fn reduce(mut integer: Uint) -> (G::Scalar, u8) {
        let mut j = 0;
        while integer >= G::ORDER {
            (integer, j) = (integer.wrapping_sub(&G::ORDER), j + 1);
        }
        (G::scalar(&integer), j)
    }

    fn scalar(&mut self) -> G::Scalar {
        let excess = Uint::BITS - G::ORDER.bit_width_vartime();
        Self::reduce(uint_from_bytes(&self.random.bytes(Uint::BYTES)).shr_vartime(excess)).0
    }

    fn sum(&self, terms: &[(Uint, Affine<G::F>)]) -> Option<Affine<G::F>> {
        let mut sum = Projective::INFINITY;
        for position in (0..G::ORDER.bit_width_vartime()).rev() {
            sum = self.group.double(&sum);
            for (_, point) in terms.iter().filter(|(k, _)| k.bit_vartime(position)) {
                sum = self.group.add(&sum, point);
            }
        }
        normalize::<G>(&[sum])[0]
    }

    fn times(&self, k: G::Scalar, point: Affine<G::F>) -> Affine<G::F> {
        self.sum(&[(k.to_uint(), point)]).unwrap()
    }

    fn bytes(integer: Uint) -> Vec<u8> {
        integer.to_be_bytes()[Uint::BYTES - G::WIDTH..].to_vec()
    }

    /// The item with these values, whatever its verdict. r and the hint come from `point`.
    fn assemble(
        &self,
        key: Affine<G::F>,
        e: G::Scalar,
        point: Affine<G::F>,
        s: G::Scalar,
    ) -> Signed {
        let (r, j) = Self::reduce(point.x.to_uint());
        let padding = 8 * G::WIDTH as u32 - G::ORDER.bit_width_vartime();
        Signed {
            curve: self.curve,
            key: [vec![4], Self::bytes(key.x.to_uint()), Self::bytes(key.y.to_uint())].concat(),
            digest: Self::bytes(e.to_uint().shl_vartime(padding)),
            signature: [Self::bytes(r.to_uint()), Self::bytes(s.to_uint())].concat(),
            hint: Some(2 * j + u8::from(G::compression_bit(&point))),
        }
    }

    fn r(point: Affine<G::F>) -> G::Scalar {
        Self::reduce(point.x.to_uint()).0
    }

    fn sign(&self, secret: G::Scalar, e: G::Scalar, nonce: G::Scalar) -> Signed {
        let [key, point] = [secret, nonce].map(|k| self.times(k, G::generator()));
        self.assemble(key, e, point, (e + Self::r(point) * secret) * nonce.invert().unwrap())
    }

    /// Valid signatures, from signers who take turns.
    fn honest(&mut self, count: usize, signers: usize) -> Vec<Signed> {
        let secrets: Vec<_> = (0..signers).map(|_| self.scalar()).collect();
        let sign = |i: usize| {
            let (e, nonce) = (self.scalar(), self.scalar());
            self.sign(secrets[i % signers], e, nonce)
        };
        (0..count).map(sign).collect()
    }

    /// An item whose key is chosen so that uG + vQ is `actual`, while r and the hint name `claimed`.
    fn with_chosen_key(&mut self, actual: Affine<G::F>, claimed: Affine<G::F>) -> Signed {
        let (e, s, inverse) = (self.scalar(), self.scalar(), Self::r(claimed).invert().unwrap());
        let terms = [((s * inverse).to_uint(), actual), ((-e * inverse).to_uint(), G::generator())];
        self.assemble(self.sum(&terms).unwrap(), e, claimed, s)
    }

    fn decode(verifier: Verifier, batch: &[Signed]) -> Chunk<G> {
        let (chunk, malformed) = chunk::decode(&verifier.options, &items(batch));
        assert_eq!(malformed, []);
        chunk
    }

    /// The positions that the method's own equations leave to single verification.
    fn doubtful(&self, verifier: Verifier, batch: &[Signed]) -> Vec<usize> {
        let chunk = Self::decode(verifier, batch);
        route::doubtful(&chunk, verifier.options.method).iter().map(|entry| entry.place).collect()
    }

    /// Checks that no equation accepts the last item, under many different randomizers.
    fn assert_never_accepted(&mut self, batch: &[Signed]) {
        for method in NAMED {
            for _ in 0..12 {
                let options = Verifier::new().method(method).extra_randomness(&self.random.array());
                assert!(self.doubtful(options, batch).contains(&(batch.len() - 1)), "{method:?}");
            }
        }
    }
}
