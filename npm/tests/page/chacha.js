// The ChaCha20 family against libsodium-wrappers, both ways. Each export is one check.

import sodium from "libsodium-wrappers";
import { chacha20, chacha20poly1305, kx, secretstream, xchacha20poly1305 } from "saltflat";
import { flipped, LENGTHS, same, seeded, throws } from "./support.js";

await sodium.ready;

export function withAssociatedData() {
  const ciphers = /** @type {const} */ ([
    [chacha20poly1305, 12, sodium.crypto_aead_chacha20poly1305_ietf_encrypt],
    [xchacha20poly1305, 24, sodium.crypto_aead_xchacha20poly1305_ietf_encrypt],
  ]);
  for (const [ours, nonceLength, theirs] of ciphers) {
    for (const length of LENGTHS) {
      const [message, nonce, key] = [seeded(length), seeded(nonceLength), ours.keygen()];
      const data = length % 5 ? seeded(length % 37) : undefined;
      const boxed = theirs(message, data ?? null, null, nonce, key);
      same(ours.encrypt(message, nonce, key, data), boxed);
      same(ours.decrypt(boxed, nonce, key, data), message);
      throws(() => ours.decrypt(flipped(boxed, length >> 1), nonce, key, data), /^boxed/);
      throws(() => ours.decrypt(boxed, nonce, key, seeded(3)), /^boxed/);

      const buffer = new Uint8Array(length + 16);
      buffer.set(message);
      same(ours.encryptInto(buffer, buffer.subarray(0, length), nonce, key, data), length + 16);
      throws(() => ours.decryptInto(buffer, buffer, nonce, key, seeded(3)), /^boxed/);
      same(buffer, boxed);
      same(buffer.subarray(0, ours.decryptInto(buffer, buffer, nonce, key, data)), message);
    }
  }
  const [message, key, data] = [seeded(70), seeded(32), seeded(9)];
  const prefixed = xchacha20poly1305.encryptNoncePrefixed(message, key, data);
  same(
    xchacha20poly1305.decrypt(prefixed.subarray(24), prefixed.subarray(0, 24), key, data),
    message,
  );
  same(xchacha20poly1305.decryptNoncePrefixed(prefixed, key, data), message);
}

export function theEndOfTheKeyStream() {
  const [nonce, key, end] = [seeded(12), seeded(32), 2 ** 38];
  same(chacha20.applyKeystream(seeded(10), nonce, key, end - 10).length, 10);
  throws(() => chacha20.applyKeystream(seeded(11), nonce, key, end - 10), /^position and data/);
  for (const position of [-1, 0.5, NaN, 2 ** 53]) {
    throws(() => chacha20.applyKeystream(nonce, nonce, key, position), /^position must/);
  }
}

export function secretstreams() {
  const key = secretstream.keygen();
  const sender = new secretstream.Encryptor(key);
  const theirReceiver = sodium.crypto_secretstream_xchacha20poly1305_init_pull(sender.header, key);
  const { state, header } = sodium.crypto_secretstream_xchacha20poly1305_init_push(key);
  const receiver = new secretstream.Decryptor(header, key);
  const tags = /** @type {const} */ (["message", "push", "rekey", "final"]);
  LENGTHS.forEach((length, i) => {
    const [message, data] = [seeded(length), seeded(i % 20)];
    const tag = i === LENGTHS.length - 1 ? 3 : i % 3;
    throws(() => receiver.finish(), /cut off/);
    if (i % 100 === 7) {
      for (const end of [sender, receiver]) end.rekey();
      for (const end of [state, theirReceiver])
        sodium.crypto_secretstream_xchacha20poly1305_rekey(end);
    }
    const ours = sender.push(message, tags[tag], data);
    const pulled = sodium.crypto_secretstream_xchacha20poly1305_pull(theirReceiver, ours, data);
    same(pulled, { message, tag });
    const theirs = sodium.crypto_secretstream_xchacha20poly1305_push(state, message, data, tag);
    throws(() => receiver.pull(flipped(theirs, 0), data), /^chunk: decryption failed/);
    same(receiver.pull(theirs, data), { message, tag: tags[tag] });
    throws(() => receiver.pull(theirs, data), tag === 3 ? /^chunk comes after/ : /^chunk: /);
  });
  receiver.finish();
  throws(() => sender.push(key), /^message comes after/);
  throws(() => Reflect.apply(sender.push, sender, [key, 3]), /^tag must be one of/);
  sender.free();
  throws(() => sender.rekey(), /after free/);
}

export function sessionKeys() {
  const [seed, theirs] = [seeded(32), sodium.crypto_kx_keypair()];
  const { secretKey, publicKey } = kx.keyPairFromSeed(seed);
  same(secretKey, sodium.crypto_kx_seed_keypair(seed).privateKey);
  for (const [ours, other] of /** @type {const} */ ([
    [kx.clientSessionKeys, sodium.crypto_kx_server_session_keys],
    [kx.serverSessionKeys, sodium.crypto_kx_client_session_keys],
  ])) {
    const { sharedRx, sharedTx } = other(theirs.publicKey, theirs.privateKey, publicKey);
    same(ours(theirs.publicKey, secretKey), { receive: sharedTx, transmit: sharedRx });
    throws(() => ours(new Uint8Array(32), secretKey), /^publicKey has low order/);
  }
}
