//! The command's files of records, and the ECDSA encodings in them: no input panics, and a batch
//! gives each record the verdict that it gets alone.
#![no_main]
#![allow(dead_code, reason = "the command uses more of its modules than this does")]

#[path = "../../crates/cli/src/verify_batch/ecdsa.rs"]
mod ecdsa;
#[path = "../../crates/cli/src/verify_batch/record.rs"]
mod record;
#[path = "../../crates/cli/src/text.rs"]
mod text;

mod input {
    pub type Reader = Box<dyn std::io::Read + Send>;
}

use std::io::Cursor;

use record::Record;
use saltflat::ecdsa_batch::verify;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(mut lines) = text::Lines::new(Box::new(Cursor::new(file.to_vec()))) else { return };
    let (mut buffer, mut records) = (Vec::new(), Vec::new());
    while let Some((_, line)) = lines.next().unwrap() {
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
