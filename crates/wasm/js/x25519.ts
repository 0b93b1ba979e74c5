import { sized } from "./arguments.js";
import { fail, LOW_ORDER, random, wasm } from "./instance.js";
import type { Bytes, KeyPair } from "./types.js";

/** A new random key pair. */
export function keygen(): KeyPair {
  const secretKey = random(32);
  return { secretKey, publicKey: getPublicKey(secretKey) };
}

/** The public key of a 32-byte secret key. */
export function getPublicKey(secretKey: Uint8Array): Bytes {
  return wasm().x25519_public_key(sized("secretKey", secretKey, 32)) as Bytes;
}

/**
 * The secret shared with the owner of `publicKey`. Hash it, with both public keys, to make a key.
 *
 * @throws If `publicKey` has low order, so that the result would be all zeros.
 */
export function getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Bytes {
  const shared = wasm().x25519_shared_secret(
    sized("publicKey", publicKey, 32),
    sized("secretKey", secretKey, 32),
  );
  return (shared as Bytes) ?? fail(LOW_ORDER);
}
