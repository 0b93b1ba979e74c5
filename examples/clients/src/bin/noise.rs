//! A snow resolver whose X25519 and cipher are saltflat's, against the stock resolver in both roles.

use std::net::TcpStream;

use saltflat::nacl::ChaCha20Poly1305;
use saltflat::x25519::{PublicKey, StaticSecret};
use saltflat_clients::{Result, connect, receive, send};
use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{BoxedCryptoResolver, CryptoResolver, DefaultResolver};
use snow::types::{Cipher, Dh, Hash, Random};
use snow::{Builder, Error};

struct X25519 {
    secret: StaticSecret,
    public: PublicKey,
}

impl X25519 {
    fn new(secret: StaticSecret) -> Self {
        Self { public: secret.public_key(), secret }
    }
}

impl Dh for X25519 {
    fn name(&self) -> &'static str {
        "25519"
    }

    fn pub_len(&self) -> usize {
        32
    }

    fn priv_len(&self) -> usize {
        32
    }

    fn set(&mut self, secret: &[u8]) {
        *self = Self::new(secret.try_into().expect("a secret of 32 bytes"));
    }

    fn generate(&mut self, rng: &mut dyn Random) -> std::result::Result<(), Error> {
        *self = Self::new(StaticSecret::generate_with(|bytes| rng.try_fill_bytes(bytes))?);
        Ok(())
    }

    fn pubkey(&self) -> &[u8] {
        self.public.as_bytes()
    }

    fn privkey(&self) -> &[u8] {
        self.secret.as_bytes()
    }

    // snow's buffers have room for the largest curve.
    fn dh(&self, peer: &[u8], out: &mut [u8]) -> std::result::Result<(), Error> {
        let peer = PublicKey::from_bytes(peer.first_chunk().ok_or(Error::Dh)?);
        let shared = self.secret.diffie_hellman(&peer).or(Err(Error::Dh))?;
        out[..32].copy_from_slice(shared.as_bytes());
        Ok(())
    }
}

struct ChaChaPoly(ChaCha20Poly1305);

/// Noise's nonce: four zeros, and then the message's number.
fn nonce(number: u64) -> [u8; 12] {
    let mut nonce = [0; 12];
    nonce[4..].copy_from_slice(&number.to_le_bytes());
    nonce
}

impl Cipher for ChaChaPoly {
    fn name(&self) -> &'static str {
        "ChaChaPoly"
    }

    fn set(&mut self, key: &[u8; 32]) {
        self.0 = ChaCha20Poly1305::new(key);
    }

    fn encrypt(&self, number: u64, associated: &[u8], message: &[u8], out: &mut [u8]) -> usize {
        let (buffer, rest) = out.split_at_mut(message.len());
        buffer.copy_from_slice(message);
        let tag = self.0.encrypt_in_place_detached(&nonce(number), associated, buffer);
        rest[..16].copy_from_slice(tag.as_bytes());
        message.len() + 16
    }

    fn decrypt(
        &self,
        number: u64,
        associated: &[u8],
        boxed: &[u8],
        out: &mut [u8],
    ) -> std::result::Result<usize, Error> {
        let (ciphertext, &tag) = boxed.split_last_chunk().ok_or(Error::Decrypt)?;
        let buffer = out.get_mut(..ciphertext.len()).ok_or(Error::Decrypt)?;
        buffer.copy_from_slice(ciphertext);
        let opened =
            self.0.decrypt_in_place_detached(&nonce(number), associated, buffer, &tag.into());
        opened.map(|()| ciphertext.len()).or(Err(Error::Decrypt))
    }
}

/// The hash and the generator stay the stock resolver's.
struct Saltflat;

impl CryptoResolver for Saltflat {
    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn Dh>> {
        // snow sets or generates the secret before it uses one.
        (*choice == DHChoice::Curve25519).then(|| Box::new(X25519::new([0; 32].into())) as _)
    }

    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        DefaultResolver.resolve_rng()
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn Cipher>> {
        // Likewise the key.
        let cipher = || Box::new(ChaChaPoly(ChaCha20Poly1305::new(&[0; 32]))) as _;
        (*choice == CipherChoice::ChaChaPoly).then(cipher)
    }
}

/// Shakes hands, then sends a greeting and expects one.
fn party(mut socket: TcpStream, resolver: BoxedCryptoResolver, initiator: bool) -> Result {
    let builder = Builder::with_resolver("Noise_XX_25519_ChaChaPoly_SHA256".parse()?, resolver);
    let identity = builder.generate_keypair()?;
    let builder = builder.local_private_key(&identity.private)?;
    let mut noise =
        if initiator { builder.build_initiator()? } else { builder.build_responder()? };
    let mut buffer = [0; 1024];
    while !noise.is_handshake_finished() {
        if noise.is_my_turn() {
            let length = noise.write_message(&[], &mut buffer)?;
            send(&mut socket, &buffer[..length])?;
        } else {
            noise.read_message(&receive(&mut socket)?, &mut buffer)?;
        }
    }
    let mut noise = noise.into_transport_mode()?;
    let length = noise.write_message(b"hello", &mut buffer)?;
    send(&mut socket, &buffer[..length])?;
    let length = noise.read_message(&receive(&mut socket)?, &mut buffer)?;
    assert_eq!(&buffer[..length], b"hello");
    Ok(())
}

fn main() -> Result {
    for we_start in [true, false] {
        connect(
            |socket| party(socket, Box::new(DefaultResolver), !we_start),
            |socket| party(socket, Box::new(Saltflat), we_start),
        )?;
    }
    println!("Noise XX: shook hands with stock snow in both roles");
    Ok(())
}
