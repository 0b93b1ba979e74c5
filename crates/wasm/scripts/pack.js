// Turns the two modules that `cargo xtask wasm` left in target/ into the folder target/package.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build } from "rolldown";
import { here } from "./server.js";

/** @param {string[]} command A tool of this folder's `node_modules`, and its arguments. */
function run(...command) {
  execFileSync("npx", ["--no", "--", ...command], { cwd: here("."), stdio: "inherit" });
}

const BUILDS = ["saltflat", "saltflat-nosimd"];

rmSync(here("target/package"), { recursive: true, force: true });
cpSync(here("npm"), here("target/package"), { recursive: true });
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  cpSync(here(`../../${name}`), here(`target/package/${name}`));
}

for (const name of BUILDS) {
  const [input, output] = [`target/${name}.wasm`, `target/package/${name}.wasm`];
  run("wasm-opt", "-Oz", "--strip-producers", "--strip-target-features", input, "-o", output);
}

run("tsc", "--project", "js");
// Declarations that only the package's own code imports.
const PRIVATE = /^(arguments|call|cipher|exchange|instance|kept|own-module.*)\.d\.ts$/;
for (const name of readdirSync(here("target/package")).filter((name) => PRIVATE.test(name))) {
  rmSync(here(`target/package/${name}`));
}

const input = here("js/index.ts");
await build({ input, output: { file: here("target/package/index.js"), minify: true } });

const [SIMD_MODULE, PLAIN_MODULE] = BUILDS.map((name) =>
  JSON.stringify(readFileSync(here(`target/package/${name}.wasm`), "base64")),
);
await build({
  input,
  resolve: { alias: { "./own-module.js": here("js/own-module-embedded.ts") } },
  transform: { define: { SIMD_MODULE, PLAIN_MODULE } },
  output: { file: here("target/package/embedded.cjs"), format: "cjs", minify: true },
});

// `import` and `require` must reach one copy, or `init` would serve only one of them.
const names = Object.keys(await import(pathToFileURL(here("target/package/index.js")).href));
writeFileSync(here("target/package/embedded.js"), `export { ${names} } from "./embedded.cjs";\n`);
