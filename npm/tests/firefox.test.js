// Runs the checks of tests/page in Firefox, on each build. Playwright drives only its own Firefox,
// so the page reports by itself.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { TEST_FOLDERS } from "../scripts/chromium.js";
import { serve } from "../scripts/server.js";
import { BACKENDS, CHECKS } from "./page/engines.js";

const vectors = process.env.SALTFLAT_VECTORS;
const server = await serve({ ...(vectors && { "/vectors/": vectors }), ...TEST_FOLDERS });
after(server.close);

/** With these, no name resolves and nothing calls home. The last lets a check run for long. */
const PREFERENCES = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.proxy.type": 0,
  "dom.max_script_run_time": 0,
};

/** @param {string} url */
async function outcomesAt(url) {
  const profile = mkdtempSync(join(tmpdir(), "saltflat-firefox-"));
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${value});`,
  );
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const args = ["--headless", "--no-remote", "--profile", profile, url];
  const firefox = spawn("firefox-esr", args, { stdio: "ignore", timeout: 600_000 });
  const exited = once(firefox, "exit");
  try {
    return JSON.parse(
      await Promise.race([server.posted(), exited.then(() => '{"Firefox":"quit"}')]),
    );
  } finally {
    firefox.kill();
    await exited;
    rmSync(profile, { recursive: true, maxRetries: 10 });
  }
}

for (const backend of BACKENDS) {
  test(`Firefox: the ${backend} build`, async (t) => {
    const files = CHECKS.filter((file) => vectors || file !== "vectors");
    const query = files.map((file) => `&file=${file}`).join("");
    const { backend: chosen, ...outcomes } = await outcomesAt(
      `${server.url}?backend=${backend}${query}`,
    );
    for (const [name, outcome] of Object.entries(outcomes)) {
      await t.test(name, () => assert.equal(outcome, "passed"));
    }
    if (!vectors) await t.test("vectors", { skip: "SALTFLAT_VECTORS is unset" });
    assert.equal(chosen, backend);
  });
}
