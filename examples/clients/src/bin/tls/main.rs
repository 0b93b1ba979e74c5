//! A rustls provider whose X25519, Ed25519 and cipher are saltflat's, against stock rustls in both
//! roles.

mod records;

use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

use rustls::crypto::{
    ActiveKeyExchange, CryptoProvider, KeyProvider, SharedSecret, SupportedKxGroup,
    WebPkiSupportedAlgorithms, aws_lc_rs::default_provider as stock,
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

/// The stock provider, with ours in the place of its X25519, Ed25519 and ChaCha20-Poly1305. It loses
/// nothing: above all not the post-quantum hybrid, which stays the first choice.
fn provider() -> CryptoProvider {
    static VERIFIERS: LazyLock<WebPkiSupportedAlgorithms> = LazyLock::new(|| {
        let stock = stock().signature_verification_algorithms;
        let with_ours = |stock: &[&'static dyn SignatureVerificationAlgorithm]| {
            let is_ed25519 = |id| id == alg_id::ED25519;
            let swap = |&each: &&'static dyn SignatureVerificationAlgorithm| {
                if is_ed25519(each.signature_alg_id()) { &Saltflat } else { each }
            };
            &*Vec::from_iter(stock.iter().map(swap)).leak()
        };
        let mapping = stock.mapping.iter().map(|&(scheme, list)| (scheme, with_ours(list)));
        WebPkiSupportedAlgorithms {
            all: with_ours(stock.all),
            mapping: Vec::from_iter(mapping).leak(),
        }
    });

    let mut provider = stock();
    for group in &mut provider.kx_groups {
        if group.name() == NamedGroup::X25519 {
            *group = &Saltflat;
        }
    }
    provider.kx_groups.sort_by_key(|group| group.name() != NamedGroup::X25519MLKEM768);
    provider.cipher_suites.retain(|suite| suite.suite() != records::suite().suite());
    provider.cipher_suites.insert(0, records::suite());
    provider.signature_verification_algorithms = *VERIFIERS;
    provider.key_provider = &Saltflat;
    provider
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
        match saltflat::keys::parse(der.secret_der()).and_then(|found| found.key.signing_key()) {
            Ok(key) => Ok(Arc::new(Identity(key))),
            // An RSA or ECDSA key, or one that nobody can read.
            Err(_) => stock().key_provider.load_private_key(der),
        }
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

/// Who the server is.
#[derive(Clone, Copy, PartialEq)]
enum Server {
    Ed25519,
    Ecdsa,
    /// It shows the trusted certificate, but signs with another key.
    Impostor,
}

/// Runs a connection, which must agree on `group` and on our cipher.
fn handshake(
    server: CryptoProvider,
    client: CryptoProvider,
    who: Server,
    group: NamedGroup,
) -> Result {
    let algorithm =
        if who == Server::Ecdsa { &rcgen::PKCS_ECDSA_P256_SHA256 } else { &rcgen::PKCS_ED25519 };
    let new_key = || rcgen::KeyPair::generate_for(algorithm);
    let key = new_key()?;
    let certificate = rcgen::CertificateParams::new(["localhost".into()])?.self_signed(&key)?;
    let key = if who == Server::Impostor { new_key()? } else { key };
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
            let agreed = tls.conn.negotiated_key_exchange_group().map(|group| group.name());
            assert_eq!(agreed, Some(group));
            assert_eq!(tls.conn.negotiated_cipher_suite(), Some(records::suite()));
            Ok(())
        },
    )
}

fn main() -> Result {
    use NamedGroup::{X25519, X25519MLKEM768 as HYBRID};

    // A stock peer that prefers the cipher that we are here to try, and has only one group.
    let peer = |name| {
        let mut peer = stock();
        peer.kx_groups.retain(|group| group.name() == name);
        peer.cipher_suites.sort_by_key(|suite| suite.suite() != records::suite().suite());
        peer
    };
    for group in [HYBRID, X25519] {
        handshake(provider(), peer(group), Server::Ed25519, group)?;
        handshake(peer(group), provider(), Server::Ed25519, group)?;
    }
    handshake(stock(), provider(), Server::Ed25519, HYBRID)?;
    handshake(provider(), provider(), Server::Ecdsa, HYBRID)?;
    let refusal = handshake(provider(), provider(), Server::Impostor, HYBRID);
    let refusal = refusal.expect_err("an impostor got through");
    assert!(refusal.to_string().contains("BadSignature"), "{refusal}");
    println!("TLS 1.3: shook hands with stock rustls in both roles, and refused an impostor");
    Ok(())
}
