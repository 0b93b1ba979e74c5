// Turns the two modules that `cargo xtask wasm` left in target/ into the folder target/package.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { build } from "rolldown";
import { here } from "./server.js";

/** @param {string[]} command A tool of this folder's `node_modules`, and its arguments. */
function run(...command) {
  execFileSync("npx", ["--no", "--", ...command], { cwd: here("."), stdio: "inherit" });
}

const BUILDS = ["saltflat", "saltflat-nosimd"];

const [glue, otherGlue] = BUILDS.map((name) =>
  readFileSync(here(`target/${name}/glue.js`), "utf8"),
);
if (glue !== otherGlue) throw new Error("the two modules need different glue");

rmSync(here("target/package"), { recursive: true, force: true });
cpSync(here("npm"), here("target/package"), { recursive: true });
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  cpSync(here(`../../${name}`), here(`target/package/${name}`));
}

for (const name of BUILDS) {
  const [input, output] = [`target/${name}/glue_bg.wasm`, `target/package/${name}.wasm`];
  run("wasm-opt", "-Oz", "--strip-producers", "--strip-target-features", input, "-o", output);
}

run("tsc", "--project", "js");
// Declarations that only the package's own code imports.
for (const name of ["arguments", "instance"]) rmSync(here(`target/package/${name}.d.ts`));

await build({
  input: here("js/index.ts"),
  resolve: { alias: { "./glue.js": here("target/saltflat/glue.js") } },
  output: {
    file: here("target/package/index.js"),
    minify: true,
    // The glue makes a decoder as it loads, for errors that checked arguments cannot cause. Jest's
    // jsdom and audio worklets have none.
    intro: "const TextDecoder = globalThis.TextDecoder ?? class { decode() {} };",
  },
});
