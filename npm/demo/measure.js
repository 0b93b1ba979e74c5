// Timing for the demo's chart and for the benchmark.

import { ed25519, x25519 } from "saltflat";

/**
 * One way to do a row's work on input i. It gives the bytes that the row expects, or `true`.
 * @typedef {(i: number) => Output | Promise<Output>} Call
 * @typedef {Uint8Array | ArrayBuffer | boolean} Output
 * @typedef {object} Row
 * @property {Record<string, Call>} calls By library.
 * @property {Uint8Array[]} [expected] For each input.
 * @property {number} [ourItems] How many items one of saltflat's calls covers.
 */

/** Inputs rotate through this many, each with its own key. */
export const INPUTS = 64;

/** Key pairs, 59-byte messages and signatures. */
export function makeInputs() {
  return Array.from({ length: INPUTS }, () => {
    const { secretKey, publicKey } = ed25519.keygen();
    const message = crypto.getRandomValues(new Uint8Array(59));
    const [signature, peer] = [ed25519.sign(message, secretKey), x25519.keygen().publicKey];
    return { secretKey, publicKey, message, signature, peer };
  });
}

/**
 * WebCrypto takes secret keys only in PKCS#8 or JWK.
 * @param {"Ed25519" | "X25519"} name
 * @param {Uint8Array} secretKey
 */
export function importSecret(name, secretKey) {
  const signs = name === "Ed25519";
  const header = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, signs ? 112 : 110, 4, 34, 4, 32];
  const der = Uint8Array.of(...header, ...secretKey);
  return crypto.subtle.importKey("pkcs8", der, name, false, [signs ? "sign" : "deriveBits"]);
}

/**
 * @param {"Ed25519" | "X25519"} name
 * @param {import("saltflat").Bytes} publicKey
 */
export function importPublic(name, publicKey) {
  return crypto.subtle.importKey("raw", publicKey, name, true, name === "X25519" ? [] : ["verify"]);
}

/**
 * The work that saltflat and WebCrypto can both do. WebCrypto's keys are imported beforehand.
 * @param {ReturnType<typeof makeInputs>} inputs
 * @returns {Promise<Record<string, Row>>}
 */
export async function curveRows(inputs) {
  const prepare = async (/** @type {(typeof inputs)[0]} */ input) => ({
    ...input,
    signingKey: new ed25519.SigningKey(input.secretKey),
    signer: await importSecret("Ed25519", input.secretKey),
    verifier: await importPublic("Ed25519", input.publicKey),
    ours: await importSecret("X25519", input.secretKey),
    exchange: { name: "X25519", public: await importPublic("X25519", input.peer) },
  });
  const all = await Promise.all(inputs.map(prepare));
  /** @type {Call} */
  const webVerify = (i) =>
    crypto.subtle.verify("Ed25519", all[i].verifier, all[i].signature, all[i].message);
  return {
    Sign: {
      expected: all.map(({ signature }) => signature),
      calls: {
        saltflat: (i) => all[i].signingKey.sign(all[i].message),
        WebCrypto: (i) => crypto.subtle.sign("Ed25519", all[i].signer, all[i].message),
      },
    },
    Verify: {
      calls: {
        saltflat: (i) => ed25519.verify(all[i].signature, all[i].message, all[i].publicKey),
        WebCrypto: webVerify,
      },
    },
    "Batch of 64": {
      ourItems: INPUTS,
      calls: { saltflat: () => ed25519.verifyBatch(inputs).every(Boolean), WebCrypto: webVerify },
    },
    X25519: {
      expected: all.map(({ secretKey, peer }) => x25519.getSharedSecret(secretKey, peer)),
      calls: {
        saltflat: (i) => x25519.getSharedSecret(all[i].secretKey, all[i].peer),
        WebCrypto: (i) => crypto.subtle.deriveBits(all[i].exchange, all[i].ours, 256),
      },
    },
  };
}

/**
 * @param {Output} output
 * @param {Uint8Array} [expected]
 */
function isRight(output, expected) {
  if (typeof output === "boolean" || !expected) return output === true;
  const bytes = output instanceof Uint8Array ? output : new Uint8Array(output);
  let same = bytes.length === expected.length;
  for (let i = 0; same && i < bytes.length; i++) same = bytes[i] === expected[i];
  return same;
}

/**
 * Each library's µs for an item. They take turns, and the first quartile of the rounds counts.
 * @param {Row} row
 * @param {number} rounds
 * @param {number} slice The calls in one turn, which must outlast many ticks of the clock.
 */
export async function measure({ calls, expected, ourItems = 1 }, rounds, slice) {
  const timed = Object.entries(calls).map(([name, call]) => {
    return { name, call, times: /** @type {number[]} */ ([]) };
  });
  for (let round = 0; round < rounds; round++) {
    for (const { name, call, times } of timed) {
      const items = ["saltflat", "release"].includes(name) ? ourItems : 1;
      const turn = Array.from({ length: Math.ceil(slice / items) }, (_, i) => round * slice + i);
      const outputs = [];
      const start = performance.now();
      for (const i of turn) {
        const output = call(i % INPUTS);
        outputs.push(output instanceof Promise ? await output : output);
      }
      times.push((1000 * (performance.now() - start)) / (turn.length * items));
      if (!outputs.every((output, i) => isRight(output, expected?.[turn[i] % INPUTS]))) {
        throw new Error(`${name} gave a wrong result`);
      }
    }
  }
  return Object.fromEntries(
    timed.map(({ name, times }) => [name, times.sort((a, b) => a - b)[rounds >> 2]]),
  );
}
