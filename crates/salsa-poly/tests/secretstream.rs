//! Streams that are whole, and every way for one not to be.
#![cfg(feature = "std")]

use std::{
    io::{self, ErrorKind, Read, Write},
    iter,
};

use saltflat_salsa_poly::{
    ChaCha20, Error, Poly1305, hchacha20,
    secretstream::{Decryptor, Encryptor, OVERHEAD, Reader, Tag, Writer},
};
use testkit::Seeded;

const KEY: &[u8; 32] = &[7; 32];
const TAGS: [Tag; 4] = [Tag::Message, Tag::Push, Tag::Rekey, Tag::Final];

fn fill(header: &mut [u8]) -> io::Result<()> {
    header.fill(9);
    Ok(())
}

fn ends() -> (Encryptor, Decryptor) {
    let (encryptor, header) = Encryptor::new_with(fill, KEY).unwrap();
    (encryptor, Decryptor::new(KEY, &header))
}

fn written(size: usize, message: &[u8]) -> Vec<u8> {
    let mut writer = Writer::new_with(fill, KEY, size, Vec::new()).unwrap();
    writer.write_all(message).unwrap();
    writer.finish().unwrap()
}

/// What comes out, and the error that ends it, which must then stay.
fn read(size: usize, file: &[u8]) -> (Vec<u8>, Option<Error>) {
    let (mut reader, mut out) = (Reader::new(KEY, size, file).unwrap(), Vec::new());
    let cause = |error: io::Error| {
        assert_eq!(error.kind(), ErrorKind::InvalidData);
        error.downcast::<Error>().unwrap()
    };
    let error = reader.read_to_end(&mut out).err().map(cause);
    assert_eq!(reader.read(&mut [0]).map_err(cause), error.map_or(Ok(0), Err));
    (out, error)
}

/// The first chunk of [`ends`], from its parts and with any byte as its tag.
fn model_chunk(data: &[u8], message: &[u8], tag: u8) -> Vec<u8> {
    let nonce = [1, 0, 0, 0, 9, 9, 9, 9, 9, 9, 9, 9];
    let mut stream = [&[0; 64][..], &[tag], &[0; 63], message].concat();
    ChaCha20::new(&hchacha20(KEY, &[9; 16]), &nonce).apply_keystream(&mut stream).unwrap();
    let zeros = |count| vec![0; count];
    let lengths = [data.len(), 64 + message.len()].map(|length| (length as u64).to_le_bytes());
    let covered = [
        data,
        &zeros(data.len().wrapping_neg() % 16),
        &stream[64..],
        &zeros(message.len() % 16),
        lengths.as_flattened(),
    ];
    let authenticator = Poly1305::compute(stream.first_chunk().unwrap(), &covered.concat());
    [&stream[64..65], &stream[128..], authenticator.as_ref()].concat()
}

#[test]
fn chunks_match_the_model() {
    for (length, tag) in (0..40).chain([700, 3001]).zip(TAGS.into_iter().cycle()) {
        let (data, message) = (Seeded(1).bytes(length % 21), Seeded(2).bytes(length));
        let ((mut sender, mut receiver), chunk) = (ends(), model_chunk(&data, &message, tag as u8));
        assert_eq!(sender.push(&data, &message, tag).as_ref(), Ok(&chunk));
        assert_eq!(receiver.pull(&data, &chunk), Ok((message, tag)));
    }
}

#[test]
fn an_authentic_chunk_with_an_unknown_tag_is_refused() {
    for tag in 4..=255 {
        assert_eq!(ends().1.pull(b"", &model_chunk(b"", b"abc", tag)), Err(Error::UnknownTag));
    }
}

#[test]
fn a_refused_chunk_changes_nothing() {
    let (mut sender, mut receiver) = ends();
    let chunks = TAGS.map(|tag| sender.push(b"data", &[tag as u8; 600], tag).unwrap());
    for (next, tag) in TAGS.into_iter().enumerate() {
        assert_eq!(receiver.finish(), Err(Error::Truncated));
        let right = &chunks[next];
        let flipped =
            [0, 1, 600, 616].map(|at| [&right[..at], &[!right[at]], &right[at + 1..]].concat());
        let short = [0, 1, 16, 17, 616].map(|length| right[..length].to_vec());
        for wrong in chunks.iter().filter(|&chunk| chunk != right).chain(&flipped).chain(&short) {
            let mut buffer = wrong.clone();
            assert_eq!(receiver.pull(b"data", wrong), Err(Error::Decryption));
            assert_eq!(receiver.pull_in_place(b"data", &mut buffer), Err(Error::Decryption));
            assert_eq!(buffer, *wrong);
        }
        assert_eq!(receiver.pull(b"date", right), Err(Error::Decryption));
        assert_eq!(receiver.pull(b"data", right), Ok((vec![tag as u8; 600], tag)));
    }
    assert_eq!(receiver.finish(), Ok(()));
    assert_eq!(receiver.pull(b"data", &chunks[3]), Err(Error::AfterFinal));
    assert_eq!(sender.push(b"", b"", Tag::Message), Err(Error::AfterFinal));
}

