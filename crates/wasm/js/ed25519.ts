/// <reference lib="esnext.disposable" preserve="true" />

import { bytes, hasLength, MAX_BYTES, rulesOf, sized, wrongType } from "./arguments.js";
import type * as glue from "./glue.js";
import { alive, fail, random, wasm } from "./instance.js";
import type { BatchItem, Bytes, KeyPair, VerifyOptions } from "./types.js";

/** A secret key that signs twice as fast as `sign`, which derives the public key on every call. */
export class SigningKey {
  #key: glue.SigningKey | undefined;

  /**
   * @param secretKey 32 bytes, or the 64 of libsodium and TweetNaCl.
   * @throws If the public half of 64 bytes does not belong to the secret half.
   */
  constructor(secretKey: Uint8Array) {
    this.#key = newKey(secretKey);
  }

  get publicKey(): Bytes {
    return alive(this.#key).public_key() as Bytes;
  }

  /** The 64-byte signature. */
  sign(message: Uint8Array): Bytes {
    return alive(this.#key).sign(bytes("message", message)) as Bytes;
  }

  /** NaCl's signed message: the signature, then the message. */
  signCombined(message: Uint8Array): Bytes {
    return combine(this.sign(message), message);
  }

  /** Wipes the key. Without this call it stays until the garbage collector finds it. */
  free(): void {
    this.#key?.free();
    this.#key = undefined;
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

/** A public key with a 48 KiB table, for a key that verifies often. */
export class PreparedKey {
  #key: glue.PreparedKey | undefined;

  /** @throws If `publicKey` is not 32 bytes that encode a point. */
  constructor(publicKey: Uint8Array) {
    this.#key =
      wasm().PreparedKey.from_bytes(sized("publicKey", publicKey, 32)) ??
      fail("publicKey is not on the curve");
  }

  /** The verdict that `ed25519.verify` gives. */
  verify(signature: Uint8Array, message: Uint8Array, options?: VerifyOptions): boolean {
    const [key, rules] = [alive(this.#key), rulesOf(options)];
    bytes("message", message);
    return hasLength(signature, 64) && key.verify(message, signature, rules);
  }

  /** Releases the table. Without this call it stays until the garbage collector finds it. */
  free(): void {
    this.#key?.free();
    this.#key = undefined;
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

function newKey(secretKey: Uint8Array): glue.SigningKey {
  return (
    wasm().SigningKey.from_bytes(sized("secretKey", secretKey, 32, 64)) ??
    fail("secretKey ends in a public key that is not its own")
  );
}

function withKey(secretKey: Uint8Array, use: (key: glue.SigningKey) => Uint8Array): Bytes {
  const key = newKey(secretKey);
  try {
    return use(key) as Bytes;
  } finally {
    key.free();
  }
}

function combine(signature: Uint8Array, message: Uint8Array): Bytes {
  const signed = new Uint8Array(64 + message.length);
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
  return withKey(secretKey, (key) => key.public_key());
}

/** The 64-byte signature. To sign more than once, a {@link SigningKey} is faster. */
export function sign(message: Uint8Array, secretKey: Uint8Array): Bytes {
  return withKey(secretKey, (key) => key.sign(bytes("message", message)));
}

/** NaCl's signed message: the signature, then the message. */
export function signCombined(message: Uint8Array, secretKey: Uint8Array): Bytes {
  return combine(sign(message, secretKey), message);
}

/** Whether the signature is valid. A malformed key or signature gives `false`, never an error. */
export function verify(
  signature: Uint8Array,
  message: Uint8Array,
  publicKey: Uint8Array,
  options?: VerifyOptions,
): boolean {
  const [module, rules] = [wasm(), rulesOf(options)];
  bytes("message", message);
  const wellFormed = hasLength(signature, 64) && hasLength(publicKey, 32);
  return wellFormed && module.verify(message, signature, publicKey, rules);
}

/** A copy of the message in NaCl's signed message, or `null` where `verify` would give `false`. */
export function verifyCombined(
  signed: Uint8Array,
  publicKey: Uint8Array,
  options?: VerifyOptions,
): Bytes | null {
  const message = new Uint8Array(bytes("signed", signed, 64).subarray(64));
  return verify(signed.subarray(0, 64), message, publicKey, options) ? message : null;
}

/** For each item, the verdict that `verify` would give, in a fraction of the time. */
export function verifyBatch(items: readonly BatchItem[], options?: VerifyOptions): boolean[] {
  const [module, rules] = [wasm(), rulesOf(options)];
  if (!Array.isArray(items)) throw wrongType("items", "an array", items);

  const wellFormed: (BatchItem & { index: number })[] = [];
  let size = 0;
  for (const [index, item] of items.entries()) {
    if (typeof item !== "object" || item === null) {
      throw wrongType(`items[${index}]`, "an object", item);
    }
    const { publicKey, message, signature } = item;
    size += 96 + bytes(`items[${index}].message`, message).length;
    if (size > MAX_BYTES) throw new RangeError("items has more than the limit of 512 MiB");
    if (hasLength(publicKey, 32) && hasLength(signature, 64)) {
      wellFormed.push({ publicKey, message, signature, index });
    }
  }

  const records = new Uint8Array(size);
  const lengths = new Uint32Array(wellFormed.length);
  let offset = 0;
  wellFormed.forEach(({ publicKey, message, signature }, position) => {
    records.set(publicKey, offset);
    records.set(signature, offset + 32);
    records.set(message, offset + 96);
    lengths[position] = message.length;
    offset += 96 + message.length;
  });

  const valid = module.verify_batch(records, lengths, rules);
  const verdicts = new Array<boolean>(items.length).fill(false);
  wellFormed.forEach(({ index }, position) => {
    verdicts[index] = valid[position] === 1;
  });
  return verdicts;
}

/** The X25519 secret key of the same owner, as libsodium gives it. It can also sign. */
export function toX25519SecretKey(secretKey: Uint8Array): Bytes {
  return withKey(secretKey, (key) => key.to_x25519());
}

/**
 * The X25519 public key of the same owner, as libsodium gives it.
 *
 * @throws If no secret key has this public key.
 */
export function toX25519PublicKey(publicKey: Uint8Array): Bytes {
  const converted = wasm().public_key_to_x25519(sized("publicKey", publicKey, 32));
  return (converted as Bytes) ?? fail("publicKey is not on the curve, or not of prime order");
}
