// Prints the table of docs/browser.md: `node scripts/bench.js RELEASE [RUNS]`, where RELEASE is the
// folder of the last release's package.

import { cpus } from "node:os";
import { launch, TEST_FOLDERS } from "./chromium.js";
import { serve } from "./server.js";

const runs = Number(process.argv[3] ?? 5);
if (!Number.isInteger(runs) || runs < 1) throw new Error("the number of runs must be 1 or more");

const [server, browser] = await Promise.all([
  serve({ "/release/": process.argv[2], ...TEST_FOLDERS }),
  launch(),
]);
const page = await browser.newPage();
await page.goto(server.url);
/** @type {Record<string, Record<string, number>>[]} */
const results = [];
while (results.length < runs) {
  results.push(await page.evaluate("import('./bench.js').then((bench) => bench.run())"));
}
console.log(`${cpus()[0].model}, Chromium ${browser.version()}. Median of ${runs} runs, in µs.\n`);
await browser.close();
server.close();

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/**
 * @param {string} row
 * @param {string} name
 */
function cell(row, name) {
  if (!(name in results[0][row])) return "";
  const time = median(results.map((result) => result[row][name])).toPrecision(3);
  if (name === "saltflat") return time;
  const ratios = results.map((result) => result[row][name] / result[row].saltflat);
  const figures = [median(ratios), Math.min(...ratios), Math.max(...ratios)];
  const [middle, least, most] = figures.map((ratio) => ratio.toFixed(2));
  return `${time}, **${middle}** (${least}–${most})`;
}

const names = ["saltflat", "release", "libsodium-wrappers", "WebCrypto"];
console.log(`| Row | ${names.join(" | ")} |\n| --- | ---: | ---: | ---: | ---: |`);
for (const row of Object.keys(results[0])) {
  console.log(`| ${row} | ${names.map((name) => cell(row, name)).join(" | ")} |`);
}
