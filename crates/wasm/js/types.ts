/** A `Uint8Array` on an ordinary `ArrayBuffer`, in a spelling that older compilers accept too. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

/** A secret key and its public key, 32 bytes each. */
export interface KeyPair {
  secretKey: Bytes;
  publicKey: Bytes;
}

/** Whose verdicts to give on signatures that no honest signer makes. */
export type Rules = "standard" | "rfc8032" | "zip215" | "simd0376" | "libsodium" | "ref10";

export interface VerifyOptions {
  /** The default is `"standard"`: RFC 8032, except that a key of small order verifies nothing. */
  rules?: Rules | undefined;
}

/** One signature in a batch. */
export interface BatchItem {
  publicKey: Uint8Array;
  message: Uint8Array;
  signature: Uint8Array;
}
