//! The fast routes against plain double-and-add.

use super::*;
use crate::math::{Chain, Sums, Table, follow_all, multiscalar, odd_multiples};

/// Scalars whose digits carry, end early or vanish, and then ordinary ones.
fn scalars<G: Group>(lab: &mut Lab<G>) -> Vec<Uint> {
    let below_order = [1, 2, 255].map(|gap| G::ORDER.wrapping_sub(&Uint::from_u8(gap)));
    let small = [0, 1, 2, 15, 16, 17, 255, 257, u128::MAX].map(Uint::from_u128);
    let ordinary = [(); 4].map(|()| lab.scalar().to_uint());
    [&small[..], &below_order, &ordinary].concat()
}

on_every_curve!(the_constants_describe_a_group);
fn the_constants_describe_a_group<G: Group>(lab: Lab<G>) {
    assert_eq!(lab.curve.signature_len(), 2 * G::WIDTH);
    let base = G::generator();
    assert!(lab.group.contains(&base));
    assert!(lab.sum(&[(G::ORDER, base)]).is_none());
    for point in [base, G::negate(&base)] {
        assert!(lab.group.lift(point.x, G::compression_bit(&point)) == Some(point));
    }
}

on_every_curve!(chains_and_tables_multiply);
fn chains_and_tables_multiply<G: Group>(mut lab: Lab<G>) {
    let (scalars, group, base) = (scalars(&mut lab), &lab.group, G::generator());
    let odd = [2, 4, 5, 8].map(|width| odd_multiples(group, &[base], width));
    let tables = [1, 30, 4096].map(|uses| Table::new(group, &base, uses));
    for k in scalars {
        let chains = odd.iter().map(|table| Chain::new::<G>(&[(k, false, table)])).collect();
        let mut sums = Sums::new(group, tables.len());
        tables.iter().enumerate().for_each(|(slot, table)| table.add_multiple(&k, slot, &mut sums));
        let expected = lab.sum(&[(k, base)]);
        assert!(follow_all(group, chains).into_iter().chain(sums.finish()).all(|p| p == expected));
    }
}

// Both terms have one point, so sums meet their addends, cancel, and start again.
on_every_curve!(many_chains_go_in_step);
fn many_chains_go_in_step<G: Group>(mut lab: Lab<G>) {
    let (scalars, group, base) = (scalars(&mut lab), &lab.group, G::generator());
    let tables = [2, 5].map(|width| odd_multiples(group, &[base], width));
    let (mut chains, mut expected) = (Vec::new(), Vec::new());
    let multiples = Vec::from_iter(scalars.iter().map(|&k| (k, lab.sum(&[(k, base)]))));
    for (i, &(k, first)) in multiples.iter().enumerate() {
        for (j, &(l, second)) in multiples.iter().enumerate() {
            for negative in [false, true] {
                let terms = [(k, false, &tables[i % 2][..]), (l, negative, &tables[j / 2 % 2][..])];
                chains.push(Chain::new::<G>(&terms));
                let second = second.map(|point| if negative { G::negate(&point) } else { point });
                let points = first.into_iter().chain(second);
                expected.push(lab.sum(&Vec::from_iter(points.map(|point| (Uint::ONE, point)))));
            }
        }
    }
    assert!(follow_all(group, chains) == expected);
}

#[test]
fn the_endomorphism_halves_scalars() {
    type G = Secp256k1;
    let (mut lab, map) = (Lab::<G>::new(Curve::Secp256k1), G::ENDOMORPHISM.unwrap());
    let (base, lambda) = (G::generator(), G::scalar(&map.lambda));
    assert!(map.images(&[base]) == [lab.times(lambda, base)]);
    let special = Vec::from_iter(scalars(&mut lab).iter().map(G::scalar));
    for k in special.into_iter().chain([lambda, -lambda]).chain((0..500).map(|_| lab.scalar())) {
        let [first, second] = map.split::<G>(k).map(|(size, negative)| {
            assert!(size.bit_width_vartime() <= 128);
            if negative { -G::scalar(&size) } else { G::scalar(&size) }
        });
        assert!(first + second * lambda == k);
    }
}

// The sizes reach Straus and both parities of bucket width. Points repeat and cancel.
on_every_curve!(multiscalar_sums_add_up);
fn multiscalar_sums_add_up<G: Group>(mut lab: Lab<G>) {
    let logs = [(); 3].map(|()| lab.scalar());
    let points = [logs[0], -logs[0], logs[1], logs[2]].map(|k| (k, lab.times(k, G::generator())));
    let special = scalars(&mut lab);
    for count in [0, 1, 20, 300, 600] {
        let (mut terms, mut total) = (Vec::new(), G::Scalar::ZERO);
        for i in 0..count {
            let k = special.get(i).map_or_else(|| lab.scalar(), G::scalar);
            let (log, point) = points[lab.random.below(points.len())];
            terms.push((k.to_uint(), point));
            total = total + k * log;
        }
        let expected = lab.sum(&[(total.to_uint(), G::generator())]);
        assert!(normalize::<G>(&[multiscalar(&lab.group, &terms)]) == [expected], "{count} terms");
    }
}

#[test]
fn the_listed_trace_bits_give_the_trace() {
    fn check<F: Field>(degree: u32, trace: fn(F) -> bool) {
        for position in 0..degree {
            let element = F::from_uint(&Uint::ONE.shl_vartime(position)).unwrap();
            let sum = (1..degree).fold(element, |sum, _| sum.square() + element);
            assert!(sum == if trace(element) { F::ONE } else { F::ZERO }, "bit {position}");
        }
    }
    check::<<K283 as Group>::F>(283, |element| element.trace());
    check::<<K571 as Group>::F>(571, |element| element.trace());
}
