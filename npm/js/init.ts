import { level } from "./engine.js";
import { instantiate, isLoaded, loaded } from "./instance.js";
import { ownModule } from "./own-module.js";

/** The bytes of a `.wasm` file, or a `WebAssembly.Module`, a type that only the DOM declares. */
type Code = ArrayBuffer | ArrayBufferView | object;

const ADVICE = "Serve the file saltflat/saltflat.wasm, and give init its URL or its bytes";

function own(): URL | Uint8Array {
  try {
    return ownModule(level());
  } catch (cause) {
    throw new Error(`saltflat cannot tell where this bundle is. ${ADVICE}`, { cause });
  }
}

function needWebAssembly(): void {
  if (typeof WebAssembly !== "object") {
    throw new Error(
      "saltflat needs WebAssembly: turn off --jitless or the browser's lockdown mode",
    );
  }
}

/** Hosts refuse to compile with errors of several kinds. */
function explain(cause: unknown): string {
  const policy = /unsafe-eval|CSP|disallowed/.test(`${cause}`);
  return `${cause}. ${policy ? "Allow 'wasm-unsafe-eval', or give init a compiled module" : ADVICE}`;
}

/** Reads a `file:` URL where the host can. An `import` of `node:fs` would stop browser bundlers. */
function readLocal(location: string | URL): BufferSource | undefined {
  if (!String(location).startsWith("file:")) return undefined;
  return globalThis.process?.getBuiltinModule?.("node:fs").readFileSync(new URL(location));
}

async function download(location: string | URL): Promise<WebAssembly.Module> {
  try {
    const local = readLocal(location);
    if (local) return await WebAssembly.compile(local);
    const response = await fetch(location);
    if (!response.ok) throw new Error(`HTTP status ${response.status}`);
    // Streaming would save little at this size, and fails on servers with the wrong MIME type.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`saltflat cannot load ${location}: ${explain(cause)}`, { cause });
  }
}

function compile(source: Code): WebAssembly.Module {
  try {
    return source instanceof WebAssembly.Module
      ? source
      : new WebAssembly.Module(source as BufferSource);
  } catch (cause) {
    throw new Error(`source is not a WebAssembly module or the bytes of one: ${explain(cause)}`, {
      cause,
    });
  }
}

let pending: Promise<void> | undefined;

/**
 * Loads the WebAssembly module, after which every call is synchronous. Calling it again does
 * nothing, unless it failed.
 *
 * @param source Where the `.wasm` file is, or its content. Usually left out.
 */
export async function init(source?: string | URL | Code): Promise<void> {
  if (isLoaded()) return;
  needWebAssembly();
  const from = source ?? own();
  if (typeof from !== "string" && !(from instanceof URL)) return initSync(from);
  pending ??= download(from)
    .then(instantiate)
    .finally(() => {
      pending = undefined;
    });
  return pending;
}

/**
 * `init` without a promise.
 *
 * @param source The bytes of `saltflat/saltflat.wasm`, or a `WebAssembly.Module` made from them.
 *   Node needs none.
 */
export function initSync(source?: Code): void {
  if (isLoaded()) return;
  needWebAssembly();
  const from = source ?? own();
  const code = from instanceof URL ? readLocal(from) : from;
  if (code === undefined) {
    throw new Error("source is missing: give initSync the bytes of saltflat.wasm, or use init");
  }
  instantiate(compile(code));
}

/** Names the arithmetic in use: `fused`, `simd128`, or `u32` on an engine without SIMD. */
export function backend(): string {
  return ["u32", "simd128", "fused"][loaded().functions.level()];
}
