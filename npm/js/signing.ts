/// <reference lib="esnext.disposable" preserve="true" />

import { lengthOf, list, MAX_BYTES, measure, sized } from "./arguments.js";
import {
  allocating,
  byParts,
  CURVE_STACK,
  call,
  put,
  putSpan,
  putWords,
  reserve,
  span,
  take,
} from "./call.js";
import { fail, lend, random } from "./instance.js";
import { Kept, ROOM_BYTES } from "./kept.js";
import type { Bytes, KeyPair } from "./types.js";

/** A secret key that signs twice as fast as `sign`, which derives the public key on every call. */
export class SigningKey {
  #key: Kept;

  /**
   * @param secretKey 32 bytes, or the 64 of libsodium and TweetNaCl.
   * @throws If the public half of 64 bytes does not belong to the secret half.
   */
  constructor(secretKey: Uint8Array) {
    this.#key = new Kept(expand(secretKey));
  }

  get publicKey(): Bytes {
    return derive("public_key", this.#key.bytes);
  }

  /** The 64-byte signature. */
  sign(message: Uint8Array): Bytes {
    return signWith(this.#key.bytes, message);
  }

  /** Each message's signature, in less time than one by one. */
  signMany(messages: readonly Uint8Array[]): Bytes[] {
    const all = list("messages", messages, (message) => message);
    return signAll(this.#key.bytes, all);
  }

  /** NaCl's signed message: the signature, then the message. */
  signCombined(message: Uint8Array): Bytes {
    return combine(this.sign(message), message);
  }

  /** Wipes the key. Without this call it stays until the garbage collector finds it. */
  free(): void {
    this.#key.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

/** The module's form of the key, which the functions below take. */
function expand(secretKey: Uint8Array): Bytes {
  sized("secretKey", secretKey, 32, 64);
  const key = call(CURVE_STACK, (wasm) => {
    const room = reserve(ROOM_BYTES);
    return wasm.signing_key(room, putSpan(secretKey)) ? take(room, ROOM_BYTES) : undefined;
  });
  return key ?? fail("secretKey ends in a public key that is not its own");
}

function derive(what: "public_key" | "secret_key_to_x25519", key: Bytes): Bytes {
  return call(CURVE_STACK, (wasm) => {
    const out = reserve(32);
    wasm[what](out, put(key));
    return take(out, 32);
  });
}

function signWith(key: Bytes, message: Uint8Array): Bytes {
  measure("message", message);
  return call(CURVE_STACK, (wasm) => {
    const out = reserve(64);
    wasm.sign(out, put(key), putSpan(message));
    return take(out, 64);
  });
}

function signAll(key: Bytes, messages: Uint8Array[]): Bytes[] {
  const size = messages.reduce((sum, message, i) => sum + measure(`messages[${i}]`, message), 0);
  if (size > MAX_BYTES) throw new RangeError("messages has more than the limit of 512 MiB");
  return byParts(messages, (part) =>
    call(CURVE_STACK, (wasm) => {
      const out = reserve(64 * part.length);
      const spans = span(putWords(part.map(putSpan)), part.length);
      const [signatures, signer] = [span(out, part.length), put(key)];
      allocating((top) => wasm.sign_many(signatures, signer, spans, top));
      return part.map((_, index) => take(out + 64 * index, 64));
    }),
  );
}

function combine(signature: Uint8Array, message: Uint8Array): Bytes {
  const signed = new Uint8Array(64 + lengthOf(message));
  signed.set(signature);
  signed.set(message, 64);
  return signed;
}

/** A new random key pair. */
export function keygen(): KeyPair {
  const secretKey = random(32);
  return { secretKey, publicKey: getPublicKey(secretKey) };
}

/** The public key. Here and below, `secretKey` has 32 bytes or the 64 of libsodium and TweetNaCl. */
export function getPublicKey(secretKey: Uint8Array): Bytes {
  return lend(expand(secretKey), (key) => derive("public_key", key));
}

/** The 64-byte signature. To sign more than once, a {@link SigningKey} is faster. */
export function sign(message: Uint8Array, secretKey: Uint8Array): Bytes {
  return lend(expand(secretKey), (key) => signWith(key, message));
}

/** Each message's signature, in less time than one by one. */
export function signMany(messages: readonly Uint8Array[], secretKey: Uint8Array): Bytes[] {
  const all = list("messages", messages, (message) => message);
  return lend(expand(secretKey), (key) => signAll(key, all));
}

/** NaCl's signed message: the signature, then the message. */
export function signCombined(message: Uint8Array, secretKey: Uint8Array): Bytes {
  return combine(sign(message, secretKey), message);
}

/** The X25519 secret key of the same owner, as libsodium gives it. It can also sign. */
export function toX25519SecretKey(secretKey: Uint8Array): Bytes {
  return lend(expand(secretKey), (key) => derive("secret_key_to_x25519", key));
}
