// The benchmark's rows: the demo's, with libsodium-wrappers and the last release beside them.

import sodium from "libsodium-wrappers";
import * as saltflat from "saltflat";
import { curveRows, INPUTS, makeInputs, measure } from "../../demo/measure.js";

const { ed25519, secretbox, x25519, xchacha20poly1305 } = saltflat;
/** @type {typeof saltflat} */
const release = await import(`${location.origin}/release/index.js`);
await Promise.all([saltflat.init(), release.init(), sodium.ready]);

const all = makeInputs();
const pairs = all.map(({ secretKey, publicKey }) => Uint8Array.of(...secretKey, ...publicKey));
const prepared = all.map(({ publicKey }) => new ed25519.PreparedKey(publicKey));

/** @type {Record<string, import("../../demo/measure.js").Call>} */
const theirs = {
  sign: (i) => sodium.crypto_sign_detached(all[i].message, pairs[i]),
  verify: (i) =>
    sodium.crypto_sign_verify_detached(all[i].signature, all[i].message, all[i].publicKey),
  exchange: (i) => sodium.crypto_scalarmult(all[i].secretKey, all[i].peer),
};

const SODIUM = "libsodium-wrappers";
/** @type {Record<string, import("../../demo/measure.js").Row & { slice?: number }>} */
const rows = await curveRows(all);
rows.Sign.calls[SODIUM] = theirs.sign;
rows.Verify.calls[SODIUM] = rows["Batch of 64"].calls[SODIUM] = theirs.verify;
rows.X25519.calls[SODIUM] = theirs.exchange;
rows["Verify, prepared key"] = {
  calls: {
    ...rows.Verify.calls,
    saltflat: (i) => prepared[i].verify(all[i].signature, all[i].message),
  },
};

const old = all.map(({ secretKey, publicKey }) => ({
  signer: new release.ed25519.SigningKey(secretKey),
  prepared: new release.ed25519.PreparedKey(publicKey),
}));
rows.Sign.calls.release = (i) => old[i].signer.sign(all[i].message);
rows.Verify.calls.release = (i) =>
  release.ed25519.verify(all[i].signature, all[i].message, all[i].publicKey);
rows["Batch of 64"].calls.release = () => release.ed25519.verifyBatch(all).every(Boolean);
rows.X25519.calls.release = (i) => release.x25519.getSharedSecret(all[i].secretKey, all[i].peer);
rows["Verify, prepared key"].calls.release = (i) =>
  old[i].prepared.verify(all[i].signature, all[i].message);

const signer = new ed25519.SigningKey(all[0].secretKey);
const allMessages = all.map(({ message }) => message);
const exchanges = all.map(({ secretKey, peer }) => ({ secretKey, publicKey: peer }));
rows["signMany, 64"] = {
  ourItems: INPUTS,
  expected: allMessages.map((message) => signer.sign(message)),
  calls: {
    saltflat: (i) => signer.signMany(allMessages)[i],
    [SODIUM]: (i) => sodium.crypto_sign_detached(allMessages[i], pairs[0]),
  },
};
rows["getSharedSecrets, 64"] = {
  ourItems: INPUTS,
  expected: rows.X25519.expected ?? [],
  calls: {
    saltflat: (i) => x25519.getSharedSecrets(exchanges)[i] ?? false,
    [SODIUM]: theirs.exchange,
  },
};

const [key, nonce] = [secretbox.keygen(), sodium.randombytes_buf(24)];
for (const [size, length] of Object.entries({ "64 B": 64, "64 KiB": 65536 })) {
  const messages = all.map(() => crypto.getRandomValues(new Uint8Array(length)));
  /** @type {(seal: (message: Uint8Array) => Uint8Array, calls: (typeof rows)[""]["calls"]) => (typeof rows)[""]} */
  const row = (seal, calls) => ({
    slice: length < 1000 ? 256 : 4,
    expected: messages.map(seal),
    calls: { ...calls, [SODIUM]: (i) => seal(messages[i]) },
  });
  const salsa = (/** @type {Uint8Array} */ text) => sodium.crypto_secretbox_easy(text, nonce, key);
  rows[`Secretbox, ${size}`] = row(salsa, {
    saltflat: (i) => secretbox.encrypt(messages[i], nonce, key),
    release: (i) => release.secretbox.encrypt(messages[i], nonce, key),
  });
  if (length > 1000) {
    const outs = Array.from({ length: 4 }, () => new Uint8Array(length + 16));
    rows[`Secretbox into an array, ${size}`] = row(salsa, {
      saltflat: (i) =>
        secretbox.encryptInto(outs[i % 4], messages[i], nonce, key) > 0 && outs[i % 4],
    });
  }
  rows[`XChaCha20-Poly1305, ${size}`] = row(
    (text) => sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(text, null, null, nonce, key),
    { saltflat: (i) => xchacha20poly1305.encrypt(messages[i], nonce, key) },
  );
}

/** Each row's time for each library. */
export async function run() {
  /** @type {Record<string, Record<string, number>>} */
  const times = {};
  for (const [name, row] of Object.entries(rows))
    times[name] = await measure(row, 100, row.slice ?? 8);
  return times;
}
