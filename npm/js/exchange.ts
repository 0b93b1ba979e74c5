import { sized } from "./arguments.js";
import { CURVE_STACK, call, put, reserve, take } from "./call.js";
import { fail, LOW_ORDER } from "./instance.js";
import type { Bytes } from "./types.js";

/** An X25519 exchange: its raw result, or the box key that NaCl derives from that. */
export function exchange(
  result: "shared_secret" | "box_key",
  secretKey: Uint8Array,
  publicKey: Uint8Array,
): Bytes {
  sized("publicKey", publicKey, 32);
  sized("secretKey", secretKey, 32);
  const shared = call(CURVE_STACK, (wasm) => {
    const out = reserve(32);
    return wasm[result](out, put(secretKey), put(publicKey)) ? take(out, 32) : undefined;
  });
  return shared ?? fail(LOW_ORDER);
}
