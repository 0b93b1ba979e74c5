// Callers that go wrong in ways that depend on the engine. Each export is one check.

import { ed25519, secretbox, secretstream, x25519 } from "saltflat";
import { same, seeded, throws, underEveryDepth } from "./support.js";

export function stackOverflows() {
  const [message, { secretKey, publicKey }] = [seeded(100), ed25519.keygen()];
  const key = new ed25519.SigningKey(secretKey);
  const signature = key.sign(message);
  for (let overflows = 0, rounds = 0; overflows < 1000; rounds++) {
    same(rounds < 1000, true, "the calls overflow");
    overflows += underEveryDepth(() => ed25519.verify(signature, message, publicKey));
    underEveryDepth(() => key.sign(message));
  }
  same(ed25519.verify(key.sign(message), message, publicKey), true);
  key.free();
}

export function aStreamSkipsNoChunkThatOverflowed() {
  const key = secretstream.keygen();
  const sender = new secretstream.Encryptor(key);
  /** @type {Uint8Array[]} */
  const chunks = [];
  const overflows = underEveryDepth(() => {
    chunks[chunks.length] = sender.push(key);
  });
  same(overflows > 0, true);
  const receiver = new secretstream.Decryptor(sender.header, key);
  for (const chunk of chunks) same(receiver.pull(chunk).message, key);
}

export function arraysThatMisstateTheirLength() {
  const [message, nonce, key] = [seeded(10), seeded(24), seeded(32)];
  /**
   * @param {Uint8Array} bytes
   * @param {number} length
   */
  const claiming = (bytes, length) =>
    new (class extends Uint8Array {
      get length() {
        return length;
      }
    })(bytes);
  const [boxed, signed] = [
    secretbox.encrypt(message, nonce, key),
    ed25519.signCombined(message, key),
  ];
  const [signature, publicKey] = [signed.slice(0, 64), ed25519.getPublicKey(key)];
  for (const length of [0, 5, 5000]) {
    const lying = claiming(message, length);
    same(secretbox.encrypt(lying, nonce, claiming(key, length)), boxed);
    same(secretbox.decrypt(claiming(boxed, length), nonce, key), message);
    same(ed25519.signCombined(lying, key), signed);
    same(ed25519.verifyCombined(claiming(signed, length), publicKey), message);
    same(ed25519.verifyBatch([{ publicKey, message: lying, signature }]), [true]);
  }
  throws(() => x25519.getPublicKey(claiming(message, 32)), /^secretKey must have 32 bytes, not 10/);
  throws(() => secretbox.encryptInto(claiming(message, 99), message, nonce, key), /^out /);
}

export function aGetterThatTakesAnEarlierArrayAway() {
  const [message, { secretKey, publicKey }] = [seeded(10), ed25519.keygen()];
  const first = { publicKey, message, signature: ed25519.sign(message, secretKey) };
  const second = {
    ...first,
    get message() {
      structuredClone(message, { transfer: [message.buffer] });
      return secretKey;
    },
  };
  throws(() => ed25519.verifyBatch([first, second]), /^items\[0\].message is detached/);
}
