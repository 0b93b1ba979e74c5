//! Other crates' traits, used as generic code uses them.

use ed25519_dalek as dalek;
use pkcs8_0_11::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use saltflat::ed25519::{self, PreparedKey, Signature, SigningKey, VerifyingKey};
use saltflat::keys::{Format, Key};
use saltflat::x25519::{self, PublicKey, StaticSecret};
use serde::de::{DeserializeOwned, Error, Visitor, value};
use serde::{Deserialize, Deserializer, Serialize};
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

/// What dalek wrote for a type: the name of each format, and the data.
fn written_by_dalek(version: u8, name: &str) -> Vec<(&'static str, Vec<u8>)> {
    let prefix = format!("{version} {name} ");
    let lines = include_str!("written_by_dalek.txt").lines();
    let pairs = lines.filter_map(|line| line.strip_prefix(&prefix)?.split_once(' '));
    let decode = |(format, data): (_, &str)| match format {
        "json" => (format, data.into()),
        _ => (format, hex::decode(data).unwrap()),
    };
    pairs.map(decode).collect()
}

/// Reads a value and the number after it, and checks that they are written back as they were.
fn read_and_rewrite<T: Serialize + DeserializeOwned>(format: &str, data: &[u8]) -> T {
    let pair: (T, u32) = match format {
        "json" => serde_json::from_slice(data).unwrap(),
        "postcard" => postcard::from_bytes(data).unwrap(),
        "bincode" => bincode::deserialize(data).unwrap(),
        _ => rmp_serde::from_slice(data).unwrap(),
    };
    let mut again = Vec::new();
    match format {
        "json" => serde_json::to_writer(&mut again, &pair).unwrap(),
        "postcard" => again = postcard::to_allocvec(&pair).unwrap(),
        "bincode" => bincode::serialize_into(&mut again, &pair).unwrap(),
        _ => again = rmp_serde::to_vec(&pair).unwrap(),
    }
    assert_eq!((&again[..], pair.1), (data, 1000), "{format}");
    pair.0
}

macro_rules! assert_reads_dalek {
    ($version:literal, $module:literal, $($Type:ident: $expected:expr),+) => {$({
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        struct Field(#[serde(with = $module)] $Type);

        let written = written_by_dalek($version, stringify!($Type));
        assert_eq!(written.len(), 4);
        for (format, data) in written {
            let Field(value) = read_and_rewrite(format, &data);
            assert_eq!(value.as_bytes(), $expected.as_bytes(), "{format}");
        }
    })+};
}

fn dalek_seed() -> [u8; 32] {
    std::array::from_fn(|i| (8 * i as u8) ^ 32)
}

#[test]
fn the_dalek_modules_read_and_write_what_dalek_wrote() {
    let (key, secret) = (SigningKey::from_bytes(&dalek_seed()), StaticSecret::from(dalek_seed()));
    let (public, signature) = (key.verifying_key(), key.sign(b"message"));
    assert_reads_dalek!(2, "ed25519::serde_dalek_2", SigningKey: key, VerifyingKey: public, Signature: signature);
    assert_reads_dalek!(3, "ed25519::serde_dalek_3", SigningKey: key, VerifyingKey: public, Signature: signature);
    assert_reads_dalek!(2, "x25519::serde_dalek", StaticSecret: secret, PublicKey: secret.public_key());
    assert_reads_dalek!(3, "x25519::serde_dalek", StaticSecret: secret, PublicKey: secret.public_key());
}

#[test]
fn dalek_s_json_needs_no_module() {
    #[derive(Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        stored: Stored,
    }

    for version in [2, 3] {
        let field = |name| {
            let (_, json) = &written_by_dalek(version, name)[0];
            serde_json::from_slice::<serde_json::Value>(json).unwrap()[0].take()
        };
        let good = json!({
            "signing": field("SigningKey"), "exchange": field("StaticSecret"),
            "public": field("VerifyingKey"), "peer": field("PublicKey"), "signature": field("Signature"),
        });
        let flattened: Flattened = serde_json::from_str(&good.to_string()).unwrap();
        for stored in [serde_json::from_str(&good.to_string()).unwrap(), flattened.stored] {
            assert_eq!(stored.signing.verifying_key(), stored.public);
            assert_eq!(stored.exchange.public_key(), stored.peer);
            assert!(stored.public.verify(b"message", &stored.signature).is_ok());
        }

        let bad = [(31, 1, "invalid length 31"), (33, 1, "more than 32"), (32, 256, "expected u8")];
        for (length, number, cause) in bad {
            let mut changed = good.clone();
            changed["exchange"] = vec![number; length].into();
            assert!(Stored::deserialize(&changed).unwrap_err().to_string().contains(cause));
        }
    }
}

#[test]
fn dalek_s_newtypes_keep_their_names() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(transparent)]
    struct Field(#[serde(with = "x25519::serde_dalek")] PublicKey);

    let names = ["PublicKey", "MontgomeryPoint"].map(|name| Token::NewtypeStruct { name });
    let tuple = [&[Token::Tuple { len: 32 }][..], &[Token::U8(9); 32], &[Token::TupleEnd]].concat();
    assert_tokens(&Field([9; 32].into()), &[&names[..], &tuple].concat());
}

#[test]
fn a_readable_format_need_not_describe_itself() {
    /// Gives its text only to a caller who asks for a string, as serde-json-core does.
    struct OnlyStrings(String);

    impl<'de> Deserializer<'de> for OnlyStrings {
        type Error = value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(Error::custom("this format does not describe itself"))
        }

        fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
            visitor.visit_str(&self.0)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
        }
    }

    assert_eq!(PublicKey::deserialize(OnlyStrings("09".repeat(32))), Ok([9; 32].into()));
}
