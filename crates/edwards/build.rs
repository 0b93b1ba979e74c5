//! Computes the base point's tables with the library's own formulas, in sizes that suit the target.

#![allow(dead_code, reason = "the shared modules hold more than the tables need")]

#[path = "src/formulas.rs"]
mod formulas;
#[path = "src/multiples.rs"]
mod multiples;
#[path = "src/point.rs"]
mod point;

use std::{env, fs, path::Path};

use formulas::NielsEntry;
use point::Point;

/// Table sizes. An entry takes 96 bytes.
struct Sizes {
    /// The comb for secret scalars: its rows, and the entries in each.
    comb: (usize, usize),
    /// A wider comb for public scalars, whose rows need no scanning.
    public_comb: Option<(usize, usize)>,
    /// Odd multiples of each of B and 2^128·B, for verification: 2, 8 or 128.
    base_multiples: usize,
    /// Odd multiples that verification computes of each other point, on the stack.
    point_multiples: usize,
}

fn sizes() -> Sizes {
    let var = |name| env::var(name).unwrap_or_default();
    let tables = env::var_os("CARGO_FEATURE_TABLES").is_some();
    // Flash and downloads are scarce where caches are not.
    let scarce = var("CARGO_CFG_TARGET_OS") == "none" || var("TARGET").starts_with("wasm");
    match (tables, scarce) {
        (false, _) => {
            Sizes { comb: (1, 4), public_comb: None, base_multiples: 2, point_multiples: 2 }
        }
        (true, true) if var("TARGET").starts_with("wasm") => {
            Sizes { comb: (22, 4), public_comb: None, base_multiples: 8, point_multiples: 4 }
        }
        (true, true) => {
            Sizes { comb: (16, 8), public_comb: None, base_multiples: 8, point_multiples: 4 }
        }
        (true, false) => Sizes {
            comb: (51, 16),
            public_comb: Some((32, 128)),
            base_multiples: 128,
            point_multiples: 8,
        },
    }
}

/// Rows of entries as a Rust array.
fn source(entries: &[NielsEntry], row_length: usize) -> String {
    format!("{:?}", entries.chunks(row_length).collect::<Vec<_>>())
}

/// A `static` comb for B.
fn comb(name: &str, (rows, entries): (usize, usize)) -> String {
    let mut comb = vec![formulas::NIELS_IDENTITY; rows * entries];
    multiples::fill(&mut comb, multiples::comb(&Point::BASE, rows, entries));
    format!("pub static {name}: Comb<{rows}, {entries}> = Comb({});", source(&comb, entries))
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let Sizes { comb: shape, public_comb, base_multiples, point_multiples } = sizes();
    let public_comb = match public_comb {
        Some(shape) => comb("PUBLIC_BASE_COMB", shape),
        None => "pub use BASE_COMB as PUBLIC_BASE_COMB;".into(),
    };

    let odd = [Point::BASE, Point::BASE.double_times(128)].into_iter().flat_map(|point| {
        let twice = point.double_times(1);
        std::iter::successors(Some(point), move |last| Some(last.add(&twice))).take(base_multiples)
    });
    let mut odd_multiples = vec![formulas::NIELS_IDENTITY; 2 * base_multiples];
    multiples::fill(&mut odd_multiples, odd);

    let text = format!(
        "{}\n{public_comb}\n\
         /// 1, 3, 5, … times B, and the same times 2^128·B.\n\
         pub static BASE_MULTIPLES: [[NielsEntry; {base_multiples}]; 2] = {};\n\
         /// How many odd multiples of any other point are worth their time and stack.\n\
         pub const POINT_MULTIPLES: usize = {point_multiples};\n",
        comb("BASE_COMB", shape),
        source(&odd_multiples, base_multiples),
    );
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("tables.rs"), text).expect("writing the tables");
}
