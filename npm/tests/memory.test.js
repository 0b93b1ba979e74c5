// What calls leave behind in the module's memory.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { underEveryDepth } from "./page/support.js";
import { apply, filled, load, validCalls } from "./support.js";

for (const file of ["saltflat-fused.wasm", "saltflat.wasm", "saltflat-nosimd.wasm"]) {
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
            const input = args.boxed ?? args.sealed ?? args.chunk;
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

  test(`${file}: a stack overflow inside a call leaves no secret, and the next call works`, async () => {
    const { saltflat, view } = await load(file);
    const [secretKey, message] = [filled(32, 0xa5), filled(100, 3)];
    const key = new saltflat.ed25519.SigningKey(secretKey);
    const signature = key.sign(message);
    const before = Buffer.from(view());
    /** @type {Buffer[]} */
    const left = [];
    const live = view();
    // Copying takes less stack than any call into the package.
    const snapshots = Array.from({ length: 40 }, () => Buffer.alloc(live.length));
    let failures = 0;
    underEveryDepth(
      () => key.sign(message),
      () => {
        const snapshot = snapshots[failures++ % snapshots.length];
        snapshot.set(live);
        left[left.length] = snapshot;
      },
    );
    assert.ok(left.length > 0);
    // A whole call may leave what depends on no secret. One that was cut short leaves nothing more.
    for (const snapshot of new Set(left)) {
      assert.ok(snapshot.every((byte, i) => byte === 0 || byte === before[i]));
    }
    assert.deepEqual(key.sign(message), signature);
    key.free();
  });
}

test("a call that a timeout stops is wiped by the next", async () => {
  const { saltflat, view } = await load("saltflat.wasm");
  const [secretKey, messages] = [Buffer.alloc(32, 0xa5), Array(4000).fill(filled(1000, 3))];
  const signMany = () => saltflat.ed25519.signMany(messages, secretKey);
  const expected = signMany()[0];
  const stopped = () => runInNewContext("for (;;) signMany()", { signMany }, { timeout: 50 });
  // The timeout can also fall between two calls.
  for (let tries = 0; !view().includes(secretKey); tries++) {
    assert.ok(tries < 20);
    assert.throws(stopped, /timed out/);
  }
  assert.deepEqual(saltflat.ed25519.sign(messages[0], secretKey), expected);
  assert.ok(!view().includes(secretKey));
});

test("a key object's secret is outside the module, until free() wipes it", async (t) => {
  const { saltflat, view } = await load("saltflat.wasm");
  const secretKey = Buffer.alloc(32, 0xa5);
  const register = t.mock.method(FinalizationRegistry.prototype, "register");
  const key = new saltflat.ed25519.SigningKey(secretKey);
  const kept = Buffer.from(register.mock.calls[0].arguments[1].buffer);
  assert.ok(kept.includes(secretKey) && !view().includes(secretKey));
  key.free();
  assert.ok(kept.every((byte) => byte === 0));
});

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
  assert.ok(view().length < 2 * longest.length, `${view().length} bytes`);
});
