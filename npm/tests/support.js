import { readFileSync } from "node:fs";
import { mock } from "node:test";
import { pathToFileURL } from "node:url";
import { here } from "../scripts/server.js";

let copies = 0;

/**
 * A copy of the package on which nothing has been called.
 * @returns {Promise<typeof import("saltflat")>}
 */
export const fresh = () => import(`${pathToFileURL(here("target/package/index.js"))}?${copies++}`);

/**
 * @param {number} length
 * @param {number} byte
 */
export const filled = (length, byte) => new Uint8Array(length).fill(byte);

/**
 * A valid call of each function that takes bytes, with its arguments by name and in order.
 * @param {typeof import("saltflat")} saltflat
 * @param {Uint8Array} secretKey Serves as every kind of secret.
 * @param {Uint8Array} message
 * @returns {[string, (...args: never[]) => unknown, Record<string, Uint8Array>][]}
 */
export function validCalls(saltflat, secretKey, message) {
  const { ed25519, x25519, secretbox, box, sealedBox, chacha20, kx, secretstream } = saltflat;
  const [key, nonce, publicKey] = [secretKey, filled(24, 1), x25519.getPublicKey(filled(32, 2))];
  const keys = { publicKey, secretKey };
  const signer = ed25519.getPublicKey(filled(32, 3));
  const sealed = sealedBox.seal(message, x25519.getPublicKey(secretKey));
  const boxes = {
    plain: secretbox.encrypt(message, nonce, key),
    prefixed: secretbox.encryptNoncePrefixed(message, key),
    pairs: box.encrypt(message, nonce, publicKey, secretKey),
    pairsPrefixed: box.encryptNoncePrefixed(message, publicKey, secretKey),
  };
  /**
   * @param {Uint8Array} secretKey
   * @param {Uint8Array} message
   */
  function signWithKey(secretKey, message) {
    const signingKey = new ed25519.SigningKey(secretKey);
    try {
      return signingKey.sign(message);
    } finally {
      signingKey.free();
    }
  }
  /**
   * @param {Uint8Array} key
   * @param {Uint8Array} message
   * @param {Uint8Array} associated
   */
  function push(key, message, associated) {
    const stream = new secretstream.Encryptor(key);
    stream.rekey();
    return Uint8Array.of(...stream.header, ...stream.push(message, "rekey", associated));
  }
  /**
   * @param {Uint8Array} chunk
   * @param {Uint8Array} header
   * @param {Uint8Array} key
   * @param {Uint8Array} associated
   */
  function pull(chunk, header, key, associated) {
    const stream = new secretstream.Decryptor(header, key);
    stream.rekey();
    return stream.pull(chunk, associated).message;
  }
  const associated = filled(13, 6);
  const pushed = push(key, message, associated);
  const [header, chunk] = [pushed.slice(0, 24), pushed.slice(24)];
  /**
   * @param {"chacha20poly1305" | "xchacha20poly1305"} name
   * @param {Uint8Array} nonce
   * @returns {ReturnType<typeof validCalls>}
   */
  function withAssociatedData(name, nonce) {
    const { encrypt, decrypt } = saltflat[name];
    const boxed = encrypt(message, nonce, key, associated);
    return [
      [`${name}.encrypt`, encrypt, { message, nonce, key, associated }],
      [`${name}.decrypt`, decrypt, { boxed, nonce, key, associated }],
    ];
  }
  /** @type {(derive: typeof kx.clientSessionKeys) => (...keys: [Uint8Array, Uint8Array]) => unknown} */
  const receiving = (derive) => (publicKey, secretKey) => derive(publicKey, secretKey).receive;
  return [
    ...withAssociatedData("chacha20poly1305", filled(12, 1)),
    ...withAssociatedData("xchacha20poly1305", nonce),
    ["applyKeystream", chacha20.applyKeystream, { data: message, nonce, key }],
    ["hchacha20", chacha20.hchacha20, { input: filled(16, 1), key }],
    ["push", push, { key, message, associated }],
    ["pull", pull, { chunk, header, key, associated }],
    ["keyPairFromSeed", (seed) => kx.keyPairFromSeed(seed).secretKey, { seed: key }],
    ["clientSessionKeys", receiving(kx.clientSessionKeys), keys],
    ["serverSessionKeys", receiving(kx.serverSessionKeys), keys],
    ["signMany", (key) => ed25519.signMany(Array(5).fill(message), key)[4], { secretKey }],
    [
      "getSharedSecrets",
      () => x25519.getSharedSecrets(Array(5).fill({ secretKey, publicKey }))[4],
      {},
    ],
    ["SigningKey", signWithKey, { secretKey, message }],
    ["ed25519.getPublicKey", ed25519.getPublicKey, { secretKey }],
    ["sign", ed25519.sign, { message, secretKey }],
    ["signCombined", ed25519.signCombined, { message, secretKey }],
    ["toX25519SecretKey", ed25519.toX25519SecretKey, { secretKey }],
    ["toX25519PublicKey", ed25519.toX25519PublicKey, { publicKey: signer }],
    ["x25519.getPublicKey", x25519.getPublicKey, { secretKey }],
    ["getSharedSecret", x25519.getSharedSecret, { secretKey, publicKey }],
    ["secretbox.encrypt", secretbox.encrypt, { message, nonce, key }],
    ["secretbox.decrypt", secretbox.decrypt, { boxed: boxes.plain, nonce, key }],
    ["secretbox.encryptNoncePrefixed", secretbox.encryptNoncePrefixed, { message, key }],
    [
      "secretbox.decryptNoncePrefixed",
      secretbox.decryptNoncePrefixed,
      { boxed: boxes.prefixed, key },
    ],
    ["getSharedKey", box.getSharedKey, keys],
    ["box.encrypt", box.encrypt, { message, nonce, ...keys }],
    ["box.decrypt", box.decrypt, { boxed: boxes.pairs, nonce, ...keys }],
    ["box.encryptNoncePrefixed", box.encryptNoncePrefixed, { message, ...keys }],
    ["box.decryptNoncePrefixed", box.decryptNoncePrefixed, { boxed: boxes.pairsPrefixed, ...keys }],
    ["seal", sealedBox.seal, { message, publicKey }],
    ["open", sealedBox.open, { sealed, secretKey }],
  ];
}

/**
 * Calls a function with arguments that its type may forbid.
 * @param {(...args: never[]) => unknown} call
 * @param {unknown[]} args
 */
export const apply = (call, ...args) => Reflect.apply(call, undefined, args);

/**
 * The package on one of its modules, and a view of that module's memory.
 * @param {string} file
 */
export async function load(file) {
  const saltflat = await fresh();
  const spy = mock.method(WebAssembly, "Instance");
  saltflat.initSync(readFileSync(here(`target/package/${file}`)));
  const instance = /** @type {WebAssembly.Instance} */ (spy.mock.calls[0].result);
  spy.mock.restore();
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  return { saltflat, view: () => Buffer.from(memory.buffer) };
}
