//! A file far larger than the memory in use, through libsodium's file loops both ways. It is a
//! program of its own, so that no other test's memory counts.
#![cfg(all(target_os = "linux", feature = "std", feature = "getrandom"))]

use std::{
    fs,
    io::{self, Read, Write},
    thread,
};

use saltflat_salsa_poly::secretstream::{OVERHEAD, Reader, Writer};
use sodium::Stream;

const KEY: &[u8; 32] = &[7; 32];
const CHUNK: usize = 4096;
const PIECES: u32 = 1 << 14;

/// 64 KiB, which differ from every other piece's.
fn piece(number: u32) -> Vec<u8> {
    number.to_le_bytes().repeat(1 << 14)
}

/// Decrypts and encrypts again as the manual's loops do: the file ends with its first short read,
/// and that chunk must be the final one.
fn through_libsodium(mut input: impl Read, mut output: impl Write) -> io::Result<()> {
    let mut header = [0; 24];
    input.read_exact(&mut header)?;
    let (mut pull, (mut push, header)) = (Stream::for_pull(KEY, &header), Stream::for_push(KEY));
    output.write_all(&header)?;
    loop {
        let mut chunk = Vec::with_capacity(CHUNK + OVERHEAD);
        let at_end = input.by_ref().take((CHUNK + OVERHEAD) as u64).read_to_end(&mut chunk)?
            < CHUNK + OVERHEAD;
        let (message, tag) = pull.pull(b"", &chunk);
        assert_eq!(tag, if at_end { 3 } else { 0 });
        output.write_all(&push.push(b"", &message, tag))?;
        if at_end {
            return Ok(());
        }
    }
}

#[test]
#[ignore = "needs libsodium"]
fn a_gibibyte_takes_under_16_mib() -> io::Result<()> {
    let ((from_us, to_them), (from_them, to_us)) = (io::pipe()?, io::pipe()?);
    let writing = thread::spawn(|| {
        let mut writer = Writer::new(KEY, CHUNK, to_them)?;
        (0..PIECES).try_for_each(|number| writer.write_all(&piece(number)))?;
        writer.finish().map_err(io::Error::from).map(drop)
    });
    let relaying = thread::spawn(|| through_libsodium(from_us, to_us));

    let (mut reader, mut read) = (Reader::new(KEY, CHUNK, from_them)?, piece(0));
    for number in 0..PIECES {
        reader.read_exact(&mut read)?;
        assert!(read == piece(number));
    }
    assert_eq!(reader.read(&mut read)?, 0);
    writing.join().unwrap().and(relaying.join().unwrap())?;

    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kib: u32 = peak.trim_end_matches("kB").trim().parse().unwrap();
    println!("the peak was {kib} KiB");
    assert!(kib < 16 << 10);
    Ok(())
}
