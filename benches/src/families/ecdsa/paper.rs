//! Tables 5 and 9 of "Randomized Batch Verification of Standard ECDSA Signatures": t signatures of
//! one signer, against t calls of our single verification. Each name ends in the paper's ratio.

use saltflat::ecdsa_batch::{Curve, Method, Randomization, Verifier};
use saltflat_ecdsa_batch::bench_internals::holds_unrandomized;

use super::inputs::{Batches, Signers, items};
use crate::{families::Family, row::Row};

pub const FAMILY: Family = Family {
    name: "paper",
    by_default: false,
    rows: || {
        let mut rows = table(&TABLE_5, 3, Curve::P256, Curve::P521);
        rows.extend(table(&TABLE_9, 2, Curve::K283, Curve::K571));
        rows
    },
};

const METHODS: [(&str, Method); 3] = [
    ("N", Method::N(Randomization::Numeric)),
    ("N'", Method::NPrime),
    ("S2'", Method::S2Prime(Randomization::Seminumeric)),
];

/// Speed-ups in hundredths: six batch sizes for each method, in the columns that `table` lists.
type Published = [[u16; 5]; 18];

const TABLE_5: Published = [
    [255, 133, 260, 182, 139],
    [315, 148, 325, 212, 155],
    [350, 155, 372, 230, 165],
    [346, 154, 385, 236, 168],
    [293, 143, 353, 223, 161],
    [210, 120, 275, 189, 143],
    [261, 148, 263, 191, 153],
    [334, 179, 337, 232, 186],
    [401, 189, 405, 258, 197],
    [463, 211, 469, 288, 220],
    [520, 215, 528, 305, 225],
    [573, 231, 583, 327, 242],
    [298, 137, 299, 197, 143],
    [391, 154, 395, 235, 162],
    [473, 165, 487, 265, 176],
    [541, 172, 570, 287, 186],
    [561, 174, 624, 301, 191],
    [496, 168, 608, 297, 190],
];

const TABLE_9: Published = [
    [185, 100, 190, 130, 102],
    [244, 116, 264, 161, 120],
    [255, 118, 301, 175, 128],
    [209, 107, 280, 167, 124],
    [139, 85, 210, 140, 108],
    [79, 58, 131, 99, 82],
    [190, 102, 193, 132, 103],
    [278, 123, 284, 169, 124],
    [361, 137, 372, 196, 139],
    [439, 147, 457, 218, 149],
    [514, 154, 538, 235, 157],
    [585, 160, 617, 248, 163],
    [197, 89, 198, 119, 87],
    [289, 104, 294, 148, 102],
    [366, 113, 380, 167, 111],
    [378, 114, 425, 175, 114],
    [348, 111, 428, 176, 114],
    [209, 93, 305, 151, 103],
];

fn table(published: &Published, first_size: usize, small: Curve, large: Curve) -> Vec<Row> {
    // The curve and the bits in a randomizer.
    let columns = [(small, 0), (small, 128), (large, 0), (large, 128), (large, 256)];
    let mut rows = Vec::new();
    for (column, (curve, bits)) in columns.into_iter().enumerate() {
        for (line, figures) in published.iter().enumerate() {
            let ((name, method), size) = (METHODS[line / 6], first_size + line % 6);
            let theirs = f64::from(figures[column]) / 100.0;
            let name = format!("{curve} l={bits} {name} t={size} (paper {theirs:.2})");
            rows.push(row(name, curve, method, size, bits));
        }
    }
    rows
}

fn row(name: String, curve: Curve, method: Method, size: usize, bits: u32) -> Row {
    let batches = Batches::new(curve, Signers::One, size, |_| ());
    let (ours, verifier) = (batches.clone(), Verifier::new().method(method));
    let batched = move |call| {
        let items = items(ours.get(call));
        match bits {
            0 => holds_unrandomized(&verifier, &items),
            128 => verifier.verify(&items).is_ok(),
            _ => verifier.half_length_randomizers().verify(&items).is_ok(),
        }
    };
    let single = Verifier::new().method(Method::Individual);
    Row::new(name, size, batched).peer("single verification", move |call| {
        batches.get(call).iter().all(|signed| single.verify(&[signed.item()]).is_ok())
    })
}
