//! The `group` and `ff` traits and serde's forms, against dalek's, and under a published crate that is
//! generic over them.

use curve25519_dalek as dalek;
use group::{
    Group, GroupEncoding,
    ff::{Field, PrimeField},
};
use saltflat::edwards::{EdwardsPoint, MontgomeryPoint, RistrettoPoint, Scalar, serde_dalek};
use testkit::Seeded;
use vsss_rs::{
    DefaultShare, FeldmanVerifierSet, IdentifierPrimeField, ReadableShareSet, ValueGroup, feldman,
};

struct Generator(Seeded);

impl rand_core::TryCryptoRng for Generator {}

impl rand_core::TryRng for Generator {
    type Error = std::convert::Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Ok(self.0.word() as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Ok(self.0.word())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.fill_with(|| self.0.word() as u8);
        Ok(())
    }
}

/// Feldman's verifiable secret sharing, as vsss-rs has it.
fn share_and_verify<G: Group<Scalar = Scalar> + GroupEncoding + Default>() {
    type Share = DefaultShare<IdentifierPrimeField<Scalar>, IdentifierPrimeField<Scalar>>;

    let mut generator = Generator(Seeded(1));
    let secret = IdentifierPrimeField(<Scalar as Field>::random(&mut generator));
    let (mut shares, commitments) =
        feldman::split_secret::<Share, ValueGroup<G>>(3, 5, &secret, None, &mut generator).unwrap();
    let verify = |share: &Share| commitments.verify_share(share).is_ok();
    assert!(shares.iter().all(verify));
    assert_eq!(shares.split_off(2).combine().unwrap(), secret);
    shares[0].value.0 += Scalar::ONE;
    assert!(!verify(&shares[0]));
}

#[test]
fn vsss_rs_runs_on_both_groups() {
    share_and_verify::<RistrettoPoint>();
    share_and_verify::<EdwardsPoint>();
}

/// What a generic caller can see of a field.
fn field_results<F: PrimeField<Repr = [u8; 32]>>() -> Vec<Option<[u8; 32]>> {
    let constants =
        [F::TWO_INV, F::MULTIPLICATIVE_GENERATOR, F::ROOT_OF_UNITY, F::ROOT_OF_UNITY_INV, F::DELTA];
    let sizes = [F::NUM_BITS, F::CAPACITY, F::S].map(|size| F::from(size.into()));
    let mut results: Vec<_> = constants.into_iter().chain(sizes).map(Some).collect();
    let mut generator = Generator(Seeded(2));
    for x in [F::ZERO, F::ONE, F::from_u128(u128::MAX)]
        .into_iter()
        .chain((0..20).map(|_| F::random(&mut generator)))
    {
        let (was_square, root) = F::sqrt_ratio(&x, &F::from(3));
        let flags = [was_square, x.is_odd()].map(|flag| Some(F::from(flag.unwrap_u8().into())));
        results.extend([
            Some(x.double()),
            Some(root.square()),
            x.invert().into(),
            x.sqrt().map(|r| r.square()).into(),
        ]);
        results.extend(flags);
    }
    for numerator in [F::ZERO, F::ONE] {
        let (was_square, root) = F::sqrt_ratio(&numerator, &F::ZERO);
        results.push(Some(root).filter(|_| was_square.into()));
    }
    results.push(F::from_repr([0xff; 32]).into());
    results.into_iter().map(|result| result.map(|x| x.to_repr())).collect()
}

#[test]
fn scalars_are_the_field_that_dalek_s_are() {
    assert_eq!(Scalar::MODULUS, dalek::Scalar::MODULUS);
    assert_eq!(field_results::<Scalar>(), field_results::<dalek::Scalar>());
}

fn group_results<G: Group + GroupEncoding<Repr = [u8; 32]>>() -> Vec<Option<[u8; 32]>> {
    assert!(bool::from(
        G::identity().is_identity() & !G::random(&mut Generator(Seeded(3))).is_identity()
    ));
    let (mut seeded, scalar) = (Seeded(4), G::Scalar::from(7).invert().unwrap());
    let results = (0..100).map(|_| G::from_bytes(&seeded.array()).into());
    let results =
        results.chain([G::identity(), G::generator(), G::mul_by_generator(&scalar)].map(Some));
    results
        .map(|point: Option<G>| point.map(|point| (point.double() * scalar).to_bytes()))
        .collect()
}

#[test]
fn points_are_the_groups_that_dalek_s_are() {
    assert_eq!(group_results::<RistrettoPoint>(), group_results::<dalek::RistrettoPoint>());
    assert_eq!(group_results::<EdwardsPoint>(), group_results::<dalek::EdwardsPoint>());
}

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct AsDalek(
    #[serde(with = "serde_dalek")] Scalar,
    #[serde(with = "serde_dalek")] EdwardsPoint,
    #[serde(with = "serde_dalek")] RistrettoPoint,
    #[serde(with = "serde_dalek")] MontgomeryPoint,
);

#[test]
fn serde_has_our_form_and_dalek_s() {
    let (s, t) = (Scalar::from(7).invert(), dalek::Scalar::from(7u64).invert());
    let (p, q) = (EdwardsPoint::mul_base(&s), dalek::EdwardsPoint::mul_base(&t));
    let ours = (s, p, RistrettoPoint::mul_base(&s), p.to_montgomery());
    let theirs = (t, q, dalek::RistrettoPoint::mul_base(&t), q.to_montgomery());

    let (stored, same) =
        (postcard::to_allocvec(&theirs).unwrap(), AsDalek(ours.0, ours.1, ours.2, ours.3));
    assert_eq!(postcard::to_allocvec(&same).unwrap(), stored);
    assert_eq!(postcard::from_bytes::<AsDalek>(&stored).unwrap(), same);

    let json = serde_json::to_string(&ours).unwrap();
    assert!(json.starts_with(&format!("[\"{}\",", hex::encode(s.to_bytes()))));
    for json in [json, serde_json::to_string(&theirs).unwrap()] {
        assert_eq!(ours, serde_json::from_str(&json).unwrap());
    }
    assert_eq!(ours, postcard::from_bytes(&postcard::to_allocvec(&ours).unwrap()).unwrap());
    let too_large = serde_json::from_value::<Scalar>("ff".repeat(32).into()).unwrap_err();
    assert_eq!(too_large.to_string(), "the scalar is not below the group's order");
}
