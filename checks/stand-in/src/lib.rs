//! Runs each operation on a stand-in and on curve25519-dalek, and compares what they give.
//!
//! `operations` is compiled four times: for each side of each major version.
#![forbid(unsafe_code)]
#![allow(clippy::duplicate_mod, deprecated)]

mod source;

use std::panic::{AssertUnwindSafe, catch_unwind};

use source::Source;

/// A name, and a function that draws its operands and describes its results.
type Operation = (&'static str, fn(&mut Source) -> String);

/// Compiles the operations with `dalek` standing for one crate. `$own` has those of one version only.
macro_rules! side {
    ($side:ident, $group:ident, $sha2:ident, $own:literal) => {
        #[path = "operations"]
        mod $side {
            use ::$side as dalek;
            use $group as group;
            use $sha2::Sha512;

            #[macro_use]
            mod values;
            mod both;
            #[path = $own]
            mod own;

            pub fn operations() -> Vec<crate::Operation> {
                [both::SCALARS, both::EDWARDS, both::RISTRETTO, both::OTHERS, own::ALL].concat()
            }
        }
    };
}

side!(ours5, group_0_14, sha2_0_11, "version5.rs");
side!(stock5, group_0_14, sha2_0_11, "version5.rs");
side!(ours4, group_0_13, sha2_0_10, "version4.rs");
side!(stock4, group_0_13, sha2_0_10, "version4.rs");

/// One operation on both sides.
pub struct Pair {
    version: u8,
    name: &'static str,
    sides: [fn(&mut Source) -> String; 2],
}

/// Every operation of both versions.
pub fn pairs() -> Vec<Pair> {
    let of = |version, ours: Vec<Operation>, stock: Vec<Operation>| {
        let pair = move |((name, ours), (_, stock))| Pair { version, name, sides: [ours, stock] };
        ours.into_iter().zip(stock).map(pair)
    };
    let five = of(5, ours5::operations(), stock5::operations());
    five.chain(of(4, ours4::operations(), stock4::operations())).collect()
}

impl Pair {
    /// Whether both sides returned. It is an error unless they give the same or both panic.
    pub fn compare(&self, input: &[u8]) -> Result<bool, String> {
        let run = |side: fn(&mut Source) -> String| {
            let source = &mut Source::new(input);
            // How much was drawn shows that both use a generator alike.
            catch_unwind(AssertUnwindSafe(|| (side(source), source.drawn()))).ok()
        };
        match self.sides.map(run) {
            [ours, stock] if ours == stock => Ok(ours.is_some()),
            [ours, stock] => Err(format!("{self} differs:\n ours {ours:?}\nstock {stock:?}")),
        }
    }
}

impl std::fmt::Display for Pair {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "version {}, {}", self.version, self.name)
    }
}

#[test]
fn a_difference_is_reported() {
    let pair = |sides| Pair { version: 5, name: "planted", sides };
    assert!(pair([|_| "a".into(), |_| "b".into()]).compare(&[]).is_err());
    assert!(pair([|_| "a".into(), |_| panic!()]).compare(&[]).is_err());
}
