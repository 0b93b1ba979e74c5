// libsodium's crypto_box_seal: anyone can seal to an X25519 public key, and only its owner can open.

import { bytes, sized } from "./arguments.js";
import { fail, LOW_ORDER, lend, random, wasm } from "./instance.js";
import type { Bytes } from "./types.js";

export { keygen } from "./x25519.js";

/**
 * A box 48 bytes longer than the message, which says nothing about its sender.
 *
 * @throws If `publicKey` has low order.
 */
export function seal(message: Uint8Array, publicKey: Uint8Array): Bytes {
  bytes("message", message);
  sized("publicKey", publicKey, 32);
  const sealed = lend(random(32), (secret) => wasm().seal(message, publicKey, secret));
  return (sealed as Bytes) ?? fail(LOW_ORDER);
}

/** @throws If the box is forged, damaged or for another key. */
export function open(sealed: Uint8Array, secretKey: Uint8Array): Bytes {
  bytes("sealed", sealed, 48);
  const message = wasm().open_sealed(sealed, sized("secretKey", secretKey, 32));
  return (message as Bytes) ?? fail("sealed: decryption failed");
}
