// The tarball that SALTFLAT_TARBALL names, installed into an empty folder as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as vite from "vite";
import webpack from "webpack";
import { launch } from "../scripts/chromium.js";
import { here, serve } from "../scripts/server.js";

const EXPECTED = "it works: true,false";
const tarball = process.env.SALTFLAT_TARBALL ?? assert.fail("run this through `cargo xtask wasm`");

const root = realpathSync(mkdtempSync(join(tmpdir(), "saltflat-")));
const browser = await launch();
after(() => browser.close().finally(() => rmSync(root, { recursive: true })));

/**
 * @param {string} program
 * @param {string[]} args
 */
const run = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: "utf8" });
/**
 * @param {string} name
 * @param {string} text
 */
const write = (name, text) => writeFileSync(join(root, name), text);

/**
 * What the page at `url` shows once the example has run.
 * @param {string} url
 */
async function shown(url) {
  const page = await browser.newPage();
  page.on("pageerror", console.error);
  await page.goto(url);
  return page.locator("output:not(:empty)").innerText();
}

/** @param {string} folder */
async function shownFrom(folder) {
  const server = await serve({ "/": join(root, folder) });
  return shown(server.url).finally(server.close);
}

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", tarball);
cpSync(here("tests/example"), root, { recursive: true });
write(
  "main.js",
  `import { example } from "./example.js";
  example().catch(String).then((text) => { document.querySelector("output").value = text; });`,
);
const HTML = '<output></output><script type="module" src="./main.js"></script>';
write("index.html", HTML);

test("tsc --strict accepts the example, and Node runs it", () => {
  run(here("node_modules/.bin/tsc"), "--strict", "example.ts");
  const code = "import('./example.js').then((m) => m.example()).then(console.log)";
  assert.equal(run(process.execPath, "-e", code).trim(), EXPECTED);
});

test("Vite builds it", async (t) => {
  const customLogger = vite.createLogger("warn");
  const warn = t.mock.method(customLogger, "warn");
  await vite.build({ root, customLogger, logLevel: "warn" });
  assert.equal(warn.mock.callCount(), 0);
  assert.equal(await shownFrom("dist"), EXPECTED);
});

test("Vite's development server serves it", async () => {
  const server = await vite.createServer({ root, logLevel: "warn", server: { host: "127.0.0.1" } });
  const { resolvedUrls } = await server.listen();
  assert.equal(await shown(resolvedUrls?.local[0] ?? "").finally(server.close), EXPECTED);
});

test("webpack builds it", async () => {
  const output = { path: join(root, "packed") };
  const compiler = webpack({
    context: root,
    entry: "./main.js",
    mode: "production",
    output,
  });
  const stats = await promisify(compiler.run.bind(compiler))();
  assert.equal(stats?.toString("errors-warnings"), "webpack compiled successfully");
  write("packed/index.html", HTML.replace('type="module" ', ""));
  assert.equal(await shownFrom("packed"), EXPECTED);
});
