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
export function validCalls({ ed25519, x25519, secretbox, box, sealedBox }, secretKey, message) {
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
  return [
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
