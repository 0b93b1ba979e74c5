// The known-answer files that the package's interface reaches. Each export is one check.

import {
  box,
  chacha20,
  chacha20poly1305,
  ed25519,
  secretbox,
  x25519,
  xchacha20poly1305,
} from "saltflat";
import { same, throws, unhex } from "./support.js";

/** @type {import("saltflat").Rules[]} */
const RULES = ["standard", "rfc8032", "zip215", "simd0376", "libsodium", "ref10"];

/** @param {string} name */
async function lines(name) {
  const response = await fetch(`/vectors/${name}`);
  const text = (await response.text()).trim();
  if (!response.ok || !text) throw new Error(`${name} is missing or empty`);
  return text.split("\n");
}

/** @param {string} name */
const cases = async (name) => (await lines(`${name}.jsonl`)).map((line) => JSON.parse(line));

/** @param {Record<string, string>} fields */
const item = ({ public_key, message, signature }) => ({
  publicKey: unhex(public_key),
  message: unhex(message),
  signature: unhex(signature),
});

/**
 * Checks every way to verify.
 * @param {import("saltflat").BatchItem[]} items
 * @param {boolean[]} expected
 * @param {import("saltflat").VerifyOptions} [options]
 */
function checkVerdicts(items, expected, options) {
  same(ed25519.verifyBatch(items, options), expected, `batch under ${options?.rules}`);
  items.forEach(({ publicKey, message, signature }, i) => {
    const what = `item ${i} under ${options?.rules}`;
    same(ed25519.verify(signature, message, publicKey, options), expected[i], what);
    const opened = ed25519.verifyCombined(
      Uint8Array.of(...signature, ...message),
      publicKey,
      options,
    );
    same(opened, expected[i] ? message : null, what);
  });
}

export async function ed25519AuthorsVectors() {
  const items = (await lines("public/sign.input")).map((line) => {
    const [pair, publicKey, message, signed] = line.split(":").map(unhex);
    same(ed25519.getPublicKey(pair.subarray(0, 32)), publicKey);
    same(ed25519.signCombined(message, pair), signed);
    return { publicKey, message, signature: signed.subarray(0, 64) };
  });
  checkVerdicts(items, Array(items.length).fill(true));
}

export async function ed25519EdgeCases() {
  const all = await cases("edge/ed25519");
  const items = all.map(item);
  // The file has no column for SIMD-0376, which is `standard` without an R of small order.
  // Taken as a key, a point has small order just if ZIP 215 accepts (identity, 0) under it.
  const trivial = Uint8Array.of(1, ...new Uint8Array(63));
  all.forEach((fields, i) => {
    const r = items[i].signature.subarray(0, 32);
    const smallOrder = ed25519.verify(trivial, new Uint8Array(), r, { rules: "zip215" });
    fields.simd0376 = fields.standard && !smallOrder;
  });
  /** @param {string} rules */
  const verdicts = (rules) => all.map((fields) => fields[rules]);
  checkVerdicts(items, verdicts("standard"));
  for (const rules of RULES) checkVerdicts(items, verdicts(rules), { rules });
  items.forEach(({ publicKey, message, signature }, i) => {
    let key;
    try {
      key = new ed25519.PreparedKey(publicKey);
    } catch {
      same(all[i].zip215, false, `item ${i} has a key that decodes`);
      return;
    }
    for (const rules of RULES) same(key.verify(signature, message, { rules }), all[i][rules]);
    key.free();
  });
}

export async function ed25519FromTheRfcAndNist() {
  for (const name of ["rfc8032", "acvp_siggen", "acvp_sigver"]) {
    const all = await cases(`public/ed25519_${name}`);
    const plain = all.filter(({ algorithm }) => algorithm === "Ed25519");
    same(plain.length > 0, true, name);
    checkVerdicts(
      plain.map(item),
      plain.map(({ valid }) => valid ?? true),
    );
    for (const { secret_key, message, signature } of plain) {
      if (secret_key) same(ed25519.sign(unhex(message), unhex(secret_key)), unhex(signature));
    }
  }
  for (const { secret_key, public_key } of await cases("public/ed25519_acvp_keygen")) {
    same(ed25519.getPublicKey(unhex(secret_key)), unhex(public_key));
  }
  for (const { public_key, valid } of await cases("public/ed25519_acvp_keyver")) {
    const convert = () => ed25519.toX25519PublicKey(unhex(public_key));
    valid ? same(convert().length, 32) : throws(convert, /^publicKey/);
  }
}

