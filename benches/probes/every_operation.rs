//! A user's program that calls every operation, so that `cargo xtask intrinsics` finds them all
//! in its binary. Add each new operation here.

use std::error::Error;
use std::hint::black_box;

use saltflat::batch::{Item, Method, Verifier, Workspace};
use saltflat::ed25519::hazmat::ExpandedSigningKey;
use saltflat::ed25519::{PreparedKey, Rules, SigningKey, VerifyingKey};
use saltflat::edwards::{EdwardsPoint, MontgomeryPoint, Scalar};
use saltflat::nacl::secretstream::{Decryptor, Encryptor, Tag};
use saltflat::nacl::{self, ChaCha20, Salsa20, SalsaBox, XChaCha20Poly1305, sealed};
use saltflat::x25519::{self, EphemeralSecret, PublicKey, StaticSecret};

type Result = std::result::Result<(), Box<dyn Error>>;

fn main() -> Result {
    // Hidden from the optimiser, so that the code of every rule and method stays in.
    let (rules, method) = black_box((Rules::Standard, Method::Auto));
    let (key, message) = (SigningKey::random()?, black_box(&b"message"[..]));
    signatures(&key, message, rules)?;
    batches(&key, message, Verifier::new().rules(rules).method(method))?;
    exchanges(&key)?;
    boxes(message)?;
    points(method)
}

fn signatures(key: &SigningKey, message: &[u8], rules: Rules) -> Result {
    let key = SigningKey::from_keypair_bytes(&key.to_keypair_bytes())?;
    let public = VerifyingKey::from_bytes(key.verifying_key().as_bytes())?;
    let signature = key.sign(message);
    public.verify_with(rules, message, &signature)?;
    PreparedKey::new(&public).verify_with(rules, message, &signature)?;
    assert_eq!(key.sign_many(&[message; 5]), [signature; 5]);
    public.verify_combined(&key.sign_combined(message))?;
    public.verify_ctx(message, b"context", &key.sign_ctx(message, b"context")?)?;
    public.verify_prehashed(&[1; 64], b"", &key.sign_prehashed(&[1; 64], b"")?)?;

    let mut first = key.sign_stream();
    first.update(message);
    let mut second = first.second_pass();
    second.update(message);
    let mut stream = public.verify_stream_with(rules, &second.finish()?);
    stream.update(message);
    stream.finish()?;

    let expanded = ExpandedSigningKey::from_seed_hash(&black_box([2; 64]));
    Ok(expanded.verifying_key().verify(message, &expanded.sign(message))?)
}

fn batches(key: &SigningKey, message: &[u8], verifier: Verifier) -> Result {
    let (public, signature) = (key.verifying_key(), key.sign(message).to_bytes());
    let mut items = vec![Item::new(public.as_bytes(), message, &signature); 15];
    items.push(Item::with_key(&public, message, &signature));
    verifier.verify(&items)?;
    verifier.parallel().verify(&items)?;
    assert!(verifier.all_valid(&items));
    let mut verdicts = [false; 16];
    verifier.verify_into(&items, &mut Workspace::<16>::new(), &mut verdicts)?;
    assert_eq!(verdicts, [true; 16]);
    Ok(())
}

fn exchanges(key: &SigningKey) -> Result {
    let secret = StaticSecret::from_bytes(&key.to_x25519());
    let public = key.verifying_key().to_x25519()?;
    let ephemeral = EphemeralSecret::random()?;
    let theirs = ephemeral.public_key();
    let shared = ephemeral.diffie_hellman(&PublicKey::from(public))?.to_bytes();
    assert_eq!(secret.diffie_hellman(&theirs)?.to_bytes(), shared);
    assert_eq!(x25519::x25519(secret.to_bytes(), theirs.to_bytes()), shared);
    let mut many = [[0; 32]; 5];
    x25519::x25519_many(&[secret.to_bytes(); 5], &[theirs.to_bytes(); 5], &mut many)?;
    assert_eq!(many, [shared; 5]);
    Ok(())
}

fn boxes(message: &[u8]) -> Result {
    let (secret, public) = nacl::key_pair_from_seed(&black_box([4; 32]));
    let salsa_box = SalsaBox::new(&public, &secret)?;
    let mut opened =
        salsa_box.decrypt_nonce_prefixed(&salsa_box.encrypt_nonce_prefixed(message)?)?;
    assert_eq!(sealed::open(&secret, &sealed::seal(&public, message)?)?, opened);
    let (key, cipher) = (secret.as_bytes(), XChaCha20Poly1305::random()?);
    cipher.decrypt_nonce_prefixed(message, &cipher.encrypt_nonce_prefixed(message, message)?)?;
    let (mut sender, header) = Encryptor::new(key)?;
    Decryptor::new(key, &header).pull(message, &sender.push(message, message, Tag::Final)?)?;
    ChaCha20::new(key, &[0; 12]).apply_keystream(&mut opened)?;
    Ok(Salsa20::new(secret.as_bytes(), &[0; 8]).apply_keystream(&mut opened)?)
}

fn points(method: Method) -> Result {
    let bytes = black_box([3; 32]);
    let a = Scalar::from_bytes_mod_order(&bytes);
    let point = EdwardsPoint::from_bytes(&EdwardsPoint::mul_base(&a).to_bytes())?;
    assert!(point.is_torsion_free() && !point.is_small_order());
    assert_eq!(point * a.invert(), EdwardsPoint::BASEPOINT);
    assert_eq!(point.double() - point, point);
    assert!((point + -point).mul_by_cofactor().is_identity());
    let terms = [(a, point), (a, EdwardsPoint::BASEPOINT)];
    let sum = EdwardsPoint::multiscalar_mul_vartime(method, terms);
    assert_eq!(sum, EdwardsPoint::double_base_mul_vartime(&a, &point, &a));
    let u = MontgomeryPoint::BASEPOINT.mul_clamped(&bytes);
    assert_eq!(u, EdwardsPoint::mul_base_clamped(&bytes).to_montgomery());
    assert_eq!(u.to_edwards(false)?.to_montgomery(), u);
    Ok(())
}
