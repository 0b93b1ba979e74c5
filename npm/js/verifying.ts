/// <reference lib="esnext.disposable" preserve="true" />

import { hasLength, list, MAX_BYTES, measure, record, rulesOf, sized } from "./arguments.js";
import {
  allocating,
  byParts,
  byteAt,
  call,
  put,
  putSpan,
  putWords,
  reserve,
  span,
  take,
} from "./call.js";
import { fail, loaded } from "./instance.js";
import { Kept } from "./kept.js";
import type { BatchItem, Bytes, VerifyOptions } from "./types.js";

/** As in `src/ed25519.rs`. */
const PREPARED_BYTES = 49 << 10;
/** Nothing here is secret, so no stack is wiped. */
const PUBLIC = 0;

/** A public key with a 48 KiB table, for a key that verifies often. */
export class PreparedKey {
  #key: Kept;

  /** @throws If `publicKey` is not 32 bytes that encode a point. */
  constructor(publicKey: Uint8Array) {
    sized("publicKey", publicKey, 32);
    const key = call(PUBLIC, (wasm) => {
      const room = reserve(PREPARED_BYTES);
      return wasm.prepared_key(room, put(publicKey)) ? take(room, PREPARED_BYTES) : undefined;
    });
    this.#key = new Kept(key ?? fail("publicKey is not on the curve"));
  }

  /** The verdict that `ed25519.verify` gives. */
  verify(signature: Uint8Array, message: Uint8Array, options?: VerifyOptions): boolean {
    const [rules, key] = [rulesOf(options), this.#key.bytes];
    measure("message", message);
    if (!hasLength(signature, 64)) return false;
    return !!call(PUBLIC, (wasm) =>
      wasm.verify_prepared(put(key), put(signature), putSpan(message), rules),
    );
  }

  /** Releases the table. Without this call it stays until the garbage collector finds it. */
  free(): void {
    this.#key.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

function isWellFormed({ publicKey, signature }: BatchItem): boolean {
  return hasLength(publicKey, 32) && hasLength(signature, 64);
}

/** The verdicts on well-formed items. Each becomes a `Record` of `src/ed25519.rs`, of 16 bytes. */
function check(items: BatchItem[], rules: number): boolean[] {
  return call(PUBLIC, (wasm) => {
    const fields: number[] = [];
    for (const { publicKey, signature, message } of items) {
      fields.push(put(publicKey), put(signature), putSpan(message), 1);
    }
    const records = putWords(fields);
    const batch = span(records, items.length);
    allocating((top) => wasm.verify_batch(batch, rules, top));
    return items.map((_, index) => byteAt(records + 16 * index + 12) === 1);
  });
}

/** Whether the signature is valid. A malformed key or signature gives `false`, never an error. */
export function verify(
  signature: Uint8Array,
  message: Uint8Array,
  publicKey: Uint8Array,
  options?: VerifyOptions,
): boolean {
  loaded();
  const [rules, item] = [rulesOf(options), { publicKey, message, signature }];
  measure("message", message);
  return isWellFormed(item) && check([item], rules)[0];
}

/** A copy of the message in NaCl's signed message, or `null` where `verify` would give `false`. */
export function verifyCombined(
  signed: Uint8Array,
  publicKey: Uint8Array,
  options?: VerifyOptions,
): Bytes | null {
  measure("signed", signed, 64);
  const copy = new Uint8Array(signed);
  const message = copy.slice(64);
  return verify(copy.subarray(0, 64), message, publicKey, options) ? message : null;
}

/** For each item, the verdict that `verify` would give, in a fraction of the time. */
export function verifyBatch(items: readonly BatchItem[], options?: VerifyOptions): boolean[] {
  loaded();
  const rules = rulesOf(options);
  const all = list("items", items, (item, index) => {
    const { publicKey, message, signature } = record(item, index);
    return { publicKey, message, signature };
  });
  const size = all.reduce(
    (sum, item, i) => sum + 96 + measure(`items[${i}].message`, item.message),
    0,
  );
  if (size > MAX_BYTES) throw new RangeError("items has more than the limit of 512 MiB");

  const verdicts = byParts(all.filter(isWellFormed), (part) => check(part, rules));
  let next = 0;
  return all.map((item) => isWellFormed(item) && verdicts[next++]);
}

/**
 * The X25519 public key of the same owner, as libsodium gives it.
 *
 * @throws If no secret key has this public key.
 */
export function toX25519PublicKey(publicKey: Uint8Array): Bytes {
  sized("publicKey", publicKey, 32);
  const converted = call(PUBLIC, (wasm) => {
    const out = reserve(32);
    return wasm.public_key_to_x25519(out, put(publicKey)) ? take(out, 32) : undefined;
  });
  return converted ?? fail("publicKey is not on the curve, or not of prime order");
}
