// The bytes of a key or a stream between calls.

import { fail } from "./instance.js";
import type { Bytes } from "./types.js";

/** The size of a `Room` in `src/memory.rs`. Engines move only much shorter arrays about. */
export const ROOM_BYTES = 256;

const forgotten = globalThis.FinalizationRegistry
  ? new FinalizationRegistry((bytes: Bytes) => bytes.fill(0))
  : undefined;

/** Bytes that are wiped by `free`, or else once their owner has been collected. */
export class Kept {
  #bytes: Bytes | undefined;

  constructor(bytes: Bytes) {
    this.#bytes = bytes;
    forgotten?.register(this, bytes, this);
  }

  get bytes(): Bytes {
    return this.#bytes ?? fail("the key was used after free()");
  }

  free(): void {
    this.#bytes?.fill(0);
    this.#bytes = undefined;
    forgotten?.unregister(this);
  }
}
