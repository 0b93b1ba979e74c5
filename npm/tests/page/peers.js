// Both directions with WebCrypto, libsodium-wrappers and TweetNaCl. Each export is one check.

import sodium from "libsodium-wrappers";
import { box, ed25519, sealedBox, secretbox, x25519 } from "saltflat";
import { importPublic, importSecret } from "../../demo/measure.js";
import { flipped, LENGTHS, same, seeded, throws } from "./support.js";

await sodium.ready;
/** @type {typeof import("tweetnacl")} */
const nacl = Reflect.get(globalThis, "nacl");

export async function signaturesWithWebCrypto() {
  for (let length = 0; length < 300; length += 13) {
    const [message, { secretKey, publicKey }] = [seeded(length), ed25519.keygen()];
    const [ours, verifier] = [
      ed25519.sign(message, secretKey),
      await importPublic("Ed25519", publicKey),
    ];
    same(await crypto.subtle.verify("Ed25519", verifier, ours, message), true);
    same(
      await crypto.subtle.sign("Ed25519", await importSecret("Ed25519", secretKey), message),
      ours,
    );

    const pair = await crypto.subtle.generateKey("Ed25519", true, ["sign", "verify"]);
    const theirKey = new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey));
    const theirs = new Uint8Array(await crypto.subtle.sign("Ed25519", pair.privateKey, message));
    same(ed25519.verify(theirs, message, theirKey), true);
    same(ed25519.verify(flipped(theirs, length % 64), message, theirKey), false);
  }
}

export async function sharedSecretsWithWebCrypto() {
  for (let i = 0; i < 20; i++) {
    const ours = x25519.keygen();
    const theirs = await crypto.subtle.generateKey({ name: "X25519" }, true, ["deriveBits"]);
    const theirKey = new Uint8Array(await crypto.subtle.exportKey("raw", theirs.publicKey));
    const exchange = { name: "X25519", public: await importPublic("X25519", ours.publicKey) };
    const shared = await crypto.subtle.deriveBits(exchange, theirs.privateKey, 256);
    same(x25519.getSharedSecret(ours.secretKey, theirKey), shared);
  }
}

export function signingKeysOfLibsodiumAndTweetNacl() {
  const { privateKey, publicKey } = sodium.crypto_sign_seed_keypair(seeded(32));
  const tweet = nacl.sign.keyPair.fromSeed(seeded(32));
  const message = seeded(100);
  same(ed25519.signCombined(message, privateKey), sodium.crypto_sign(message, privateKey));
  const key = new ed25519.SigningKey(tweet.secretKey);
  same(key.publicKey, tweet.publicKey);
  same(nacl.sign.open(key.signCombined(message), tweet.publicKey), message);
  same(ed25519.verifyCombined(nacl.sign(message, tweet.secretKey), tweet.publicKey), message);
  same(
    ed25519.toX25519SecretKey(privateKey),
    sodium.crypto_sign_ed25519_sk_to_curve25519(privateKey),
  );
  same(
    ed25519.toX25519PublicKey(publicKey),
    sodium.crypto_sign_ed25519_pk_to_curve25519(publicKey),
  );
}

export function manyAtOnce() {
  const { privateKey } = sodium.crypto_sign_seed_keypair(seeded(32));
  const key = new ed25519.SigningKey(privateKey);
  for (const count of [0, 1, 2, 3, 33, 4097]) {
    const messages = Array.from({ length: count }, (_, i) => seeded(i % 300));
    const signatures = messages.map((message) => sodium.crypto_sign_detached(message, privateKey));
    same(key.signMany(messages), signatures);
    if (count < 100) same(ed25519.signMany(messages, privateKey), signatures);

    const forged = (/** @type {number} */ i) => i % 2048 === 0;
    const { publicKey } = key;
    const batch = signatures.map((signature, i) => {
      return { publicKey, message: forged(i) ? signature : messages[i], signature };
    });
    same(
      ed25519.verifyBatch(batch),
      batch.map((_, i) => !forged(i)),
    );
  }
  for (const count of [0, 1, 2, 3, 9, 41]) {
    const items = Array.from({ length: count }, (_, i) => {
      return { secretKey: seeded(32), publicKey: i === 2 ? new Uint8Array(32) : seeded(32) };
    });
    same(
      x25519.getSharedSecrets(items),
      items.map((item, i) =>
        i === 2 ? null : sodium.crypto_scalarmult(item.secretKey, item.publicKey),
      ),
    );
  }
}

export function secretboxes() {
  for (const length of LENGTHS) {
    const [message, nonce, key] = [seeded(length), seeded(24), secretbox.keygen()];
    const ours = secretbox.encrypt(message, nonce, key);
    same(sodium.crypto_secretbox_open_easy(ours, nonce, key), message);
    same(nacl.secretbox.open(ours, nonce, key), message);
    same(secretbox.decrypt(sodium.crypto_secretbox_easy(message, nonce, key), nonce, key), message);
    same(secretbox.decrypt(nacl.secretbox(message, nonce, key), nonce, key), message);
    throws(() => secretbox.decrypt(flipped(ours, ours.length - 1), nonce, key), /^boxed/);

    const out = new Uint8Array(length + 17).fill(9);
    same(secretbox.encryptInto(out, message, nonce, key), length + 16);
    same(out.subarray(0, -1), ours);
    same(out.subarray(0, secretbox.decryptInto(out, ours, nonce, key)), message);
    same(out.at(-1), 9);

    const prefixed = secretbox.encryptNoncePrefixed(message, key);
    same(nacl.secretbox.open(prefixed.subarray(24), prefixed.subarray(0, 24), key), message);
    same(secretbox.decryptNoncePrefixed(prefixed, key), message);
  }
}

export function boxesAndSealedBoxes() {
  for (const length of LENGTHS.filter((_, i) => i % 40 === 0 || i > 800)) {
    const [message, nonce, us, them] = [
      seeded(length),
      seeded(24),
      box.keygen(),
      nacl.box.keyPair(),
    ];
    const ourSide = /** @type {const} */ ([them.publicKey, us.secretKey]);
    const theirSide = /** @type {const} */ ([us.publicKey, them.secretKey]);
    const ours = box.encrypt(message, nonce, ...ourSide);
    same(sodium.crypto_box_open_easy(ours, nonce, ...theirSide), message);
    same(nacl.box.open(ours, nonce, ...theirSide), message);
    same(
      box.decrypt(sodium.crypto_box_easy(message, nonce, ...theirSide), nonce, ...ourSide),
      message,
    );
    same(box.decrypt(nacl.box(message, nonce, ...theirSide), nonce, ...ourSide), message);
    same(box.getSharedKey(...ourSide), nacl.box.before(...theirSide));

    const out = new Uint8Array(length + 16);
    same(out.subarray(0, box.encryptInto(out, message, nonce, ...ourSide)), ours);
    same(out.subarray(0, box.decryptInto(out, out, nonce, ...theirSide)), message);

    const prefixed = box.encryptNoncePrefixed(message, ...ourSide);
    same(nacl.box.open(prefixed.subarray(24), prefixed.subarray(0, 24), ...theirSide), message);
    same(box.decryptNoncePrefixed(prefixed, ...theirSide), message);

    const sealed = sealedBox.seal(message, them.publicKey);
    same(sodium.crypto_box_seal_open(sealed, them.publicKey, them.secretKey), message);
    same(sealedBox.open(sodium.crypto_box_seal(message, us.publicKey), us.secretKey), message);
    throws(() => sealedBox.open(sealed, us.secretKey), /^sealed/);
  }
}
