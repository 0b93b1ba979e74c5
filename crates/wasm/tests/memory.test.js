// What calls leave behind in the module's memory.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock, test } from "node:test";
import { here } from "../scripts/server.js";
import { apply, filled, fresh, validCalls } from "./support.js";

/**
 * The package on one of its modules, and a view of that module's memory.
 * @param {string} file
 */
async function load(file) {
  const saltflat = await fresh();
  const spy = mock.method(WebAssembly, "Instance");
  saltflat.initSync(readFileSync(here(`target/package/${file}`)));
  const instance = /** @type {WebAssembly.Instance} */ (spy.mock.calls[0].result);
  spy.mock.restore();
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  return { saltflat, view: () => Buffer.from(memory.buffer) };
}

for (const file of ["saltflat.wasm", "saltflat-nosimd.wasm"]) {
  // Stronger than a search for the key's bytes: it also finds whatever was derived from them.
  test(`${file}: after a call, no byte of memory depends on its secrets`, async () => {
    const { saltflat, view } = await load(file);
    for (const length of [20, 3000]) {
      const variants = [7, 8].map((n) => validCalls(saltflat, filled(32, n), filled(length, n)));
      variants[0].forEach(([label], index) => {
        for (const damaged of [false, true]) {
          const before = Buffer.from(view());
          const [first, second] = variants.map((calls) => {
            const [, call, { ...args }] = calls[index];
            before.copy(view());
            const input = args.boxed ?? args.sealed;
            if (damaged && input) {
              const forged = input.map((byte, i) => byte ^ Number(i === input.length - 1));
              assert.throws(() => apply(call, forged, ...Object.values(args).slice(1)), /failed/);
            } else {
              apply(call, ...Object.values(args));
            }
            return Buffer.from(view());
          });
          assert.ok(first.equals(second), label);
        }
      });
    }
  });

  test(`${file}: a key object's secret stays until free()`, async () => {
    const { saltflat, view } = await load(file);
    const secretKey = Buffer.alloc(32, 0xa5);
    const key = new saltflat.ed25519.SigningKey(secretKey);
    assert.ok(view().includes(secretKey));
    key.free();
    assert.ok(!view().includes(secretKey));
  });
}

test("a million calls do not grow the memory", async () => {
  const { saltflat, view } = await load("saltflat.wasm");
  const { ed25519, secretbox } = saltflat;
  const [key, nonce, message] = [filled(32, 1), filled(24, 2), filled(200, 3)];
  const calls = validCalls(saltflat, key, message);
  const [publicKey, signature] = [ed25519.getPublicKey(key), ed25519.sign(message, key)];
  const round = () => {
    for (let i = 0; i < 5000; i++) secretbox.encrypt(message.subarray(i % 200), nonce, key);
    for (const [, call, args] of calls) apply(call, ...Object.values(args));
    ed25519.verifyBatch(Array(5).fill({ publicKey, message, signature }));
    ed25519.verify(signature, key, publicKey);
    new ed25519.PreparedKey(publicKey).free();
    assert.throws(() => secretbox.decrypt(message, nonce, key));
    assert.throws(() => apply(ed25519.sign, "text", key));
  };
  round();
  const size = view().length;
  for (let i = 0; i < 200; i++) round();
  assert.equal(view().length, size);
});

test("ever longer messages take memory in proportion to the longest", async () => {
  const { saltflat, view } = await load("saltflat.wasm");
  const longest = filled(4 << 20, 3);
  for (let length = 0; length <= longest.length; length += 1 << 16) {
    saltflat.secretbox.encrypt(longest.subarray(0, length), filled(24, 2), filled(32, 1));
  }
  assert.ok(view().length < 10 * longest.length, `${view().length} bytes`);
});
