//! curve25519-dalek's own operations. Version 4 shares their source.

use std::{array, rc::Rc};

use curve25519_dalek::{edwards::*, montgomery::*, ristretto::*, scalar::*, traits::*};
use group::ff::Field;
use sha2::Sha512;
use subtle::ConditionallySelectable;

use crate::{Row, bytes, row};

/// Rows whose inputs come from one function and whose results have one type.
macro_rules! rows {
    ($prefix:expr, $input:expr, |$operands:pat_param|, $show:expr; $($name:literal => $call:expr),+ $(,)?) => {
        vec![$(row(format!("{}: {}", $prefix, $name), $input, |#[allow(unused)] $operands| $call, $show)),+]
    };
}

fn scalar(number: usize) -> Scalar {
    Scalar::from_bytes_mod_order_wide(&bytes(number))
}

fn flag(value: bool) -> [u8; 1] {
    [value.into()]
}

pub fn rows() -> Vec<Row> {
    [scalars(), edwards(), ristretto(), edwards_alone(), ristretto_alone(), montgomery()]
        .into_iter()
        .flatten()
        .collect()
}

fn scalars() -> Vec<Row> {
    let input = |i| (scalar(i), scalar(!i), bytes::<64>(i));
    rows! { "Scalar", input, |(a, b, wide)|, |result: Scalar| result.to_bytes();
        "sum" => a + b,
        "difference" => a - b,
        "negation" => -a,
        "product" => a * b,
        "half" => a.div_by_2(),
        "inverse" => a.invert(),
        "16 inverses" => Scalar::invert_batch(&mut [*a; 16]),
        "square root" => a.square().sqrt().unwrap(),
        "from 32 bytes" => Scalar::from_bytes_mod_order(*wide.first_chunk().unwrap()),
        "from 64 bytes" => Scalar::from_bytes_mod_order_wide(wide),
        "from canonical bytes" => Scalar::from_canonical_bytes(a.to_bytes()).unwrap(),
        "equality and selection" => Scalar::conditional_select(a, b, u8::from(a == b).into()),
    }
}

/// What both groups have.
macro_rules! group {
    ($function:ident, $name:literal, $Point:ident, $Table:ident, $Fixed:ident) => {
        fn $function() -> Vec<Row> {
            let point = |i| $Point::mul_base(&scalar(i));
            let show = |point: $Point| point.compress().0;
            let table = Rc::new($Table::create(&point(0)));
            let input = |i: usize| {
                (point(i), point(!i), scalar(i), scalar(!i), point(i).compress(), table.clone())
            };
            let mut all = rows! { $name, input, |(p, q, a, b, encoding, table)|, show;
                "sum" => p + q,
                "difference" => p - q,
                "negation" => -p,
                "double" => group::Group::double(p),
                "selection" => $Point::conditional_select(p, q, (a[0] & 1).into()),
                "decoding" => encoding.decompress().unwrap(),
                "B × scalar" => $Point::mul_base(a),
                "point × scalar" => p * a,
                "a·A + b·B" => $Point::vartime_double_scalar_mul_basepoint(a, p, b),
                "making a table" => $Table::create(p).basepoint(),
                "table × scalar" => &**table * a,
            };
            all.push(row(concat!($name, ": encoding"), point, $Point::compress, |bytes| bytes.0));
            all.push(row(concat!($name, ": equality"), input, |(p, q, ..)| p == q, flag));
            for count in [1, 2, 4, 16, 64, 1024] {
                let points = Rc::new(Vec::from_iter((0..count).map(point)));
                let fixed = Rc::new($Fixed::new(&*points));
                let input =
                    |i| (Vec::from_iter((i..i + count).map(scalar)), points.clone(), fixed.clone());
                let name = format!("{}, {count} terms", $name);
                all.extend(rows! { name, input, |(scalars, points, fixed)|, show;
                    "secret sum" => $Point::multiscalar_mul(scalars, &**points),
                    "public sum" => $Point::vartime_multiscalar_mul(scalars, &**points),
                    "sum with tables" => fixed.vartime_multiscalar_mul(scalars),
                });
                let tables = |(_, points, _): &(_, Rc<Vec<_>>, _)| $Fixed::new(&**points);
                all.push(row(name + ": making tables", input, tables, |fixed| {
                    fixed.len().to_le_bytes()
                }));
            }
            all
        }
    };
}

group!(edwards, "Edwards", EdwardsPoint, EdwardsBasepointTable, VartimeEdwardsPrecomputation);
group!(
    ristretto,
    "Ristretto",
    RistrettoPoint,
    RistrettoBasepointTable,
    VartimeRistrettoPrecomputation
);

fn edwards_alone() -> Vec<Row> {
    let input = |i: usize| {
        let points: [_; 16] = array::from_fn(|j| EdwardsPoint::mul_base(&scalar(i + j)));
        (
            points,
            points[0].compress(),
            [i, !i].map(|i| HalfWidthScalar::from_bytes(bytes(i))),
            scalar(i),
        )
    };
    let mut all = rows! { "Edwards", input, |([p, q, ..], encoding, [a, b], c)|, |point: EdwardsPoint| point.compress().0;
        "times 8" => p.mul_by_cofactor(),
        "canonical decoding" => encoding.decompress_rfc8032().unwrap(),
        "three products" => EdwardsPoint::vartime_triple_scalar_mul_basepoint(a, p, b, q, c),
        "hashing" => EdwardsPoint::hash_to_curve::<Sha512>(&[&encoding.0], &[b"tag"]),
        "uneven hashing" => EdwardsPoint::encode_to_curve::<Sha512>(&[&encoding.0], &[b"tag"]),
    };
    all.extend(rows! { "Edwards", input, |([p, ..], ..)|, flag;
        "small order" => p.is_small_order(),
        "prime order" => p.is_torsion_free(),
    });
    all.extend(rows! { "Edwards", input, |(points, ..)|, |bytes: [u8; 32]| bytes;
        "to Montgomery" => points[0].to_montgomery().0,
        "16 to Montgomery" => EdwardsPoint::to_montgomery_batch(points)[15].0,
        "16 encodings" => EdwardsPoint::compress_batch(points)[15].0,
    });
    all
}

fn ristretto_alone() -> Vec<Row> {
    let mut all = rows! { "Ristretto", bytes::<64>, |wide|, |point: RistrettoPoint| point.compress().0;
        "from 64 bytes" => RistrettoPoint::from_uniform_bytes(wide),
        "from 32 bytes" => RistrettoPoint::map_to_curve(*wide.first_chunk().unwrap()),
    };
    let points = |i| Vec::from_iter((i..i + 16).map(|i| RistrettoPoint::mul_base(&scalar(i))));
    all.extend(rows! { "Ristretto", points, |points|, |all: Vec<CompressedRistretto>| all[15].0;
        "16 encodings of doubles" => RistrettoPoint::double_and_compress_batch(points),
    });
    all
}

fn montgomery() -> Vec<Row> {
    let input = |i| (MontgomeryPoint::mul_base(&scalar(i)), scalar(!i));
    let bits = |a: Scalar| (0..255).rev().map(move |i| a[i / 8] >> (i % 8) & 1 == 1);
    let mut all = rows! { "Montgomery", input, |(u, a)|, |point: MontgomeryPoint| point.0;
        "B × scalar" => MontgomeryPoint::mul_base(a),
        "point × scalar" => u * a,
    };
    all.push(row(
        "Montgomery: point × bits",
        input,
        move |(u, a)| u.mul_bits_be(bits(*a)),
        |u| u.0,
    ));
    all.push(row(
        "Montgomery: to Edwards",
        input,
        |(u, _)| u.to_edwards(0),
        |p| p.unwrap().compress().0,
    ));
    all.push(row(
        "Montgomery: equality",
        input,
        |(u, a)| *u == MontgomeryPoint(a.to_bytes()),
        flag,
    ));
    all
}
