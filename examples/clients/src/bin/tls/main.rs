//! A rustls provider whose X25519, Ed25519 and cipher are saltflat's, against stock rustls in both
//! roles.

mod records;

use std::io::{Read, Write};
use std::sync::Arc;

use rustls::crypto::{
    ActiveKeyExchange, CryptoProvider, KeyProvider, SharedSecret, SupportedKxGroup,
    WebPkiSupportedAlgorithms, ring,
};
use rustls::pki_types::{
    AlgorithmIdentifier, InvalidSignature, PrivateKeyDer, SignatureVerificationAlgorithm, alg_id,
};
use rustls::{
    ClientConfig, ClientConnection, Error, NamedGroup, PeerMisbehaved, RootCertStore, ServerConfig,
    ServerConnection, SignatureAlgorithm, SignatureScheme, StreamOwned, sign,
};
use saltflat::ed25519::{Signature, SigningKey, VerifyingKey};
use saltflat::x25519::{EphemeralSecret, PublicKey};
use saltflat_clients::{Result, connect};

#[allow(deprecated, reason = "it has no post-quantum groups, and X25519 is the subject here")]
fn stock() -> CryptoProvider {
    ring::default_provider()
}

/// Hashes stay the stock provider's.
fn provider() -> CryptoProvider {
    CryptoProvider {
        cipher_suites: vec![records::suite()],
        kx_groups: vec![&Saltflat],
        signature_verification_algorithms: WebPkiSupportedAlgorithms {
            all: &[&Saltflat],
            mapping: &[(SignatureScheme::ED25519, &[&Saltflat])],
        },
        key_provider: &Saltflat,
        ..stock()
    }
}

#[derive(Debug)]
struct Saltflat;

impl SupportedKxGroup for Saltflat {
    fn start(&self) -> std::result::Result<Box<dyn ActiveKeyExchange>, Error> {
        let secret = EphemeralSecret::random().or(Err(Error::FailedToGetRandomBytes))?;
        Ok(Box::new(Exchange { public: secret.public_key(), secret }))
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::X25519
    }
}

struct Exchange {
    secret: EphemeralSecret,
    public: PublicKey,
}

impl ActiveKeyExchange for Exchange {
    fn complete(self: Box<Self>, peer: &[u8]) -> std::result::Result<SharedSecret, Error> {
        let peer = PublicKey::try_from(peer).or(Err(PeerMisbehaved::InvalidKeyShare))?;
        let shared = self.secret.diffie_hellman(&peer).or(Err(PeerMisbehaved::InvalidKeyShare))?;
        Ok(shared.as_bytes()[..].into())
    }

    fn pub_key(&self) -> &[u8] {
        self.public.as_bytes()
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::X25519
    }
}

impl SignatureVerificationAlgorithm for Saltflat {
    fn verify_signature(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> std::result::Result<(), InvalidSignature> {
        let verify =
            || VerifyingKey::try_from(key)?.verify(message, &Signature::try_from(signature)?);
        verify().or(Err(InvalidSignature))
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        alg_id::ED25519
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        alg_id::ED25519
    }
}

impl KeyProvider for Saltflat {
    fn load_private_key(
        &self,
        der: PrivateKeyDer<'static>,
    ) -> std::result::Result<Arc<dyn sign::SigningKey>, Error> {
        let key = saltflat::keys::parse(der.secret_der()).and_then(|found| found.key.signing_key());
        Ok(Arc::new(Identity(key.map_err(|error| Error::General(error.to_string()))?)))
    }
}

#[derive(Clone, Debug)]
struct Identity(SigningKey);

impl sign::SigningKey for Identity {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn sign::Signer>> {
        offered.contains(&SignatureScheme::ED25519).then(|| Box::new(self.clone()) as _)
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::ED25519
    }
}

impl sign::Signer for Identity {
    fn sign(&self, message: &[u8]) -> std::result::Result<Vec<u8>, Error> {
        Ok(self.0.sign(message).to_bytes().into())
    }

    fn scheme(&self) -> SignatureScheme {
        SignatureScheme::ED25519
    }
}

/// An `impostor` shows the trusted certificate, but signs with another key.
fn handshake(server: CryptoProvider, client: CryptoProvider, impostor: bool) -> Result {
    let new_key = || rcgen::KeyPair::generate_for(&rcgen::PKCS_ED25519);
    let key = new_key()?;
    let certificate = rcgen::CertificateParams::new(["localhost".into()])?.self_signed(&key)?;
    let key = if impostor { new_key()? } else { key };
    let mut roots = RootCertStore::empty();
    roots.add(certificate.der().clone())?;

    let server = ServerConfig::builder_with_provider(server.into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![certificate.into()], key.serialize_der().try_into()?)?;
    let client = ClientConfig::builder_with_provider(client.into())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    connect(
        |socket| {
            let mut tls = StreamOwned::new(ServerConnection::new(server.into())?, socket);
            let mut request = [0; 4];
            tls.read_exact(&mut request)?;
            Ok(tls.write_all(&request.to_ascii_uppercase())?)
        },
        |socket| {
            let connection = ClientConnection::new(client.into(), "localhost".try_into()?)?;
            let mut tls = StreamOwned::new(connection, socket);
            tls.write_all(b"ping")?;
            let mut reply = [0; 4];
            tls.read_exact(&mut reply)?;
            assert_eq!(&reply, b"PING");
            let group = tls.conn.negotiated_key_exchange_group().map(|group| group.name());
            assert_eq!(group, Some(NamedGroup::X25519));
            assert_eq!(tls.conn.negotiated_cipher_suite(), Some(records::suite()));
            Ok(())
        },
    )
}

fn main() -> Result {
    handshake(provider(), stock(), false)?;
    handshake(stock(), provider(), false)?;
    let refusal = handshake(provider(), provider(), true).expect_err("an impostor got through");
    assert!(refusal.to_string().contains("BadSignature"), "{refusal}");
    println!("TLS 1.3: shook hands with stock rustls in both roles, and refused an impostor");
    Ok(())
}
