import { type BatchItem, box, ed25519, init, sealedBox, secretbox, x25519 } from "saltflat";

export async function example(): Promise<string> {
  await init();
  const message = new TextEncoder().encode("it works");

  const { secretKey, publicKey } = ed25519.keygen();
  const key = new ed25519.SigningKey(secretKey);
  const item: BatchItem = { publicKey, message, signature: key.sign(message) };
  key.free();
  const forged = { ...item, message: message.subarray(1) };
  const verdicts: boolean[] = ed25519.verifyBatch([item, forged], { rules: "zip215" });

  const [alice, bob] = [box.keygen(), x25519.keygen()];
  const boxed = box.encryptNoncePrefixed(message, bob.publicKey, alice.secretKey);
  const shared = box.getSharedKey(alice.publicKey, bob.secretKey);
  const sealed = sealedBox.seal(secretbox.decryptNoncePrefixed(boxed, shared), bob.publicKey);
  return `${new TextDecoder().decode(sealedBox.open(sealed, bob.secretKey))}: ${verdicts}`;
}

/** Never called: it only has to compile, and the wrong call not to. */
export function types(bytes: Uint8Array): Promise<ArrayBuffer> {
  // @ts-expect-error A string is not bytes.
  ed25519.sign("text", bytes);
  return crypto.subtle.digest("SHA-256", ed25519.sign(bytes, bytes));
}
