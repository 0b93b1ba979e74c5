//! The public scalars and points against big integers and curve25519-dalek.

use curve25519_dalek as dalek;
use proptest::prelude::*;
use saltflat_edwards::{EdwardsPoint, Error, MontgomeryPoint, Scalar};
use subtle::{Choice, ConditionallySelectable};
use testkit::model::{self, edgy_bytes, ell, int, p};

fn scalars(bytes: [u8; 32]) -> (Scalar, dalek::Scalar) {
    (Scalar::from_bytes_mod_order(&bytes), dalek::Scalar::from_bytes_mod_order(bytes))
}

/// A point of any order, in both libraries.
fn points() -> impl Strategy<Value = (EdwardsPoint, dalek::EdwardsPoint)> {
    (edgy_bytes(), 0..8usize).prop_map(|(bytes, torsion)| {
        let theirs = dalek::EdwardsPoint::mul_base(&scalars(bytes).1);
        let theirs = theirs + dalek::constants::EIGHT_TORSION[torsion];
        (EdwardsPoint::from_bytes(&theirs.compress().0).unwrap(), theirs)
    })
}

#[track_caller]
fn same(ours: EdwardsPoint, theirs: dalek::EdwardsPoint) {
    assert_eq!(ours.to_bytes(), theirs.compress().0);
}

proptest! {
    #![proptest_config(testkit::seeded(1000))]

    #[test]
    fn scalars_match_big_integers(a in edgy_bytes(), b in edgy_bytes()) {
        let (x, y) = (model::from_bytes(&a), model::from_bytes(&b));
        let check = |scalar: Scalar, expected: model::BigUint| {
            assert_eq!(scalar.to_bytes(), model::to_bytes(&(expected % ell())));
        };
        let wide = [a, b].concat().try_into().unwrap();
        check(Scalar::from_bytes_mod_order_wide(&wide), &x + (&y << 256));
        let canonical = Scalar::from_canonical_bytes(&a).into_option();
        prop_assert_eq!(canonical.map(|scalar| scalar.to_bytes()), (x < ell()).then_some(a));

        let (a, b) = (scalars(a).0, scalars(b).0);
        check(a + b, &x + &y);
        check(a - b, &x + ell() - &y % ell());
        check(a * b, &x * &y);
        check(-a, ell() - &x % ell());
        check(a.invert(), x.modinv(&ell()).unwrap_or_default());
        check(Scalar::conditional_select(&a, &b, Choice::from(1)), y.clone());
        prop_assert_eq!(a == b, x % ell() == y % ell());
    }
}

proptest! {
    #![proptest_config(testkit::seeded(100))]

    #[test]
    fn points_match_dalek((p, their_p) in points(), (q, their_q) in points(), s in edgy_bytes(), t in edgy_bytes()) {
        same(EdwardsPoint::mul_base_clamped(&s), dalek::EdwardsPoint::mul_base_clamped(s));
        let ((s, their_s), (t, their_t)) = (scalars(s), scalars(t));
        same(p + q, their_p + their_q);
        same(p - q, their_p - their_q);
        same(-p.double(), -(their_p + their_p));
        same(p.mul_by_cofactor(), their_p.mul_by_cofactor());
        same(p * s, their_p * their_s);
        same(EdwardsPoint::conditional_select(&p, &q, Choice::from(1)), their_q);
        same(
            EdwardsPoint::double_base_mul_vartime(&s, &p, &t),
            their_p * their_s + dalek::EdwardsPoint::mul_base(&their_t),
        );
        prop_assert_eq!(p == q, their_p == their_q);
        prop_assert_eq!(p.is_small_order(), their_p.is_small_order());
        prop_assert_eq!(p.is_torsion_free(), their_p.is_torsion_free());
        prop_assert_eq!(p.to_montgomery().to_bytes(), their_p.to_montgomery().0);
    }

    #[test]
    fn the_montgomery_curve_matches_dalek(u in edgy_bytes(), s in edgy_bytes(), odd: bool) {
        let (ours, theirs) = (MontgomeryPoint::from_bytes(&u), dalek::MontgomeryPoint(u));
        prop_assert_eq!(ours.mul_clamped(&s).to_bytes(), theirs.mul_clamped(s).0);
        prop_assert_eq!((ours * scalars(s).0).to_bytes(), (theirs * scalars(s).1).0);
        let expected = theirs.to_edwards(odd.into()).map(|point| point.compress().0);
        let expected = expected.filter(|bytes| (bytes[31] >> 7 == 1) == odd);
        prop_assert_eq!(ours.to_edwards(odd).ok().map(|point| point.to_bytes()), expected);
    }
}

#[cfg(feature = "alloc")]
mod sums {
    use saltflat_edwards::Method;

    use super::*;

    fn check(terms: &[([u8; 32], (EdwardsPoint, dalek::EdwardsPoint))]) {
        let expected = terms.iter().map(|(s, point)| point.1 * scalars(*s).1).sum();
        for method in [Method::Auto, Method::Straus, Method::Pippenger, Method::BosCoster] {
            let terms = terms.iter().map(|(s, point)| (scalars(*s).0, point.0));
            same(EdwardsPoint::multiscalar_mul_vartime(method, terms), expected);
        }
    }

    proptest! {
        #![proptest_config(testkit::seeded(20))]

        #[test]
        fn every_method_matches_dalek(terms in prop::collection::vec((edgy_bytes(), points()), 0..70)) {
            check(&terms);
        }

        /// Bos–Coster as printed would not finish these.
        #[test]
        fn uneven_and_equal_scalars(points in prop::collection::vec(points(), 3)) {
            let (huge, top) = (int(1) << 252, ell() - int(1));
            for scalars in [
                vec![],
                vec![int(0)],
                vec![top.clone()],
                vec![huge, int(1)],
                vec![top.clone(), &top - int(1), int(0)],
                vec![top; 3],
            ] {
                check(&scalars.iter().map(model::to_bytes).zip(points.clone()).collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn refusals_name_their_cause() {
    let decode = |y| EdwardsPoint::from_bytes(&model::to_bytes(&y));
    assert_eq!(decode(int(2)), Err(Error::NotOnCurve));
    assert_eq!(decode(p() + int(1)), Err(Error::NotCanonical));
    assert_eq!(decode((int(1) << 255) + int(1)), Err(Error::NotCanonical));
    let error = EdwardsPoint::try_from(&[0; 31][..]).unwrap_err();
    assert!(error.to_string().contains("expected 32 bytes, got 31"));
    let minus_one = MontgomeryPoint::from_bytes(&model::to_bytes(&(p() - int(1))));
    assert_eq!(minus_one.to_edwards(false), Err(Error::NotOnCurve));
}
