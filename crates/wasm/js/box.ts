// NaCl's crypto_box: a secretbox between two X25519 key pairs. `publicKey` is the other side's and
// `secretKey` is yours.

import { sized } from "./arguments.js";
import { fail, LOW_ORDER, lend, wasm } from "./instance.js";
import * as secretbox from "./secretbox.js";
import type { Bytes } from "./types.js";

export { keygen } from "./x25519.js";

/**
 * The key under which `secretbox` makes and opens these two sides' boxes, without an exchange for
 * each: NaCl's `beforenm`.
 *
 * @throws If `publicKey` has low order, as does every function here.
 */
export function getSharedKey(publicKey: Uint8Array, secretKey: Uint8Array): Bytes {
  const key = wasm().box_key(sized("publicKey", publicKey, 32), sized("secretKey", secretKey, 32));
  return (key as Bytes) ?? fail(LOW_ORDER);
}

/** Encrypts under a random nonce, in PyNaCl's layout: nonce, tag, ciphertext. */
export function encryptNoncePrefixed(
  message: Uint8Array,
  publicKey: Uint8Array,
  secretKey: Uint8Array,
): Bytes {
  return lend(getSharedKey(publicKey, secretKey), (key) =>
    secretbox.encryptNoncePrefixed(message, key),
  );
}

/** @throws If the box is forged, damaged or for other keys. */
export function decryptNoncePrefixed(
  boxed: Uint8Array,
  publicKey: Uint8Array,
  secretKey: Uint8Array,
): Bytes {
  return lend(getSharedKey(publicKey, secretKey), (key) =>
    secretbox.decryptNoncePrefixed(boxed, key),
  );
}

/**
 * Encrypts in the layout of libsodium and TweetNaCl: tag, ciphertext.
 *
 * @param nonce 24 bytes, never used twice by these two sides, in either direction.
 */
export function encrypt(
  message: Uint8Array,
  nonce: Uint8Array,
  publicKey: Uint8Array,
  secretKey: Uint8Array,
): Bytes {
  return lend(getSharedKey(publicKey, secretKey), (key) => secretbox.encrypt(message, nonce, key));
}

/** @throws If the box is forged, damaged, or for other keys or another nonce. */
export function decrypt(
  boxed: Uint8Array,
  nonce: Uint8Array,
  publicKey: Uint8Array,
  secretKey: Uint8Array,
): Bytes {
  return lend(getSharedKey(publicKey, secretKey), (key) => secretbox.decrypt(boxed, nonce, key));
}
