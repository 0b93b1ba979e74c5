use salty::{Keypair, PublicKey, Signature, agreement};

pub fn key(seed: &[u8; 32]) -> Keypair {
    Keypair::from(seed)
}

pub fn sign(key: &Keypair, message: &[u8]) -> [u8; 64] {
    key.sign(message).to_bytes()
}

pub fn verify(public: &[u8; 32], message: &[u8], signature: &[u8; 64]) -> bool {
    let Ok(key) = &PublicKey::try_from(public) else { return false };
    key.verify(message, &Signature::from(signature)).is_ok()
}

pub fn x25519(scalar: &[u8; 32], point: &[u8; 32]) -> [u8; 32] {
    agreement::SecretKey::from_seed(scalar).agree(&agreement::PublicKey::from(*point)).to_bytes()
}
