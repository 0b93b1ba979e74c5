//! Invalid signatures that a careless batch equation would accept.

use super::*;
use crate::Cause;
use crate::api::{MAX_GROUP, Options};
use crate::chunk::randomizers::Seed;
use crate::math::uint_from_hex;

type Change<'a> = &'a dyn Fn(&mut Signed);

/// Checks that the batch fools N′ without randomizers, and nothing with them.
fn assert_only_randomizers_stop<G: Group>(lab: &Lab<G>, batch: &[Signed], invalid: &[usize]) {
    assert!(route::holds_unrandomized::<G>(
        &Verifier::new().method(Method::NPrime).options,
        &items(batch)
    ));
    for method in NAMED {
        let doubtful = lab.doubtful(Verifier::new().method(method), batch);
        assert!(invalid.iter().all(|place| doubtful.contains(place)), "{method:?}");
    }
    assert_invalid(batch, invalid);
}

// The paper's section 2.2, first attack.
on_every_curve!(forgeries_with_opposite_s_do_not_cancel);
fn forgeries_with_opposite_s_do_not_cancel<G: Group>(mut lab: Lab<G>) {
    let [secret, e, k, s] = [(); 4].map(|()| lab.scalar());
    let [key, point] = [secret, k].map(|k| lab.times(k, G::generator()));
    let mut batch = lab.honest(2, 1);
    batch.extend([lab.assemble(key, e, point, s), lab.assemble(key, e, G::negate(&point), -s)]);
    assert_only_randomizers_stop(&lab, &batch, &[2, 3]);
}

// The paper's section 2.2, second attack.
on_every_curve!(a_forgers_own_signature_does_not_cover_for_the_victims);
fn a_forgers_own_signature_does_not_cover_for_the_victims<G: Group>(mut lab: Lab<G>) {
    let [d1, d2, e1, e2, k2, s2] = [(); 6].map(|()| lab.scalar());
    let [q1, q2, point2] = [d1, d2, k2].map(|k| lab.times(k, G::generator()));
    let w2 = s2.invert().unwrap();
    let point1 = lab.times(Lab::<G>::r(point2) * w2, q2);
    let s1 = (e1 + Lab::<G>::r(point1) * d1) * (k2 - e2 * w2).invert().unwrap();
    let batch = [lab.assemble(q1, e1, point1, s1), lab.assemble(q2, e2, point2, s2)];
    assert_only_randomizers_stop(&lab, &batch, &[0, 1]);
}

#[test]
fn a_hinted_abscissa_does_not_wrap_around_the_field() {
    let mut lab = Lab::<P256>::new(Curve::P256);
    let actual = P256::generator();
    // r + n = x + p.
    let p = (-<P256 as Group>::F::ONE).to_uint().wrapping_add(&Uint::ONE);
    let r = actual.x.to_uint().wrapping_add(&p).wrapping_sub(&P256::ORDER);
    let claimed = Affine { x: Field::from_uint(&r).unwrap(), y: actual.y };
    let mut signed = lab.with_chosen_key(actual, claimed);
    signed.hint = signed.hint.map(|id| id + 2);
    lab.assert_never_accepted(&[signed.clone()]);
    assert_invalid(&[signed], &[0]);
}

#[test]
fn a_koblitz_point_outside_the_subgroup_is_neither_r_nor_key() {
    fn check<G: Group>(mut lab: Lab<G>) {
        let (zero, one, actual) = (G::F::ZERO, G::F::ONE, G::generator());
        // The points of order 2 and 4.
        for torsion in [Affine { x: zero, y: one }, Affine { x: one, y: zero }] {
            let claimed = lab.sum(&[(Uint::ONE, actual), (Uint::ONE, torsion)]).unwrap();
            let signed = lab.with_chosen_key(actual, claimed);
            lab.assert_never_accepted(core::slice::from_ref(&signed));
            assert_invalid(&[signed], &[0]);
            for key in [torsion, claimed] {
                let signed = lab.assemble(key, G::Scalar::ONE, actual, G::Scalar::ONE);
                assert_eq!(crate::recovery_id(&signed.item()), Err(Cause::KeyNotInGroup));
            }
        }
    }
    check(Lab::<K283>::new(Curve::K283));
    check(Lab::<K571>::new(Curve::K571));
}

