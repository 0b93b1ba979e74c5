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

/** One of many exchanges: your secret key and their public key. */
export interface ExchangeItem {
  secretKey: Uint8Array;
  publicKey: Uint8Array;
}

/** One side's keys for a session, 32 bytes each. */
export interface SessionKeys {
  receive: Bytes;
  transmit: Bytes;
}

/**
 * What a chunk of a secretstream says about its place. `"push"` ends a group of messages, `"rekey"`
 * makes both sides forget the key so far, and `"final"` ends the stream.
 */
export type ChunkTag = "message" | "push" | "rekey" | "final";
