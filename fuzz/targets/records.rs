//! The command's files of records, and the ECDSA encodings in them: no input panics, and a batch
//! gives each record the verdict that it gets alone.
#![no_main]

use std::io::Cursor;

use saltflat::ecdsa_batch::verify;
use saltflat_cli::{ecdsa, lines::Lines, record::Record};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(mut lines) = Lines::new(Box::new(Cursor::new(file.to_vec()))) else { return };
    let (mut buffer, mut records) = (Vec::new(), Vec::new());
    while let Some((_, line)) = lines.next_line().unwrap() {
        match Record::parse(&line, &mut buffer) {
            Ok(Record::Ed25519(record)) => assert!(record.message.end <= buffer.len()),
            Ok(Record::Ecdsa(record)) => records.push(record),
            Err(malformed) => assert!(!malformed.to_string().contains(['\n', '\x1b'])),
        }
    }
    let readings =
        |record: &ecdsa::Record| [Some(record.item(&buffer)), record.other_reading(&buffer)];
    let items: Vec<_> = records.iter().flat_map(readings).flatten().take(4).collect();
    let together = verify(&items).err().map(|error| error.invalid().to_vec()).unwrap_or_default();
    assert!((0..items.len()).filter(|&i| verify(&items[i..=i]).is_err()).eq(together));
});
