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
  | "open_sealed"
  | "pull"
  | "push"
  | "seal"
  | "session_keys"
  | "shared_secret"
  | "shared_secrets"
  | "sign"
  | "sign_many"
  | "uses_simd"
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

/** Starts the module, unless one is running: key objects hold bytes in its layout. */
export function instantiate(module: WebAssembly.Module): void {
  if (instance) return;
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === "verify_prepared")) {
    throw new Error("source is not saltflat's WebAssembly module, or is of another version");
  }
  const { exports } = new WebAssembly.Instance(module);
  const stackPointer = exports.__stack_pointer as WebAssembly.Global;
  instance = {
    functions: exports as Functions,
    memory: exports.memory as WebAssembly.Memory,
    stackPointer,
    stackTop: stackPointer.value,
    heapBase: ((exports.__heap_base as WebAssembly.Global).value + 31) & -32,
  };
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
