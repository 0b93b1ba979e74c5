// The bare key streams. They authenticate nothing: prefer xchacha20poly1305.

import { measure, sized } from "./arguments.js";
import { CIPHER_STACK, call, put, putSpan, reserve, span, take } from "./call.js";
import type { Bytes } from "./types.js";

/**
 * The data XORed with the key stream, which encrypts and decrypts alike.
 *
 * @param nonce 12 bytes for ChaCha20, or 24 for XChaCha20.
 * @param position Where in the stream to start, in bytes.
 * @throws If the data would pass the stream's end.
 */
export function applyKeystream(
  data: Uint8Array,
  nonce: Uint8Array,
  key: Uint8Array,
  position = 0,
): Bytes {
  const length = measure("data", data);
  sized("nonce", nonce, 12, 24);
  sized("key", key, 32);
  if (!Number.isSafeInteger(position) || position < 0) {
    throw new RangeError("position must be a whole number of bytes, from 0 to 2^53 - 1");
  }
  const result = call(CIPHER_STACK, (wasm) => {
    const text = put(data);
    const fits = wasm.apply_keystream(span(text, length), putSpan(nonce), put(key), position);
    return fits ? take(text, length) : undefined;
  });
  if (!result) throw new RangeError("position and data pass the end of the key stream");
  return result;
}

/** HChaCha20: a 32-byte key from a key and 16 bytes. */
export function hchacha20(input: Uint8Array, key: Uint8Array): Bytes {
  sized("input", input, 16);
  sized("key", key, 32);
  return call(CIPHER_STACK, (wasm) => {
    const out = reserve(32);
    wasm.hchacha20(out, put(input), put(key));
    return take(out, 32);
  });
}
