// The glue would coerce anything to bytes, and an error halfway through it would strand the
// arguments already copied. So everything is checked here first.

import type { Rules, VerifyOptions } from "./types.js";

/** The most bytes in a message or a batch. The module has 4 GiB, and may hold two copies. */
export const MAX_BYTES = 2 ** 29;

/** In the order of `RULES` in `src/ed25519.rs`. */
const RULES: readonly Rules[] = ["standard", "rfc8032", "zip215", "simd0376", "libsodium", "ref10"];

const TypedArray = Object.getPrototypeOf(Uint8Array);

/** Unlike `instanceof`, the built-in getter knows arrays of any realm, and no imitations. */
function isBytes(value: unknown): value is Uint8Array {
  return Reflect.get(TypedArray.prototype, Symbol.toStringTag, value) === "Uint8Array";
}

export function hasLength(value: unknown, length: number): value is Uint8Array {
  return isBytes(value) && value.length === length;
}

/** The error for an argument of the wrong type. It never shows the value, which may be secret. */
export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  const type = Object.prototype.toString.call(value).slice(8, -1).toLowerCase();
  return new TypeError(`${name} must be ${wanted}, not ${type}`);
}

/** Bytes of any length up to the limit, plus `overhead` for a tag or a signature. */
export function bytes(name: string, value: unknown, overhead = 0): Uint8Array {
  if (!isBytes(value)) throw wrongType(name, "a Uint8Array", value);
  if (value.length > MAX_BYTES + overhead) {
    throw new RangeError(`${name} has ${value.length} bytes, and the limit is 512 MiB`);
  }
  if (value.length === 0) {
    try {
      new Uint8Array().set(value);
    } catch {
      throw new TypeError(`${name} is detached: its buffer was transferred or shrunk`);
    }
  }
  return value;
}

/** Bytes of one of the given lengths. */
export function sized(name: string, value: unknown, ...lengths: number[]): Uint8Array {
  if (!isBytes(value)) throw wrongType(name, "a Uint8Array", value);
  if (!lengths.includes(value.length)) {
    throw new RangeError(`${name} must have ${lengths.join(" or ")} bytes, not ${value.length}`);
  }
  return value;
}

/** The module's number for the rules. An unknown option is refused: it may expect other verdicts. */
export function rulesOf(options: VerifyOptions = {}): number {
  if (typeof options !== "object" || options === null) {
    throw wrongType("options", "an object", options);
  }
  const unknown = Object.keys(options).find((key) => key !== "rules");
  if (unknown !== undefined) {
    throw new TypeError(`options.${unknown} is unknown: the only option is rules`);
  }
  const index = RULES.indexOf(options.rules ?? "standard");
  if (index < 0) throw new RangeError(`options.rules must be one of ${RULES.join(", ")}`);
  return index;
}
