// NaCl's crypto_secretbox: XSalsa20-Poly1305 under a 32-byte key.

import { bytes, sized } from "./arguments.js";
import { fail, random, wasm } from "./instance.js";
import type { Bytes } from "./types.js";

const FORGED = "boxed: decryption failed";

function seal(message: Uint8Array, nonce: Uint8Array, key: Uint8Array, prefixed: boolean): Bytes {
  bytes("message", message);
  return wasm().encrypt(
    message,
    sized("nonce", nonce, 24),
    sized("key", key, 32),
    prefixed,
  ) as Bytes;
}

/** A new random key. */
export function keygen(): Bytes {
  return random(32);
}

/** Encrypts under a random nonce, in PyNaCl's layout: nonce, tag, ciphertext. */
export function encryptNoncePrefixed(message: Uint8Array, key: Uint8Array): Bytes {
  return seal(message, random(24), key, true);
}

/** @throws If the box is forged, damaged or for another key. */
export function decryptNoncePrefixed(boxed: Uint8Array, key: Uint8Array): Bytes {
  if (bytes("boxed", boxed, 40).length < 24) fail(FORGED);
  return decrypt(boxed.subarray(24), boxed.subarray(0, 24), key);
}

/**
 * Encrypts in the layout of libsodium and TweetNaCl: tag, ciphertext.
 *
 * @param nonce 24 bytes, never used twice with one key.
 */
export function encrypt(message: Uint8Array, nonce: Uint8Array, key: Uint8Array): Bytes {
  return seal(message, nonce, key, false);
}

/** @throws If the box is forged, damaged, or for another key or nonce. */
export function decrypt(boxed: Uint8Array, nonce: Uint8Array, key: Uint8Array): Bytes {
  bytes("boxed", boxed, 16);
  const message = wasm().decrypt(boxed, sized("nonce", nonce, 24), sized("key", key, 32));
  return (message as Bytes) ?? fail(FORGED);
}
