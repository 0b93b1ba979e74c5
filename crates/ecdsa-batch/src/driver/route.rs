//! The route from items on one curve to their verdicts.
//!
//! The items are decoded, a batch equation accepts as many as it can, and the doubtful rest are
//! verified one by one. So every rejection comes from decoding or from single verification, and a
//! wrong hint or a case that an equation cannot handle costs only time.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use crate::api::{Cause, Failures, Item, Method, Options};
use crate::chunk::{self, Chunk, Entry};
use crate::math::Group;
use crate::methods::{individual, signed, unsigned};

pub fn failures<G: Group>(options: &Options, items: &[Item<'_>]) -> Failures {
    let (chunk, mut failures) = chunk::decode::<G>(options, items);
    let _ = for_each_invalid(&chunk, options.method, &mut |entry| {
        failures.push((entry.place, Cause::Invalid));
        Continue(())
    });
    failures
}

pub fn all_valid<G: Group>(options: &Options, items: &[Item<'_>]) -> bool {
    let (chunk, malformed) = chunk::decode::<G>(options, items);
    malformed.is_empty()
        && for_each_invalid(&chunk, options.method, &mut |_| Break(())).is_continue()
}

pub fn recovery_id<G: Group>(item: &Item<'_>) -> Result<u8, Cause> {
    let (chunk, malformed) = chunk::decode::<G>(&Options::default(), &[*item]);
    match malformed.first() {
        Some(&(_, cause)) => Err(cause),
        None => individual::recovery_id(&chunk, &chunk.entries[0]).ok_or(Cause::Invalid),
    }
}

#[cfg(any(test, feature = "bench-internals"))]
pub fn holds_unrandomized<G: Group>(options: &Options, items: &[Item<'_>]) -> bool {
    let (mut chunk, malformed) = chunk::decode::<G>(options, items);
    for entry in &mut chunk.entries {
        entry.randomizer = crate::math::Uint::ONE;
    }
    malformed.is_empty() && doubtful(&chunk, options.method).is_empty()
}

/// Reports the invalid entries, until `report` breaks off.
fn for_each_invalid<G: Group>(
    chunk: &Chunk<G>,
    method: Method,
    report: &mut dyn FnMut(&Entry<G>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let with_tables = method == Method::Auto;
    individual::verify(chunk, &doubtful(chunk, method), with_tables, &mut |entry, found| {
        if found.is_some() { Continue(()) } else { report(entry) }
    })
}

/// The entries that the method's batch equations do not accept, in the chunk's order.
pub fn doubtful<G: Group>(chunk: &Chunk<G>, method: Method) -> Vec<&Entry<G>> {
    let mut doubtful = match method {
        Method::Individual => chunk.entries.iter().collect(),
        Method::Auto if !signed::is_promising(chunk) => chunk.entries.iter().collect(),
        Method::Auto | Method::NPrime => signed::doubtful(chunk),
        Method::N(how) => unsigned::doubtful(chunk, how, unsigned::n),
        Method::S2Prime(how) => unsigned::doubtful(chunk, how, unsigned::s2_prime),
    };
    doubtful.sort_unstable_by_key(|entry| entry.place);
    doubtful
}