#[test]
fn rekeying_takes_both_sides() {
    let (mut sender, mut receiver) = ends();
    sender.rekey();
    assert_eq!(sender.push_in_place(b"", &mut [0; 16], Tag::Message), Err(Error::NoRoom));
    let mut chunk = [5; 1 + OVERHEAD];
    sender.push_in_place(b"", &mut chunk, Tag::Message).unwrap();
    assert_eq!(receiver.pull(b"", &chunk), Err(Error::Decryption));
    receiver.rekey();
    assert_eq!(receiver.pull(b"", &chunk), Ok((vec![5], Tag::Message)));
}

#[test]
fn files_of_any_length_come_back_and_end_in_a_short_chunk() {
    for (size, length) in
        [1, 5, 700].into_iter().flat_map(|n| [0, 1, n, 3 * n, 3 * n + 2].map(|m| (n, m)))
    {
        let message = Seeded(1).bytes(length);
        let file = written(size, &message);
        assert_eq!(file.len(), 24 + length + OVERHEAD * (length / size + 1));
        assert_eq!(read(size, &file), (message, None));
    }
}

#[test]
fn a_file_does_not_depend_on_how_it_was_written() {
    let message = Seeded(1).bytes(50);
    for piece in [1, 3, 7, 11] {
        let mut writer = Writer::new_with(fill, KEY, 10, Vec::new()).unwrap();
        message.chunks(piece).try_for_each(|piece| writer.write_all(piece)).unwrap();
        assert_eq!(writer.finish().unwrap(), written(10, &message));
    }
}

#[test]
fn a_damaged_file_gives_only_its_authentic_start_and_an_error() {
    let message = Seeded(1).bytes(25);
    let (file, full) = (written(10, &message), 10 + OVERHEAD);
    for at in 0..file.len() {
        let start = message[..at.saturating_sub(24) / full * 10].to_vec();
        let between_chunks = at < 24 || (at - 24) % full == 0;
        let refusal = if start.is_empty() { Error::FirstChunk } else { Error::Decryption };
        let cause = if between_chunks { Error::Truncated } else { refusal };
        assert_eq!(read(10, &file[..at]), (start.clone(), Some(cause)));
        let flipped = [&file[..at], &[!file[at]], &file[at + 1..]].concat();
        assert_eq!(read(10, &flipped), (start, Some(refusal)));
    }
    let (header, first, second) = (&file[..24], &file[24..][..full], &file[24 + full..][..full]);
    assert_eq!(read(10, &[header, second, first].concat()), (vec![], Some(Error::FirstChunk)));
    assert_eq!(read(10, &[header, first, first].concat()).1, Some(Error::Decryption));
    assert_eq!(read(10, &[&file[..], b"\n"].concat()).1, Some(Error::Decryption));
}

#[test]
fn a_wrong_chunk_size_is_named_as_a_cause() {
    for size in [9, 11, 4096] {
        let (out, error) = read(size, &written(10, &[5; 25]));
        assert!(out.is_empty() && error.unwrap().to_string().contains("chunk size"));
    }
}

#[test]
fn other_writers_may_end_on_a_full_chunk() {
    let file = |tag| [&[9; 24][..], &ends().0.push(b"", b"abc", tag).unwrap()].concat();
    assert_eq!(read(3, &file(Tag::Final)), (b"abc".into(), None));
    assert_eq!(read(3, &[file(Tag::Final), vec![0]].concat()).1, Some(Error::AfterFinal));
    assert_eq!(read(4, &file(Tag::Message)).1, Some(Error::Truncated));
}

#[test]
fn a_dropped_writer_loses_no_byte_and_leaves_no_whole_stream() {
    for (length, flushed) in (0..10).flat_map(|length| [(length, false), (length, true)]) {
        let (message, mut file) = (Seeded(1).bytes(length), io::BufWriter::new(Vec::new()));
        let mut writer = Writer::new_with(fill, KEY, 4, &mut file).unwrap();
        writer.write_all(&message).unwrap();
        if flushed {
            writer.flush().unwrap();
        }
        drop(writer);
        assert_eq!(file.get_ref().len(), 24 + length + OVERHEAD * length.div_ceil(4));
        assert_eq!(read(4, file.get_ref()), (message, Some(Error::Truncated)));
    }
}

