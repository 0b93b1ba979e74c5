/** The two modules in Base64, which scripts/pack.js fills in. */
declare const SIMD_MODULE: string;
declare const PLAIN_MODULE: string;

export function ownModule(simd: boolean): URL | Uint8Array {
  return Uint8Array.from(atob(simd ? SIMD_MODULE : PLAIN_MODULE), (byte) => byte.charCodeAt(0));
}
