use ed25519_dalek::{Signature, Signer, SigningKey, Verifier, VerifyingKey};

pub fn key(seed: &[u8; 32]) -> SigningKey {
    SigningKey::from_bytes(seed)
}

pub fn sign(key: &SigningKey, message: &[u8]) -> [u8; 64] {
    key.sign(message).to_bytes()
}

pub fn verify(public: &[u8; 32], message: &[u8], signature: &[u8; 64]) -> bool {
    let Ok(key) = &VerifyingKey::from_bytes(public) else { return false };
    key.verify(message, &Signature::from_bytes(signature)).is_ok()
}

pub fn x25519(scalar: &[u8; 32], point: &[u8; 32]) -> [u8; 32] {
    x25519_dalek::x25519(*scalar, *point)
}
