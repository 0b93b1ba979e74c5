//! ChaCha20's boxes, secretstream and `kx`: libsodium's bytes, and no forgery or panic.
#![no_main]

use std::{io::Read, ptr::null};

use arbitrary::Arbitrary;
use saltflat::nacl::secretstream::{Decryptor, Encryptor, Reader, Tag};
use saltflat::nacl::{XChaCha20, XChaCha20Poly1305, kx};
use sodium::{Stream, sodium};

type Key = [u8; 32];

#[derive(Arbitrary, Debug)]
enum Case<'a> {
    Seal(Key, [u8; 24], Message<'a>),
    /// Each chunk has a tag, and may follow a rekeying.
    Stream(Key, [(u8, bool, Message<'a>); 3]),
    /// A chunk size, and bytes that nobody with the key wrote.
    Read(u8, &'a [u8]),
    Exchange(Key, Key),
}

#[derive(Arbitrary, Debug)]
struct Message<'a> {
    length: u16,
    /// It is the associated data too.
    pattern: &'a [u8],
}

impl Message<'_> {
    fn bytes(&self) -> Vec<u8> {
        self.pattern.iter().copied().cycle().take(usize::from(self.length) % 4096).collect()
    }

    fn forged(&self, boxed: &[u8]) -> Vec<u8> {
        let mut forged = boxed.to_vec();
        forged[usize::from(self.length) * 31 % boxed.len()] ^= 1;
        forged
    }
}

fn seal(key: &Key, nonce: &[u8; 24], message: &Message<'_>) {
    let (cipher, data, mut bytes) = (XChaCha20Poly1305::new(key), message.pattern, message.bytes());
    let (mut theirs, mut size) = (vec![0u8; bytes.len() + 16], 0u64);
    let (to, from, length) = (theirs.as_mut_ptr(), bytes.as_ptr(), bytes.len() as u64);
    let name = "crypto_aead_xchacha20poly1305_ietf_encrypt";
    sodium!(
        name,
        to,
        &mut size,
        from,
        length,
        data.as_ptr(),
        data.len() as u64,
        null::<u8>(),
        nonce,
        key
    );
    assert_eq!(cipher.encrypt(nonce, data, &bytes), theirs);
    assert_eq!(cipher.decrypt(nonce, data, &theirs).unwrap(), bytes);
    assert!(cipher.decrypt(nonce, data, &message.forged(&theirs)).is_err());

    let mut cipher = XChaCha20::new(key, nonce);
    cipher.seek(64);
    bytes.chunks_mut(data.len() + 1).for_each(|part| cipher.apply_keystream(part).unwrap());
    assert!(theirs.starts_with(&bytes));
}

fn stream(key: &Key, chunks: &[(u8, bool, Message<'_>)]) {
    let (mut sender, header) = Encryptor::new_with(|_| Ok::<_, ()>(()), key).unwrap();
    let (mut theirs, mut receiver) = (Stream::for_pull(key, &header), Decryptor::new(key, &header));
    for (tag, rekey, message) in chunks {
        if *rekey {
            sender.rekey();
            theirs.rekey();
            receiver.rekey();
        }
        let tag = [Tag::Message, Tag::Push, Tag::Rekey, Tag::Final][usize::from(tag % 4)];
        let (data, bytes) = (message.pattern, message.bytes());
        let Ok(chunk) = sender.push(data, &bytes, tag) else { return receiver.finish().unwrap() };
        assert_eq!(theirs.pull(data, &chunk), (bytes.clone(), tag as u8));
        assert!(receiver.pull_in_place(data, &mut message.forged(&chunk)).is_err());
        assert_eq!(receiver.pull(data, &chunk), Ok((bytes, tag)));
    }
}

fn exchange(seed: &Key, peer: &Key) {
    let ((secret, public), mut receive, mut transmit) =
        (kx::key_pair_from_seed(seed), [0; 32], [0; 32]);
    let (name, ours) =
        ("crypto_kx_client_session_keys", kx::client_session_keys(&(*peer).into(), &secret));
    let status: i32 = sodium!(@call name, &mut receive, &mut transmit, public.as_bytes(), secret.as_bytes(), peer);
    let ours = ours.ok().map(|keys| (*keys.receive(), *keys.transmit()));
    assert_eq!(ours, (status == 0).then_some((receive, transmit)));
}

libfuzzer_sys::fuzz_target!(|case: Case<'_>| match case {
    Case::Seal(key, nonce, message) => seal(&key, &nonce, &message),
    Case::Stream(key, chunks) => stream(&key, &chunks),
    Case::Read(size, file) => {
        let reader = Reader::new(&[7; 32], size.into(), file);
        assert!(reader.and_then(|mut reader| reader.read(&mut [0])).is_err());
    }
    Case::Exchange(seed, peer) => exchange(&seed, &peer),
});