export async function x25519Function() {
  const rows = [
    ...(await cases("public/x25519_rfc7748")).map((c) => [c.scalar, c.input_u, c.output_u]),
    ...(await cases("edge/x25519")).map((c) => [c.secret_key, c.public_key, c.shared_secret]),
  ];
  for (const c of await cases("public/x25519_rfc7748_dh")) {
    same(x25519.getPublicKey(unhex(c.alice_secret_key)), unhex(c.alice_public_key));
    rows.push([c.alice_secret_key, c.bob_public_key, c.shared_secret]);
  }
  for (const [secretKey, publicKey, shared] of rows.map((row) => row.map(unhex))) {
    const exchange = () => x25519.getSharedSecret(secretKey, publicKey);
    shared.some(Boolean) ? same(exchange(), shared) : throws(exchange, /^publicKey has low order/);
  }
  for (const c of await cases("public/x25519_rfc7748_iterated")) {
    if (c.iterations > 1000) continue;
    let [k, u] = [unhex(c.initial_k), unhex(c.initial_u)];
    for (let i = 0; i < c.iterations; i++) [k, u] = [x25519.getSharedSecret(k, u), k];
    same(k, unhex(c.final_k));
  }
}

export async function naclBoxes() {
  for (const c of await cases("public/box_nacl")) {
    const [nonce, message, boxed] = [c.nonce, c.plaintext, c.tag + c.ciphertext].map(unhex);
    const alice = /** @type {const} */ ([unhex(c.bob_public_key), unhex(c.alice_secret_key)]);
    same(box.getSharedKey(...alice), unhex(c.secretbox_key));
    same(box.encrypt(message, nonce, ...alice), boxed);
    same(box.decrypt(boxed, nonce, unhex(c.alice_public_key), unhex(c.bob_secret_key)), message);
  }
  for (const c of await cases("public/xsalsa20_nacl")) {
    // A box of zeros is the key stream, but for the 32 bytes that key its tag.
    const zeros = new Uint8Array(c.stream_length - 32);
    const stream = new Uint8Array(c.stream_length);
    stream.set(secretbox.encrypt(zeros, unhex(c.nonce), unhex(c.key)), 16);
    stream.set(unhex(c.keystream_prefix));
    same(await crypto.subtle.digest("SHA-256", stream), unhex(c.stream_sha256));
  }
}

export async function chacha() {
  for (const name of ["chacha20_rfc8439", "xchacha20_draft03"]) {
    for (const c of await cases(`public/${name}`)) {
      const [message, nonce, key, expected] = [c.plaintext, c.nonce, c.key, c.ciphertext].map(
        unhex,
      );
      for (const skipped of [0, Math.min(37, message.length)]) {
        const position = 64 * (c.counter ?? 0) + skipped;
        const ours = chacha20.applyKeystream(message.subarray(skipped), nonce, key, position);
        same(ours, expected.subarray(skipped));
      }
    }
  }
  for (const c of await cases("public/hchacha20_draft03")) {
    same(chacha20.hchacha20(unhex(c.input), unhex(c.key)), unhex(c.output));
  }
  for (const [cipher, name] of /** @type {const} */ ([
    [chacha20poly1305, "chacha20poly1305_rfc8439"],
    [xchacha20poly1305, "xchacha20poly1305_draft03"],
  ])) {
    for (const c of await cases(`public/${name}`)) {
      const [message, boxed] = [unhex(c.plaintext), unhex(c.ciphertext + c.tag)];
      same(cipher.encrypt(message, unhex(c.nonce), unhex(c.key), unhex(c.aad)), boxed);
      same(cipher.decrypt(boxed, unhex(c.nonce), unhex(c.key), unhex(c.aad)), message);
    }
  }
}
