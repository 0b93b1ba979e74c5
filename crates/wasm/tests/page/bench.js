// The benchmark's rows: the demo's, with libsodium-wrappers beside them.

import sodium from "libsodium-wrappers";
import { ed25519, init, secretbox } from "saltflat";
import { curveRows, makeInputs, measure } from "../../demo/measure.js";

await Promise.all([init(), sodium.ready]);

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

const [key, nonce] = [secretbox.keygen(), sodium.randombytes_buf(24)];
for (const [size, length] of Object.entries({ "64 B": 64, "64 KiB": 65536 })) {
  const messages = all.map(() => crypto.getRandomValues(new Uint8Array(length)));
  rows[`Secretbox, ${size}`] = {
    slice: length < 1000 ? 256 : 4,
    expected: messages.map((message) => sodium.crypto_secretbox_easy(message, nonce, key)),
    calls: {
      saltflat: (i) => secretbox.encrypt(messages[i], nonce, key),
      [SODIUM]: (i) => sodium.crypto_secretbox_easy(messages[i], nonce, key),
    },
  };
}

/** Each row's time for each library. */
export async function run() {
  /** @type {Record<string, Record<string, number>>} */
  const times = {};
  for (const [name, row] of Object.entries(rows))
    times[name] = await measure(row, 100, row.slice ?? 8);
  return times;
}
