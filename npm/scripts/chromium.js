import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { here } from "./server.js";

/** What the test page loads: itself, the package and its peers. */
export const TEST_FOLDERS = {
  "/saltflat/": here("target/package"),
  "/node_modules/": here("node_modules"),
  "/demo/": here("demo"),
  "/": here("tests/page"),
};

/** Starts the browser that `CHROMIUM` names, or else the `chromium` on the `PATH`. */
export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((path) => join(path, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("chromium is not on the PATH; set CHROMIUM to a browser");
  const off = ["gpu", "quic", "background-networking", "component-update", "sync"];
  const args = ["--no-first-run", ...off.map((name) => `--disable-${name}`)];
  return chromium.launch({ executablePath, args });
}
