import * as glue from "./glue.js";
import type { Bytes } from "./types.js";

let loaded = false;

export function isLoaded(): boolean {
  return loaded;
}

/** Starts the module, unless one is running: key objects point into its memory. */
export function instantiate(module: WebAssembly.Module): void {
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === "verify_batch")) {
    throw new Error("source is not saltflat's WebAssembly module");
  }
  glue.initSync({ module });
  loaded = true;
}

/** The module's functions. They trust their arguments. */
export function wasm(): typeof glue {
  if (!loaded) {
    throw new Error("saltflat is not loaded: call `await init()` or `initSync()` first");
  }
  return glue;
}

/** A key object's part in the module's memory, unless it is gone. */
export function alive<Key>(key: Key | undefined): Key {
  return key ?? fail("the key was used after free()");
}

export const LOW_ORDER = "publicKey has low order, so anyone could compute the shared secret";

/** `throw` as an expression. The module refuses by returning nothing, and the caller says why. */
export function fail(message: string): never {
  throw new Error(message);
}

export function random(length: number): Bytes {
  // Even where only this is needed, a missing `init` should show at once.
  wasm();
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
