//! The base point's tables, which the download leaves out and `js/instance.ts` puts back.

use saltflat_edwards::internal::{NielsEntry, recompute_base_table};

/// One table, and where it belongs. JavaScript has two pages for it.
#[repr(C, align(32))]
struct Table {
    place: *const NielsEntry,
    bytes: usize,
    padding: [u8; 24],
    entries: [NielsEntry; 1024],
}

exports!(
    /// Computes a table without reading any, or gives `false` if there are fewer.
    fn table(index: usize, table: &mut Table) -> bool {
        let Some(place) = recompute_base_table(index, &mut table.entries) else { return false };
        (table.place, table.bytes) = (place.as_ptr(), size_of_val(place));
        true
    }
);
