//! Valid signatures: what the equations accept by themselves, and what falls back.

use super::*;

const NONE: [usize; 0] = [];

on_every_curve!(each_equation_accepts_valid_batches_without_fallback);
fn each_equation_accepts_valid_batches_without_fallback<G: Group>(mut lab: Lab<G>) {
    let signed = [lab.honest(8, 1), lab.honest(3, 3)].concat();
    for method in NAMED {
        // N and S2′ are for standard signatures, but on a Koblitz curve they need j.
        let needs_hint = G::BINARY || method == Method::NPrime;
        let strip = |s: &Signed| s.clone().hinted(s.hint.filter(|_| needs_hint));
        let batch: Vec<_> = signed.iter().map(strip).collect();
        let options = Verifier::new().method(method);
        for size in [1, 2, 3, 4, 5, 6, 7, 11] {
            assert_eq!(lab.doubtful(options, &batch[11 - size..]), NONE, "{method:?} of {size}");
        }
        assert_eq!(lab.doubtful(options.half_length_randomizers(), &batch[6..]), NONE);
    }
    assert_eq!(lab.doubtful(Verifier::new(), &signed), NONE);
}

on_every_curve!(a_wrong_hint_falls_back);
fn a_wrong_hint_falls_back<G: Group>(mut lab: Lab<G>) {
    let mut batch = lab.honest(3, 2);
    let right = batch[1].hint.unwrap();
    assert_eq!(crate::recovery_id(&batch[1].item()), Ok(right));
    for wrong in [right ^ 1, right ^ 2, 27, 255] {
        batch[1].hint = Some(wrong);
        assert!(lab.doubtful(Verifier::new().method(Method::NPrime), &batch).contains(&1));
        assert_invalid(&batch, &[]);
    }
}

#[test]
fn an_abscissa_above_the_order_falls_back() {
    let mut lab = Lab::<P256>::new(Curve::P256);
    let x = Field::from_uint(&P256::ORDER.wrapping_add(&Uint::from_u8(3))).unwrap();
    let point = lab.group.lift(x, false).unwrap();
    let signed = lab.with_chosen_key(point, point);
    assert_eq!(crate::recovery_id(&signed.item()), Ok(2));
    let mut batch = lab.honest(2, 2);
    batch.push(signed);
    assert_eq!(lab.doubtful(Verifier::new(), &batch), NONE);
    batch[2].hint = None;
    for method in NAMED {
        assert!(lab.doubtful(Verifier::new().method(method), &batch).contains(&2));
    }
    assert_invalid(&batch, &[]);
}

#[test]
fn koblitz_hints_carry_j_and_items_without_one_go_alone() {
    let mut lab = Lab::<K283>::new(Curve::K283);
    let batch = lab.honest(24, 24);
    assert!((0..4).all(|j| batch.iter().any(|signed| signed.hint.unwrap() / 2 == j)));
    let bare: Vec<_> = batch.iter().map(|signed| signed.clone().hinted(None)).collect();
    for method in NAMED {
        assert_eq!(lab.doubtful(Verifier::new().method(method), &batch), NONE);
        assert_eq!(lab.doubtful(Verifier::new().method(method), &bare).len(), bare.len());
    }
    for (bare, signed) in bare.iter().zip(&batch) {
        assert_eq!(crate::recovery_id(&bare.item()).ok(), signed.hint);
    }
    assert_invalid(&bare, &[]);
}

on_every_curve!(equal_and_opposite_points_are_accepted);
fn equal_and_opposite_points_are_accepted<G: Group>(mut lab: Lab<G>) {
    let [secret, e, nonce] = [(); 3].map(|()| lab.scalar());
    let batch = [nonce, nonce, -nonce].map(|nonce| lab.sign(secret, e, nonce));
    for method in NAMED {
        assert_eq!(lab.doubtful(Verifier::new().method(method), &batch), NONE, "{method:?}");
    }
    // The key G with u = v makes single verification add a point to itself.
    let r = Lab::<G>::r(lab.times(nonce, G::generator()));
    assert_invalid(&[lab.sign(G::Scalar::ONE, r, nonce)], &[]);
}

