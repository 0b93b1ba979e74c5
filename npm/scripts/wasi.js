// Cargo's runner for wasm32-wasip1: `node wasi.js TEST.wasm ARGUMENTS...`.

import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const vectors = process.env.SALTFLAT_VECTORS;
const wasi = new WASI({
  version: "preview1",
  args,
  env: vectors ? { SALTFLAT_VECTORS: "/vectors" } : {},
  preopens: vectors ? { "/vectors": vectors } : {},
});
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), imports);
process.exitCode = wasi.start(instance);
