//! ECDSA signatures from OpenSSL, made when a row first runs.

use std::cell::LazyCell;
use std::rc::Rc;

use openssl::bn::BigNumContext;
use openssl::ec::{EcGroup, EcKey, PointConversionForm};
use openssl::{ecdsa::EcdsaSig, nid::Nid};
use saltflat::ecdsa_batch::{Curve, Item, Message, Signature, recovery_id};
use sha2::{Digest, Sha256, Sha512};

pub struct Signed {
    pub curve: Curve,
    /// Uncompressed.
    pub key: Vec<u8>,
    pub message: Vec<u8>,
    /// r then s.
    pub signature: Vec<u8>,
    pub hint: Option<u8>,
}

impl Signed {
    pub fn item(&self) -> Item<'_> {
        let hash = if is_large(self.curve) { Message::Sha512 } else { Message::Sha256 };
        let signature = Signature::Fixed(&self.signature);
        let item = Item::new(self.curve, &self.key, hash(&self.message), signature);
        self.hint.map_or(item, |id| item.with_recovery_id(id))
    }
}

pub fn items(batch: &[Signed]) -> Vec<Item<'_>> {
    batch.iter().map(Signed::item).collect()
}

fn is_large(curve: Curve) -> bool {
    matches!(curve, Curve::P521 | Curve::K571)
}

pub fn digest(curve: Curve, message: &[u8]) -> Vec<u8> {
    if is_large(curve) {
        Sha512::digest(message).to_vec()
    } else {
        Sha256::digest(message).to_vec()
    }
}

pub fn openssl_group(curve: Curve) -> EcGroup {
    let name = match curve {
        Curve::P256 => Nid::X9_62_PRIME256V1,
        Curve::P521 => Nid::SECP521R1,
        Curve::Secp256k1 => Nid::SECP256K1,
        Curve::K283 => Nid::SECT283K1,
        Curve::K571 => Nid::SECT571K1,
        other => unimplemented!("{other}"),
    };
    EcGroup::from_curve_name(name).unwrap()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Signers {
    One,
    Distinct,
}

type Make = Box<dyn FnOnce() -> Vec<Signed>>;

/// The batches that a row's contenders rotate through.
#[derive(Clone)]
pub struct Batches {
    size: usize,
    signed: Rc<LazyCell<Vec<Signed>, Make>>,
}

impl Batches {
    /// Valid signatures with their hints, and then `change` applied to each.
    pub fn new(curve: Curve, signers: Signers, size: usize, change: fn(&mut Signed)) -> Self {
        let make = move || {
            let mut signed = sign(curve, signers, size * if size < 1024 { 4 } else { 1 });
            signed.iter_mut().for_each(change);
            signed
        };
        Self { size, signed: Rc::new(LazyCell::new(Box::new(make))) }
    }

    pub fn get(&self, call: usize) -> &[Signed] {
        &self.signed[call * self.size % self.signed.len()..][..self.size]
    }
}

fn sign(curve: Curve, signers: Signers, count: usize) -> Vec<Signed> {
    let (group, mut context) = (openssl_group(curve), BigNumContext::new().unwrap());
    let mut secret = EcKey::generate(&group).unwrap();
    let sign_one = |number| {
        if signers == Signers::Distinct {
            secret = EcKey::generate(&group).unwrap();
        }
        let form = PointConversionForm::UNCOMPRESSED;
        let key = secret.public_key().to_bytes(&group, form, &mut context).unwrap();
        let message = format!("{number:059}").into_bytes();
        let pair = EcdsaSig::sign(&digest(curve, &message), &secret).unwrap();
        let width = curve.signature_len() as i32 / 2;
        let signature = [pair.r(), pair.s()].map(|n| n.to_vec_padded(width).unwrap()).concat();
        let mut signed = Signed { curve, key, message, signature, hint: None };
        signed.hint = Some(recovery_id(&signed.item()).unwrap());
        signed
    };
    (0..count).map(sign_one).collect()
}
