//! `Method::Auto` against each named method: a ratio under 1 shows a misplaced crossover.

use saltflat::batch::{Method, Verifier};

use super::Family;
use crate::inputs::{Signed, items, signatures, window};
use crate::row::Row;

const SIZES: [usize; 16] =
    [2, 3, 4, 8, 16, 32, 64, 96, 128, 256, 512, 1024, 2048, 4096, 8192, 16384];

pub const FAMILY: Family =
    Family { name: "methods", by_default: false, rows: || SIZES.map(row).into() };

fn row(size: usize) -> Row {
    let inputs = move |call| window(signatures(), size, call);
    let by = |method| {
        let verifier = Verifier::new().method(method);
        move |call| verifier.verify(&items(inputs(call))).is_ok()
    };
    let one_by_one = move |call| inputs(call).iter().all(Signed::verify);
    let row = Row::new(format!("{size} signatures"), size, by(Method::Auto))
        .peer("Straus", by(Method::Straus))
        .peer("Pippenger", by(Method::Pippenger))
        .peer("Bos–Coster", by(Method::BosCoster));
    if size <= 8 { row.peer("one by one", one_by_one) } else { row }
}
