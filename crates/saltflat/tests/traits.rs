//! Other crates' traits, used as generic code uses them.

use ed25519_dalek as dalek;
use pkcs8_0_11::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use saltflat::ed25519::{PreparedKey, Signature, SigningKey, VerifyingKey};
use saltflat::keys::{Format, Key};
use saltflat::x25519::{PublicKey, StaticSecret};
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_test::{Configure, Token, assert_tokens};
use signature::{Keypair, MultipartSigner, MultipartVerifier, SignatureEncoding, Signer, Verifier};

const SEED: [u8; 32] = [0xa7; 32];

fn exchange<S: SignatureEncoding>(signer: &impl Signer<S>, verifier: &impl Verifier<S>) -> S::Repr {
    let signature = signer.sign(b"message");
    assert!(verifier.verify(b"message", &signature).is_ok());
    assert!(verifier.verify(b"massage", &signature).is_err());
    signature.to_bytes()
}

#[test]
fn signers_and_verifiers_mix_with_dalek() {
    let (ours, theirs) = (SigningKey::from_bytes(&SEED), dalek::SigningKey::from_bytes(&SEED));
    let public = Keypair::verifying_key(&ours);
    let expected = exchange::<dalek::Signature>(&theirs, &public);
    assert_eq!(exchange::<dalek::Signature>(&ours, &theirs.verifying_key()), expected);
    assert_eq!(exchange::<Signature>(&ours, &PreparedKey::new(&public)), expected);

    let in_parts: Signature = ours.multipart_sign(&[b"mess", b"", b"age"]);
    assert_eq!(in_parts.to_bytes(), expected);
    assert!(public.multipart_verify(&[b"m", b"essage"], &in_parts).is_ok());
    assert!(public.multipart_verify(&[b"m"], &in_parts).is_err());
}

fn pkcs8_agrees<S, P>(secret: S, public: P)
where
    S: DecodePrivateKey + EncodePrivateKey + Into<Key>,
    P: DecodePublicKey + EncodePublicKey + PartialEq,
{
    let (der, key) = (secret.to_pkcs8_der().unwrap(), secret.into());
    assert_eq!(der.as_bytes(), *key.encode(Format::Pkcs8Der).unwrap());
    let mut v2 = key.encode(Format::Pkcs8V2Der).unwrap();
    for file in [der.as_bytes(), &v2] {
        let again = S::from_pkcs8_der(file).unwrap().to_pkcs8_der().unwrap();
        assert_eq!(again.as_bytes(), der.as_bytes());
    }
    *v2.last_mut().unwrap() ^= 1;
    assert!(S::from_pkcs8_der(&v2).is_err());

    let spki = key.encode(Format::SpkiDer).unwrap();
    assert_eq!(public.to_public_key_der().unwrap().as_bytes(), *spki);
    assert!(P::from_public_key_der(&spki).unwrap() == public);
}

#[test]
fn pkcs8_traits_agree_with_the_key_files() {
    let (signing, exchange) = (SigningKey::from_bytes(&SEED), StaticSecret::from_bytes(&SEED));
    pkcs8_agrees(signing.clone(), signing.verifying_key());
    pkcs8_agrees(exchange.clone(), exchange.public_key());
    assert!(SigningKey::from_pkcs8_der(exchange.to_pkcs8_der().unwrap().as_bytes()).is_err());
    let spki = signing.verifying_key().to_public_key_der().unwrap();
    assert!(PublicKey::from_public_key_der(spki.as_bytes()).is_err());
}

#[derive(Debug, Serialize, Deserialize)]
struct Stored {
    #[serde(with = "saltflat::ed25519::serde_secret")]
    signing: SigningKey,
    #[serde(with = "saltflat::x25519::serde_secret")]
    exchange: StaticSecret,
    public: VerifyingKey,
    peer: PublicKey,
    signature: Signature,
}

#[test]
fn serde_uses_hex_or_bytes() {
    let public = hex::encode(SigningKey::from_bytes(&SEED).verifying_key());
    let good = json!({
        "signing": "a7".repeat(32), "exchange": "b1".repeat(32),
        "public": public, "peer": "09".repeat(32), "signature": "cd".repeat(64),
    });
    let stored = Stored::deserialize(&good).unwrap();
    assert_eq!(stored.signing.verifying_key(), stored.public);
    assert_eq!(serde_json::to_value(&stored).unwrap(), good);
    assert_tokens(&stored.peer.compact(), &[Token::Bytes(&[9; 32])]);
    assert_tokens(&stored.signature.compact(), &[Token::Bytes(&[0xcd; 64])]);

    let off_curve = format!("02{}", "00".repeat(31));
    let bad = [("signing", "a7".repeat(31)), ("exchange", "a7".repeat(33)), ("public", off_curve)];
    for (field, value) in bad {
        let mut changed = good.clone();
        changed[field] = value.into();
        assert!(!Stored::deserialize(&changed).unwrap_err().to_string().contains("a7a7"));
    }
}
