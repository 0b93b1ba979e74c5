//! A jsonwebtoken provider for EdDSA. An issuer sends its key set and a token to a service.

use jsonwebtoken::crypto::{CryptoProvider, JwtSigner, JwtVerifier, KeyUtils};
use jsonwebtoken::errors::{self, ErrorKind};
use jsonwebtoken::jwk::JwkSet;
use jsonwebtoken::{Algorithm, AlgorithmFamily, DecodingKey, EncodingKey, Header, Validation};
use saltflat::ed25519::{Signature, SigningKey, VerifyingKey};
use saltflat::keys::{self, Format, Key};
use saltflat_clients::{Result, connect, receive, send};
use serde_json::{Value, json};
use signature::{Signer, Verifier};

static PROVIDER: CryptoProvider = CryptoProvider {
    signer_factory: |algorithm, key| {
        only_eddsa(algorithm, key.family())?;
        let key = keys::parse(key.as_bytes()).and_then(|found| found.key.signing_key());
        Ok(Box::new(EdDsa(key.or(Err(ErrorKind::InvalidEddsaKey))?)))
    },
    verifier_factory: |algorithm, key| {
        only_eddsa(algorithm, key.family())?;
        let key = VerifyingKey::try_from(key.try_get_as_bytes()?);
        Ok(Box::new(EdDsa(key.or(Err(ErrorKind::InvalidEddsaKey))?)))
    },
    // These only make JWKs, which `saltflat::keys` does here.
    key_utils: KeyUtils::new_unimplemented(),
};

fn only_eddsa(algorithm: &Algorithm, family: AlgorithmFamily) -> errors::Result<()> {
    let suits = *algorithm == Algorithm::EdDSA && family == AlgorithmFamily::Ed;
    if suits { Ok(()) } else { Err(ErrorKind::InvalidAlgorithm.into()) }
}

struct EdDsa<K>(K);

impl Signer<Vec<u8>> for EdDsa<SigningKey> {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Vec<u8>> {
        Ok(self.0.sign(message).to_bytes().into())
    }
}

impl JwtSigner for EdDsa<SigningKey> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::EdDSA
    }
}

impl Verifier<Vec<u8>> for EdDsa<VerifyingKey> {
    fn verify(&self, message: &[u8], signature: &Vec<u8>) -> signature::Result<()> {
        let signature = Signature::try_from(&signature[..]).or(Err(signature::Error::new()))?;
        Verifier::verify(&self.0, message, &signature)
    }
}

impl JwtVerifier for EdDsa<VerifyingKey> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::EdDSA
    }
}

fn issue(key: &Key, subject: &str) -> Result<String> {
    let header = Header { kid: Some(key.jwk_thumbprint()), ..Header::new(Algorithm::EdDSA) };
    let claims = json!({ "sub": subject, "exp": jsonwebtoken::get_current_timestamp() + 600 });
    let key = EncodingKey::from_ed_der(&key.encode(Format::Pkcs8Der)?);
    Ok(jsonwebtoken::encode(&header, &claims, &key)?)
}

fn subject(trusted: &JwkSet, token: &str) -> Result<Value> {
    let kid = jsonwebtoken::decode_header(token)?.kid.ok_or("the token names no key")?;
    let key = DecodingKey::from_jwk(trusted.find(&kid).ok_or("the token's key is unknown")?)?;
    let token = jsonwebtoken::decode::<Value>(token, &key, &Validation::new(Algorithm::EdDSA))?;
    Ok(token.claims["sub"].clone())
}

fn main() -> Result {
    PROVIDER.install_default().or(Err("another provider is installed"))?;
    let key = Key::from(SigningKey::random()?);
    let (for_bob, for_eve) = (issue(&key, "bob")?, issue(&key, "eve")?);
    let (signed, _) = for_eve.rsplit_once('.').ok_or("no signature")?;
    let (_, signature) = for_bob.rsplit_once('.').ok_or("no signature")?;
    connect(
        |mut socket| {
            send(&mut socket, &key.public().encode_named(Format::JwkSet, &key.jwk_thumbprint())?)?;
            send(&mut socket, for_bob.as_bytes())
        },
        |mut socket| {
            let trusted = serde_json::from_slice(&receive(&mut socket)?)?;
            assert_eq!(subject(&trusted, str::from_utf8(&receive(&mut socket)?)?)?, "bob");
            let refusal = subject(&trusted, &format!("{signed}.{signature}")).unwrap_err();
            assert_eq!(refusal.to_string(), "InvalidSignature");
            Ok(())
        },
    )?;

    // An independent library accepts the token too.
    let (signed, signature) = for_bob.rsplit_once('.').ok_or("no signature")?;
    aws_lc_rs::signature::UnparsedPublicKey::new(
        &aws_lc_rs::signature::ED25519,
        key.verifying_key()?,
    )
    .verify(signed.as_bytes(), keys::parse_signature(signature)?.as_bytes())
    .or(Err("aws-lc refuses the token"))?;
    println!("JWT: accepted an EdDSA token by its key set, and refused changed claims");
    Ok(())
}