// With every randomizer 1, the sums R + (−R) and R + R arise, which random ones all but rule out.
on_every_curve!(a_sum_at_infinity_is_accepted_and_a_zero_denominator_falls_back);
fn a_sum_at_infinity_is_accepted_and_a_zero_denominator_falls_back<G: Group>(mut lab: Lab<G>) {
    let [secret, e, nonce] = [(); 3].map(|()| lab.scalar());
    let batch = [nonce, -nonce, nonce].map(|nonce| lab.sign(secret, e, nonce));
    for method in NAMED {
        let options = Verifier::new().method(method).options;
        let holds = |batch| route::holds_unrandomized::<G>(&options, &items(batch));
        assert!(holds(&batch[..2]), "{method:?}");
        assert_eq!(holds(&batch), !matches!(method, Method::S2Prime(_)), "{method:?}");
    }
}

on_every_curve!(a_signer_table_gives_the_same_verdicts);
fn a_signer_table_gives_the_same_verdicts<G: Group>(mut lab: Lab<G>) {
    let mut batch = [lab.honest(2 * G::TABLE_THRESHOLD, 2), lab.honest(1, 1)].concat();
    batch.iter_mut().for_each(|signed| signed.hint = None);
    batch[3] = batch[3].clone().forged();
    assert_eq!(crate::verify(&items(&batch)).unwrap_err().invalid(), [3]);
    assert!(!Verifier::new().all_valid(&items(&batch)));
}

#[test]
fn the_search_clears_most_of_a_batch_and_a_hopeless_one_is_not_summed() {
    let mut lab = Lab::<P256>::new(Curve::P256);
    let honest = lab.honest(256, 100);
    for bad in [0, 100, 255] {
        let mut batch = honest.clone();
        batch[bad] = batch[bad].clone().forged();
        let doubtful = lab.doubtful(Verifier::new(), &batch);
        assert!(doubtful.contains(&bad) && doubtful.len() <= 8, "{doubtful:?}");
    }
    let forged: Vec<_> = honest.iter().cloned().map(Signed::forged).collect();
    let misled: Vec<_> = honest.iter().map(|s| s.clone().hinted(s.hint.map(|id| id ^ 1))).collect();
    for batch in [&forged, &misled] {
        assert!(!crate::methods::signed::is_promising(&Lab::<P256>::decode(
            Verifier::new(),
            batch
        )));
    }
    assert_eq!(crate::verify(&items(&forged)).unwrap_err().invalid().len(), 256);
    assert_eq!(crate::verify(&items(&misled)), Ok(()));
    assert!(Verifier::new().all_valid(&items(&misled)) && Verifier::new().all_valid(&[]));
}

#[test]
fn long_batches_of_mixed_curves_keep_their_indices() {
    let pool =
        [Lab::<P256>::new(Curve::P256).honest(9, 3), Lab::<K283>::new(Curve::K283).honest(1, 1)];
    let mut batch: Vec<_> = pool.concat().into_iter().cycle().take(4600).collect();
    let bad = [0, 9, 2500, 4599];
    bad.iter().for_each(|&i| batch[i] = batch[i].clone().forged());
    assert_eq!(crate::verify(&items(&batch)).unwrap_err().invalid(), bad);
    #[cfg(feature = "rayon")]
    assert_eq!(Verifier::new().parallel().verify(&items(&batch)).unwrap_err().invalid(), bad);
}

#[test]
fn all_valid_looks_at_every_chunk() {
    let mut honest = Lab::<P256>::new(Curve::P256).honest(40, 8);
    honest.extend(Lab::<K283>::new(Curve::K283).honest(2, 1));
    for verifier in [
        Verifier::new(),
        #[cfg(feature = "rayon")]
        Verifier::new().parallel(),
    ] {
        assert!(verifier.all_valid(&items(&honest)));
        for bad in 0..honest.len() {
            let mut batch = honest.clone();
            batch[bad] = batch[bad].clone().forged();
            assert!(!verifier.all_valid(&items(&batch)), "{bad}");
        }
    }
}
