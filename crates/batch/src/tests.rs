//! What verdicts cannot show: which sums were made, and what the randomizers depend on.

use alloc::{vec, vec::Vec};
use core::{cell::RefCell, ops::Range};

use saltflat_ed25519::{Rules, SigningKey, internal::Policy};
use saltflat_edwards::{
    Scalar,
    internal::{Term, sum_vartime},
};

use crate::{
    Item, Method, Verifier,
    chunk::{Chunk, Entry},
    randomizers,
    search::{Costs, Scratch, find_invalid},
};

/// A key, a message and a signature, end to end.
type Record = [u8; 32 + 2 + 64];

fn records(count: u16, signers: u16) -> Vec<Record> {
    let record = |i: u16| {
        let key = SigningKey::from_bytes(&testkit::Seeded((i % signers).into()).array());
        let message = i.to_le_bytes();
        [key.verifying_key().as_ref(), &message, key.sign(&message).as_ref()]
            .concat()
            .try_into()
            .unwrap()
    };
    (0..count).map(record).collect()
}

fn items(records: &[Record]) -> Vec<Item<'_>> {
    records
        .iter()
        .map(|r| Item::new(r.first_chunk().unwrap(), &r[32..34], r.last_chunk().unwrap()))
        .collect()
}

/// The rejected indices, and for each sum its number of terms and whether it passed.
fn trace(method: Method, records: &[Record]) -> (Vec<usize>, Vec<(usize, bool)>) {
    let (mut rejected, sums) = (Vec::new(), RefCell::new(Vec::new()));
    let scratch = Scratch {
        entries: &mut vec![Entry::BLANK; records.len()],
        terms: &mut vec![Term::BLANK; 2 * records.len()],
        sum: &|base, terms| {
            let sum = sum_vartime(method, base, terms);
            sums.borrow_mut().push((terms.len(), sum.is_identity()));
            sum
        },
        costs: Costs { overhead: 16 },
    };
    find_invalid(&Verifier::new().method(method), &items(records), scratch, &mut |i, _| {
        rejected.push(i)
    });
    (rejected, sums.into_inner())
}

#[test]
fn each_method_accepts_by_its_own_single_sum_with_keys_merged() {
    for (count, signers) in [(1, 1), (2, 2), (7, 7), (64, 64), (64, 1), (200, 16)] {
        let records = records(count, signers);
        for method in [Method::Straus, Method::Pippenger, Method::BosCoster] {
            let one_sum = vec![(usize::from(count + signers), true)];
            assert_eq!(trace(method, &records), (vec![], one_sum), "{method:?}");
        }
    }
}

#[test]
fn fewer_than_three_items_are_not_summed_unasked() {
    let sums = [1, 2, 3, 4].map(|count| trace(Method::Auto, &records(count, 1)).1.len());
    assert_eq!(sums, [0, 0, 1, 1]);
}

#[test]
fn a_search_keeps_to_its_budget() {
    let valid = records(256, 256);
    let mut records = valid.clone();
    let summed = |sums: &[(usize, bool)]| sums[1..].iter().map(|sum| sum.0 / 2).sum::<usize>();

    records[40][32] ^= 1;
    let (rejected, sums) = trace(Method::Auto, &records);
    assert_eq!(rejected, [40]);
    assert!(sums.iter().any(|sum| sum.1) && summed(&sums) <= 160, "{sums:?}");

    // One item in five is forged: the probe may miss, but the search must then give up.
    for first in 0..5 {
        let mut records = valid.clone();
        records.iter_mut().skip(first).step_by(5).for_each(|record| record[33] ^= 1);
        let (rejected, sums) = trace(Method::Auto, &records);
        assert_eq!(rejected, Vec::from_iter((first..256).step_by(5)));
        assert!(sums.is_empty() || summed(&sums) <= 64, "{sums:?}");
    }
}

#[test]
fn a_flood_is_not_summed() {
    let flood = |count, forged: Range<usize>| {
        let mut records = records(count, 1);
        records[forged.clone()].iter_mut().for_each(|record| record[33] ^= 1);
        let (rejected, sums) = trace(Method::Auto, &records);
        assert_eq!(rejected, Vec::from_iter(forged));
        sums
    };
    assert_eq!(flood(128, 0..128), []);
    assert_eq!(flood(128, 2..128), [], "a valid start does not hide it from the probe");
    assert_eq!(flood(127, 0..127), [(128, false)]);
    // The checks stop after a valid group, and one sum accepts the last 14 items.
    assert_eq!(flood(510, 0..480), [(15, true)]);
    // One forgery is no flood, so a small chunk is searched too.
    assert_eq!(flood(64, 63..64), [(65, false), (33, true), (17, true), (9, true)]);
}

