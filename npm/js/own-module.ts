// Where the package's own module comes from in a browser. scripts/pack.js puts the embedded form in
// this file's place for Node, where bundlers and test runners lose files that lie beside a script.

import type { Level } from "./engine.js";

/** Bundlers look for exactly this form, and copy the files that it names. */
export function ownModule(level: Level): URL | Uint8Array {
  if (level === 2) return new URL("./saltflat-fused.wasm", import.meta.url);
  if (level === 1) return new URL("./saltflat.wasm", import.meta.url);
  return new URL("./saltflat-nosimd.wasm", import.meta.url);
}
