import type { Level } from "./engine.js";

/** Each level's module in Base64, which scripts/pack.js fills in. */
declare const MODULES: string[];

export function ownModule(level: Level): URL | Uint8Array {
  return Uint8Array.from(atob(MODULES[level]), (byte) => byte.charCodeAt(0));
}