#[test]
fn stretches_grow_while_they_pass_and_are_halved_when_they_fail() {
    let valid = records(1024, 1);
    let searches: [(&[usize], &[usize]); 4] = [
        (&[5], &[32, 16, 8]),
        (&[90], &[32, 32, 64, 32, 16, 8]),
        (&[5, 70], &[32, 16, 8, 32, 32, 16, 8]),
        (&[1000], &[32, 32, 64, 128, 256, 256, 128, 64, 32, 16, 8]),
    ];
    for (forged, stretches) in searches {
        let mut records = valid.clone();
        forged.iter().for_each(|&i| records[i][32] ^= 1);
        let (rejected, sums) = trace(Method::Auto, &records);
        // Each sum has one term more than it has items: their key.
        let items: Vec<_> = sums[1..].iter().map(|sum| sum.0 - 1).collect();
        assert_eq!((&rejected[..], &items[..]), (forged, stretches));
    }
}

#[test]
#[cfg(feature = "alloc")]
fn chunks_are_equal_and_as_large_as_they_may_be() {
    let counts = [0, 1, 100, 4096, 4097, 12_000];
    assert_eq!(counts.map(|n| Verifier::new().chunk_size(n)), [1, 1, 100, 4096, 2049, 4000]);
    #[cfg(feature = "rayon")]
    rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(|| {
        let sizes = [0, 15, 16, 100, 12_000].map(|n| Verifier::new().parallel().chunk_size(n));
        assert_eq!(sizes, [1, 15, 8, 50, 3000]);
    });
}

/// Without its sign a randomizer would have a bit less.
#[test]
fn a_sum_keeps_each_randomizer_s_sign() {
    let (records, mut entries) = (records(1, 1), [Entry::BLANK]);
    let s = Scalar::from_bytes_mod_order(records[0].last_chunk().unwrap());
    let policy = Policy::of(Rules::Standard);
    let mut chunk = Chunk::new(policy, &items(&records), &mut entries, &mut |_, _| ());
    for (randomizer, base) in [(1, -s), (-1, s)] {
        chunk.entries[0].randomizer = randomizer;
        assert_eq!(chunk.combine(0..1, &mut [Term::BLANK; 2]).unwrap().0, base);
    }
}

fn randomizers(options: Verifier, records: &[Record]) -> Vec<u128> {
    randomizers_of(options, &items(records))
}

fn randomizers_of(options: Verifier, items: &[Item<'_>]) -> Vec<u128> {
    let mut entries = vec![Entry::BLANK; items.len()];
    Chunk::new(Policy::of(options.rules), items, &mut entries, &mut |_, _| ());
    randomizers::derive(&options, items, &mut entries);
    entries.iter().map(|entry| entry.randomizer as u128).collect()
}

#[test]
fn changing_any_field_changes_every_randomizer() {
    let (options, records) = (Verifier::new(), records(27, 27));
    let original = randomizers(options, &records);
    let mut seen = original.clone();
    seen.extend(randomizers(options.rules(Rules::Zip215), &records));
    seen.extend(randomizers(options.extra_randomness(&[1; 32]), &records));
    seen.extend(randomizers(options, &records[..26]));
    for item in 0..records.len() {
        // The key, the message, R and S.
        for byte in [0, 31, 32, 34, 65, 66, 96] {
            let mut changed = records.clone();
            changed[item][byte] ^= 1;
            seen.extend(randomizers(options, &changed));
        }
    }
    let count = seen.len();
    seen.sort_unstable();
    seen.dedup();
    assert_eq!(seen.len(), count);
    assert!(seen[0] >> 100 != 0 && seen[count - 1] >> 127 == 1);
    assert_eq!(randomizers(options, &records), original);
}

/// An item of the wrong length has zeros in place of its key and signature.
#[test]
fn leaving_an_item_out_of_the_sum_changes_the_randomizers() {
    let options = Verifier::new().rules(Rules::Zip215);
    let [summed, left_out] =
        [Item::new(&[0; 32], b"m", &[0; 64]), Item::from_slices(&[], b"m", &[])];
    assert_ne!(randomizers_of(options, &[summed]), randomizers_of(options, &[left_out]));
}