#[test]
fn an_r_on_the_twist_joins_no_group() {
    let mut lab = Lab::<P256>::new(Curve::P256);
    // A point of order 3 on the twist, and a key for which uG + vQ is at infinity.
    let r = uint_from_hex("efdde3b32872a9effcf3b94cbf73aa7b39f9683ece9121b9852167f4e3da609b");
    let claimed = Affine { x: Field::from_uint(&r).unwrap(), y: Field::ONE };
    let (e, s) = (lab.scalar(), lab.scalar());
    let key = lab.times(-e * Field::invert(P256::scalar(&r)).unwrap(), P256::generator());
    let mut batch = lab.honest(2, 1);
    batch.push(lab.assemble(key, e, claimed, s));
    lab.assert_never_accepted(&batch);
    // It is set aside at once, so it does not spoil its neighbours' group.
    for method in NAMED {
        assert_eq!(lab.doubtful(Verifier::new().method(method), &batch), [2], "{method:?}");
    }
    assert_invalid(&batch, &[2]);
}

on_every_curve!(a_signature_whose_point_is_at_infinity_is_invalid);
fn a_signature_whose_point_is_at_infinity_is_invalid<G: Group>(mut lab: Lab<G>) {
    let [e, s] = [(); 2].map(|()| lab.scalar());
    let point = G::generator();
    let key = lab.times(-e * Lab::<G>::r(point).invert().unwrap(), point);
    let batch = vec![lab.assemble(key, e, point, s); G::TABLE_THRESHOLD];
    assert_invalid(&batch[..1], &[0]);
    assert_eq!(crate::verify(&items(&batch)).unwrap_err().invalid().len(), batch.len());
}

fn randomizers<G: Group>(options: Verifier, batch: &[Signed]) -> Vec<Uint> {
    Lab::<G>::decode(options, batch).entries.iter().map(|entry| entry.randomizer).collect()
}

