//! A secretstream past its 2^32 − 1st chunk, which only a test that sets the count can reach.

use sodium::Stream;

use crate::secretstream::{Decryptor, Encryptor, Tag};

#[test]
#[ignore = "needs libsodium"]
fn both_ends_rekey_as_libsodium_does() {
    let (key, count) = ([7; 32], u32::MAX - 2);
    let (mut theirs, header) = Stream::for_push(&key);
    let same_header = |bytes: &mut [u8]| {
        bytes.copy_from_slice(&header);
        Ok::<_, ()>(())
    };
    let (mut encryptor, _) = Encryptor::new_with(same_header, &key).unwrap();
    let mut decryptor = Decryptor::new(&key, &header);
    theirs.count = count.to_le_bytes();
    encryptor.0.set_count(count);
    decryptor.0.set_count(count);

    for message in [[0], [1], [2], [3], [4], [5]] {
        let chunk = theirs.push(b"", &message, 0);
        assert_eq!(encryptor.push(b"", &message, Tag::Message).unwrap(), chunk);
        assert_eq!(decryptor.pull(b"", &chunk), Ok((message.into(), Tag::Message)));
    }
    assert_eq!(u32::from_le_bytes(theirs.count), 4, "the count started again");
}