#[cfg(panic = "unwind")]
#[test]
fn an_inner_writer_that_panicked_is_not_called_again() {
    use std::panic;

    struct Panicking<'a>(&'a mut usize);

    impl Write for Panicking<'_> {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            *self.0 += 1;
            panic!("the inner writer");
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut calls = 0;
    let write = || Writer::new_with(fill, KEY, 4, Panicking(&mut calls))?.write(b"a");
    assert!(panic::catch_unwind(panic::AssertUnwindSafe(write)).is_err());
    assert_eq!(calls, 1);
}

#[test]
fn a_failed_finish_names_its_cause_and_takes_no_more_bytes() {
    let mut too_small = [0; 30];
    let failed = Writer::new_with(fill, KEY, 4, &mut too_small[..]).unwrap().finish().unwrap_err();
    assert_eq!(failed.kind(), ErrorKind::WriteZero);
    assert_eq!(failed.to_string(), io::Error::from(ErrorKind::WriteZero).to_string());
    let mut writer = failed.into_writer();
    assert_eq!(writer.write(b"a").unwrap_err().downcast::<Error>().unwrap(), Error::AfterFinal);
    assert_eq!(io::Error::from(writer.finish().unwrap_err()).kind(), ErrorKind::WriteZero);
}

#[test]
fn chunk_sizes_have_limits() {
    for size in [0, (1 << 28) + 1, usize::MAX] {
        let errors = [
            Reader::new(KEY, size, io::empty()).err(),
            Writer::new_with(fill, KEY, size, io::sink()).err(),
        ];
        assert_eq!(errors.map(|error| error.unwrap().kind()), [ErrorKind::InvalidInput; 2]);
    }
}

/// Takes a few bytes at a time, and often none, as a socket may.
struct Reluctant<T>(T, Seeded);

impl<T> Reluctant<T> {
    fn allowance(&mut self, most: usize) -> io::Result<usize> {
        match self.1.below(8) {
            0 => Err(ErrorKind::WouldBlock.into()),
            1 => Err(ErrorKind::Interrupted.into()),
            count => Ok(count.min(most)),
        }
    }
}

impl Write for Reluctant<Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.allowance(bytes.len())?;
        self.0.write(&bytes[..count])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Reluctant<&[u8]> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        assert!(!out.is_empty(), "a socket may block even on an empty read");
        let count = self.allowance(out.len())?;
        self.0.read(&mut out[..count])
    }
}

/// Repeats `step` until it gives 0. Stalls must reach the caller, and interruptions must not.
fn persist(mut step: impl FnMut() -> io::Result<usize>) {
    let results = iter::repeat_with(|| step().map_err(|error| error.kind()));
    let errors = Vec::from_iter(results.take_while(|&r| r != Ok(0)).filter_map(Result::err));
    assert!(!errors.is_empty() && errors.iter().all(|&kind| kind == ErrorKind::WouldBlock));
}

#[test]
fn nothing_is_lost_when_the_other_end_stalls() {
    let message = Seeded(1).bytes(205);
    let mut writer = Writer::new_with(fill, KEY, 10, Reluctant(Vec::new(), Seeded(2))).unwrap();
    let mut rest = &message[..];
    persist(|| writer.write(rest).inspect(|&count| rest = &rest[count..]));
    let (mut ending, mut stalls) = (writer.finish(), 0);
    while let Err(failed) = ending {
        assert_eq!(failed.kind(), ErrorKind::WouldBlock);
        (ending, stalls) = (failed.into_writer().finish(), stalls + 1);
    }
    let file = ending.unwrap().0;
    assert!(stalls > 0);
    assert_eq!(file, written(10, &message));

    let mut reader = Reader::new(KEY, 10, Reluctant(&file[..], Seeded(3))).unwrap();
    let (mut out, mut piece) = (Vec::new(), [0; 7]);
    persist(|| reader.read(&mut piece).inspect(|&count| out.extend_from_slice(&piece[..count])));
    assert_eq!(out, message);
}

/// Reports the end of its input only once, as a terminal does.
struct Terminal<'a>(Option<&'a [u8]>);

impl Read for Terminal<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.0.as_mut().expect("it was read past its end").read(out)?;
        self.0 = self.0.filter(|_| count > 0);
        Ok(count)
    }
}

#[test]
fn the_end_of_a_file_is_asked_for_once() {
    let file = written(4, b"abcdef");
    let reader = Reader::new(KEY, 4, Terminal(Some(&file))).unwrap();
    assert_eq!(io::read_to_string(reader).unwrap(), "abcdef");
}
