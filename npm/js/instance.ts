import { fuses } from "./engine.js";
import type { Bytes } from "./types.js";

/** The functions of `src/`. They take addresses and trust them, and a `bool` is 0 or 1. */
export type Functions = Record<Name, (...args: number[]) => number>;

type Name =
  | `${"aead" | "secretbox"}_${"encrypt" | "decrypt"}`
  | `${"" | "rekey_"}${"encryptor" | "decryptor"}`
  | `${"public" | "secret"}_key_to_x25519`
  | `${"box" | "prepared" | "public" | "signing" | "x25519_public"}_key`
  | "apply_keystream"
  | "hchacha20"
  | "is_whole"
  | "kx_key_pair"
  | "level"
  | "open_sealed"
  | "table"
  | "pull"
  | "push"
  | "seal"
  | "session_keys"
  | "shared_secret"
  | "shared_secrets"
  | "sign"
  | "sign_many"
  | "verify_batch"
  | "verify_prepared";

export interface Instance {
  functions: Functions;
  memory: WebAssembly.Memory;
  stackPointer: WebAssembly.Global;
  /** The stack grows down from here to address 0. */
  stackTop: number;
  /** Where the module's constants end. */
  heapBase: number;
}

let instance: Instance | undefined;

export function isLoaded(): boolean {
  return instance !== undefined;
}

/**
 * The base point's tables would triple the download, so scripts/pack.js leaves zeros in their
 * place. Computing them takes a few milliseconds.
 */
function restoreTables({ table }: Functions, memory: WebAssembly.Memory, scratch: number): void {
  memory.grow(2);
  const [bytes, place] = [new Uint8Array(memory.buffer), new Uint32Array(memory.buffer, scratch)];
  for (let index = 0; table(index, scratch); index++) {
    const [address, length] = place;
    bytes.copyWithin(address, scratch + 32, scratch + 32 + length);
  }
}

/** Starts the module, unless one is running: key objects hold bytes in its layout. */
export function instantiate(module: WebAssembly.Module): void {
  if (instance) return;
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === "verify_prepared")) {
    throw new Error("source is not saltflat's WebAssembly module, or is of another version");
  }
  const { exports } = new WebAssembly.Instance(module);
  const [functions, memory] = [exports as Functions, exports.memory as WebAssembly.Memory];
  if (functions.level() === 2 && !fuses()) {
    throw new Error(
      "source needs a fused multiply-add, which this engine lacks: use saltflat.wasm",
    );
  }
  const heapBase = ((exports.__heap_base as WebAssembly.Global).value + 31) & -32;
  restoreTables(functions, memory, heapBase);
  const stackPointer = exports.__stack_pointer as WebAssembly.Global;
  instance = { functions, memory, stackPointer, stackTop: stackPointer.value, heapBase };
}

export function loaded(): Instance {
  return instance ?? fail("saltflat is not loaded: call `await init()` or `initSync()` first");
}

export const LOW_ORDER = "publicKey has low order, so anyone could compute the shared secret";

/** `throw` as an expression. The module refuses by returning 0, and the caller says why. */
export function fail(message: string): never {
  throw new Error(message);
}

export function random(length: number): Bytes {
  // Even where only this is needed, a missing `init` should show at once.
  loaded();
  return crypto.getRandomValues(new Uint8Array(length));
}

/** Lends a secret that the caller never sees to `use`, and then wipes it. */
export function lend<Result>(secret: Bytes, use: (secret: Bytes) => Result): Result {
  try {
    return use(secret);
  } finally {
    secret.fill(0);
  }
}
