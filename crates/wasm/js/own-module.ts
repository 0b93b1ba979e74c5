// Where the package's own module comes from in a browser. scripts/pack.js puts the embedded form in
// this file's place for Node, where bundlers and test runners lose files that lie beside a script.

/** Bundlers look for exactly this form, and copy the files that it names. */
export function ownModule(simd: boolean): URL | Uint8Array {
  return simd
    ? new URL("./saltflat.wasm", import.meta.url)
    : new URL("./saltflat-nosimd.wasm", import.meta.url);
}
