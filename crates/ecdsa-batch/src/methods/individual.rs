//! Standard verification: each signature's own uG + vQ, compared with its r.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use crate::chunk::{Chunk, Entry};
use crate::math::{Affine, Chain, Field, Group, Sums, Table, follow_all, odd_multiples};

/// How many signatures share their inversions. The tables of more would not fit the cache.
const BLOCK: usize = 512;
/// The width of the digits by which a key is multiplied, when it has no table.
const KEY_WIDTH: u32 = 5;

/// The point R of a valid signature, and the j for which x(R) = r + jn. `None` if it is invalid.
type Found<F> = Option<(Affine<F>, u8)>;
/// Takes each verdict, and says whether to go on.
type Report<'a, G> = &'a mut dyn FnMut(&Entry<G>, Found<<G as Group>::F>) -> ControlFlow<()>;

/// Reports on each entry. With `with_tables`, a key with enough adjacent entries gets a table.
pub fn verify<G: Group>(
    chunk: &Chunk<G>,
    entries: &[&Entry<G>],
    with_tables: bool,
    report: Report<'_, G>,
) -> ControlFlow<()> {
    let (frequent, rare): (Vec<_>, Vec<_>) = entries
        .chunk_by(|a, b| a.key == b.key)
        .partition(|run| with_tables && run.len() >= G::TABLE_THRESHOLD);
    if !frequent.is_empty() {
        by_tables(chunk, &frequent, report)?;
    }
    if !rare.is_empty() {
        by_chains(chunk, &rare.concat(), report)?;
    }
    ControlFlow::Continue(())
}

/// The right recovery id for an entry, or `None` if its signature is invalid.
pub fn recovery_id<G: Group>(chunk: &Chunk<G>, entry: &Entry<G>) -> Option<u8> {
    let mut id = None;
    let _ = by_chains(chunk, &[entry], &mut |_, found| {
        id = found.map(|(point, j)| 2 * j + u8::from(G::compression_bit(&point)));
        ControlFlow::Continue(())
    });
    id
}

/// One chain of doublings, or of Frobenius maps, for each signature.
fn by_chains<G: Group>(
    chunk: &Chunk<G>,
    entries: &[&Entry<G>],
    report: Report<'_, G>,
) -> ControlFlow<()> {
    let group = &chunk.group;
    // All the entries share the generator's multiples, so enough of them repay wider digits.
    let base_width = if entries.len() < 8 { KEY_WIDTH } else { 8 };
    let base = odd_multiples(group, &[G::generator()], base_width);
    let images = |points: &[_]| G::ENDOMORPHISM.map_or(Vec::new(), |map| map.images(points));
    let base_images = images(&base);
    for block in entries.chunks(entries.len().div_ceil(entries.len().div_ceil(BLOCK))) {
        let keys: Vec<_> = block.iter().map(|entry| chunk.keys[entry.key]).collect();
        let tables = odd_multiples(group, &keys, KEY_WIDTH);
        let (table_images, length) = (images(&tables), tables.len() / keys.len());
        let chain = |(i, entry): (usize, &&Entry<G>)| {
            let own = i * length..(i + 1) * length;
            let Some(map) = G::ENDOMORPHISM else {
                let [u, v] = [entry.u, entry.v].map(Field::to_uint);
                return Chain::new::<G>(&[(u, false, &base), (v, false, &tables[own])]);
            };
            let ([u1, u2], [v1, v2]) = (map.split::<G>(entry.u), map.split::<G>(entry.v));
            Chain::new::<G>(&[
                (u1.0, u1.1, &base),
                (u2.0, u2.1, &base_images),
                (v1.0, v1.1, &tables[own.clone()]),
                (v2.0, v2.1, &table_images[own]),
            ])
        };
        conclude(block, follow_all(group, block.iter().enumerate().map(chain).collect()), report)?;
    }
    ControlFlow::Continue(())
}

/// No doublings, only additions: from one table for the generator, and one for each run's key.
fn by_tables<G: Group>(
    chunk: &Chunk<G>,
    runs: &[&[&Entry<G>]],
    report: Report<'_, G>,
) -> ControlFlow<()> {
    let group = &chunk.group;
    let base = Table::new(group, &G::generator(), runs.iter().map(|run| run.len()).sum());
    for run in runs {
        let key = Table::new(group, &chunk.keys[run[0].key], run.len());
        let mut sums = Sums::new(group, run.len());
        for (slot, entry) in run.iter().enumerate() {
            base.add_multiple(&entry.u.to_uint(), slot, &mut sums);
            key.add_multiple(&entry.v.to_uint(), slot, &mut sums);
        }
        conclude(run, sums.finish(), report)?;
    }
    ControlFlow::Continue(())
}

/// Compares the x of each sum uG + vQ with r, modulo n. A sum at infinity has no x, and is invalid.
fn conclude<G: Group>(
    entries: &[&Entry<G>],
    sums: Vec<Option<Affine<G::F>>>,
    report: Report<'_, G>,
) -> ControlFlow<()> {
    for (entry, sum) in entries.iter().zip(sums) {
        let found = sum.and_then(|point| {
            let (mut x, mut j) = (point.x.to_uint(), 0);
            while x >= G::ORDER {
                (x, j) = (x.wrapping_sub(&G::ORDER), j + 1);
            }
            (x == entry.r).then_some((point, j))
        });
        report(entry, found)?;
    }
    ControlFlow::Continue(())
}
