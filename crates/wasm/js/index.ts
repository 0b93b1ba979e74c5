export * as box from "./box.js";
export * as ed25519 from "./ed25519.js";
export { backend, init, initSync } from "./init.js";
export * as sealedBox from "./sealed-box.js";
export * as secretbox from "./secretbox.js";
export type { BatchItem, Bytes, KeyPair, Rules, VerifyOptions } from "./types.js";
export * as x25519 from "./x25519.js";
