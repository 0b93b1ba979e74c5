import { backend, ed25519, init, sealedBox } from "saltflat";
import { curveRows, INPUTS, makeInputs, measure } from "./measure.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {string} id */
const typed = (id) => new TextEncoder().encode(element(id).value);
/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * @param {string} tag
 * @param {Partial<HTMLElement>} properties
 */
const create = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

await init().catch((error) => {
  element("status").textContent = error.message;
  throw error;
});
element("status").textContent = `Running on ${backend()}.`;

let keys = ed25519.keygen();

function signAndSeal() {
  element("public-key").textContent = hex(keys.publicKey);
  element("signature").textContent = hex(ed25519.sign(typed("to-sign"), keys.secretKey));
  const sealed = sealedBox.seal(typed("to-seal"), ed25519.toX25519PublicKey(keys.publicKey));
  element("sealed").textContent = hex(sealed);
  const opened = sealedBox.open(sealed, ed25519.toX25519SecretKey(keys.secretKey));
  element("opened").textContent = new TextDecoder().decode(opened);
}

const batch = makeInputs();
const cells = batch.map((_, index) => create("button", { onclick: () => alter(index) }));

/** @param {number} index */
function alter(index) {
  batch[index].message[0] ^= 1;
  const verdicts = ed25519.verifyBatch(batch);
  verdicts.forEach((valid, i) => {
    cells[i].className = valid ? "valid" : "forged";
    cells[i].textContent = `${valid ? "" : "✗"}${i}`;
  });
  const forged = [...verdicts.keys()].filter((i) => !verdicts[i]);
  element("verdict").textContent = forged.length ? `Forged: ${forged.join(", ")}.` : "All valid.";
}

/** @type {ReturnType<typeof curveRows> | undefined} */
let rows;

async function chart() {
  element("measure").disabled = true;
  element("chart").textContent = "Measuring…";
  try {
    rows ??= curveRows(makeInputs());
    const bars = [];
    for (const [row, work] of Object.entries(await rows)) {
      for (const [name, time] of Object.entries(await measure(work, 16, INPUTS))) {
        bars.push({ row: name === "saltflat" ? row : "", name, time });
      }
    }
    const longest = Math.max(...bars.map(({ time }) => time));
    element("chart").replaceChildren();
    for (const { row, name, time } of bars) {
      const [track, bar] = [create("div"), create("span", { className: `bar ${name}` })];
      bar.style.width = `${(85 * time) / longest}%`;
      track.append(bar, time.toFixed(0));
      const labels = [create("b", { textContent: row }), create("span", { textContent: name })];
      element("chart").append(...labels, track);
    }
  } catch (error) {
    element("chart").textContent = `No comparison: this WebCrypto may lack the curve. ${error}`;
  }
  element("measure").disabled = false;
}

element("to-sign").oninput = element("to-seal").oninput = signAndSeal;
element("new-keys").onclick = () => {
  keys = ed25519.keygen();
  signAndSeal();
};
element("measure").onclick = chart;
element("batch").append(...cells);

signAndSeal();
alter(Math.floor(Math.random() * INPUTS));
await chart();