on_every_curve!(randomizers_are_long_enough_for_every_choice_of_signs);
fn randomizers_are_long_enough_for_every_choice_of_signs<G: Group>(mut lab: Lab<G>) {
    let batch = vec![lab.honest(1, 1).remove(0); 32];
    let half = if matches!(lab.curve, Curve::P521 | Curve::K571) { 256 } else { 128 };
    for method in NAMED {
        let options = Verifier::new().method(method);
        let extra = if method == Method::NPrime { 0 } else { MAX_GROUP as u32 };
        for (options, bits) in [(options, 128), (options.half_length_randomizers(), half)] {
            let mut values = randomizers::<G>(options, &batch);
            values.sort();
            assert_eq!(values[31].bit_width_vartime(), bits + extra);
            assert!(values.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}

#[test]
fn changing_any_field_changes_every_randomizer() {
    let batch = Lab::<P256>::new(Curve::P256).honest(6, 6);
    let before = randomizers::<P256>(Verifier::new(), &batch);
    let all_differ = |after: Vec<Uint>| before.iter().zip(&after).all(|(a, b)| a != b);
    let other_key = batch[0].key.clone();
    let changes: [Change<'_>; 6] = [
        &|signed| signed.key.clone_from(&other_key),
        &|signed| signed.digest[31] ^= 1,
        &|signed| signed.signature[31] ^= 1,
        &|signed| signed.signature[63] ^= 1,
        &|signed| signed.hint = signed.hint.map(|id| id ^ 1),
        &|signed| signed.hint = None,
    ];
    for change in changes {
        let mut changed = batch.clone();
        change(&mut changed[4]);
        assert!(all_differ(randomizers::<P256>(Verifier::new(), &changed)));
    }
    assert!(all_differ(randomizers::<P256>(Verifier::new(), &batch[..5])));
    assert!(all_differ(randomizers::<P256>(Verifier::new().extra_randomness(&[1; 32]), &batch)));

    let first = |order| Seed::new(&Options::default(), order, 32, 1).expand().next();
    assert_ne!(first(&P256::ORDER), first(&Secp256k1::ORDER));
}

on_every_curve!(malformed_items_fail_only_themselves);
fn malformed_items_fail_only_themselves<G: Group>(mut lab: Lab<G>) {
    let good = lab.honest(1, 1).remove(0);
    let (width, order) = (G::WIDTH, Lab::<G>::bytes(G::ORDER));
    let faults: [(Cause, Change<'_>); 13] = [
        (Cause::KeyEncoding, &|s| s.key.clear()),
        (Cause::KeyEncoding, &|s| s.key = vec![0]),
        (Cause::KeyEncoding, &|s| s.key[0] = 6),
        (Cause::KeyEncoding, &|s| s.key.push(0)),
        (Cause::KeyNotInGroup, &|s| s.key[2 * width] ^= 1),
        (Cause::KeyNotInGroup, &|s| s.key[1..].fill(0)),
        (Cause::KeyNotInGroup, &|s| s.key = [vec![2], vec![255; width]].concat()),
        (Cause::SignatureEncoding, &|s| s.signature.push(0)),
        (Cause::ShortDigest, &|s| s.digest.truncate(19)),
        (Cause::Invalid, &|s| s.signature[..width].fill(0)),
        (Cause::Invalid, &|s| s.signature[width..].fill(0)),
        (Cause::Invalid, &|s| s.signature[..width].copy_from_slice(&order)),
        (Cause::Invalid, &|s| s.signature[width..].copy_from_slice(&order)),
    ];
    let mut batch = vec![good; faults.len() + 3];
    faults.iter().zip(&mut batch[2..]).for_each(|((_, spoil), signed)| spoil(signed));
    let error = crate::verify(&items(&batch)).unwrap_err();
    assert_eq!(error.causes(), faults.map(|(cause, _)| cause));
    assert!(error.failures().eq((2..).zip(faults.map(|(cause, _)| cause))));
    assert_invalid(&batch, &Vec::from_iter(2..2 + faults.len()));
}

on_every_curve!(a_high_s_fails_only_on_request);
fn a_high_s_fails_only_on_request<G: Group>(mut lab: Lab<G>) {
    // With d = 1 and k = 1, s = e + r: the two values on either side of n/2.
    let (one, r) = (G::Scalar::ONE, Lab::<G>::r(G::generator()));
    let half = G::scalar(&G::ORDER.shr_vartime(1));
    let batch = [half, half + one].map(|s| lab.sign(one, s - r, one));
    assert_eq!(crate::verify(&items(&batch)), Ok(()));
    let options = Verifier::new().reject_high_s().extra_randomness(&lab.random.array());
    let error = options.verify(&items(&batch)).unwrap_err();
    assert_eq!((error.invalid(), error.causes()), (&[1][..], &[Cause::HighS][..]));
}

#[test]
fn der_must_be_strict() {
    let parse = |text: &str| {
        let bytes = hex::decode(text.replace(' ', "")).unwrap();
        chunk::encoding::signature(Signature::Der(&bytes), &P256::ORDER, 32)
    };
    assert_eq!(parse("3007 020101 02020080"), Ok([1, 128].map(Uint::from_u8)));
    for bad in [
        "",
        "3003 020101",
        "3106 020101 020101",
        "3006 020101 020101 00",
        "3009 020101 020101 020101",
        "308106 020101 020101",
        "3080 020101 020101 0000",
        "3007 02020001 020101",
        "3006 020181 020101",
        "3005 0200 020101",
        "3007 020101 020101",
    ] {
        assert_eq!(parse(bad), Err(Cause::SignatureEncoding), "{bad}");
    }
    assert_eq!(parse("3006 020100 020101"), Err(Cause::Invalid));
    assert_eq!(parse(&["3055 020101 0250", &"01".repeat(80)].concat()), Err(Cause::Invalid));
}
