// Turns the modules that `cargo xtask wasm` left in target/ into the folder target/package.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build } from "rolldown";
import { here } from "./server.js";

/** @param {string[]} command A tool of this folder's `node_modules`, and its arguments. */
function run(...command) {
  execFileSync("npx", ["--no", "--", ...command], { cwd: here("."), stdio: "inherit" });
}

/** In the order of `Level` in js/engine.ts. */
const BUILDS = ["saltflat-nosimd", "saltflat", "saltflat-fused"];

rmSync(here("target/package"), { recursive: true, force: true });
cpSync(here("package"), here("target/package"), { recursive: true });
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  cpSync(here(`../${name}`), here(`target/package/${name}`));
}

/**
 * Zeros the tables that js/instance.ts computes again. wasm-opt then leaves those bytes out.
 * @param {Buffer<ArrayBuffer>} code
 */
function withoutTables(code) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code));
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const table = /** @type {(index: number, scratch: number) => number} */ (exports.table);
  const scratch = memory.grow(2) << 16;
  for (let index = 0; table(index, scratch); index++) {
    const [address, length] = new Uint32Array(memory.buffer, scratch, 2);
    const start = code.indexOf(new Uint8Array(memory.buffer, address, length));
    if (start < 0) throw new Error(`table ${index} is not in the module's data`);
    code.fill(0, start, start + length);
  }
  return code;
}

for (const name of BUILDS) {
  const [input, output] = [`target/${name}-bare.wasm`, `target/package/${name}.wasm`];
  writeFileSync(here(input), withoutTables(readFileSync(here(`target/${name}.wasm`))));
  run(
    "wasm-opt",
    "-Oz",
    "--converge",
    "--strip-producers",
    "--strip-target-features",
    input,
    "-o",
    output,
  );
}

run("tsc", "--project", "js");
// Declarations that only the package's own code imports.
const PRIVATE = /^(arguments|call|cipher|engine|exchange|instance|kept|own-module.*)\.d\.ts$/;
for (const name of readdirSync(here("target/package")).filter((name) => PRIVATE.test(name))) {
  rmSync(here(`target/package/${name}`));
}

const input = here("js/index.ts");
await build({ input, output: { file: here("target/package/index.js"), minify: true } });

const modules = BUILDS.map((name) => readFileSync(here(`target/package/${name}.wasm`), "base64"));
await build({
  input,
  resolve: { alias: { "./own-module.js": here("js/own-module-embedded.ts") } },
  transform: { define: { MODULES: JSON.stringify(modules) } },
  output: { file: here("target/package/embedded.cjs"), format: "cjs", minify: true },
});

// `import` and `require` must reach one copy, or `init` would serve only one of them.
const names = Object.keys(await import(pathToFileURL(here("target/package/index.js")).href));
const wrapper = `import all from "./embedded.cjs";\nexport const { ${names} } = all;\n`;
writeFileSync(here("target/package/embedded.js"), wrapper);
