// Assertions and inputs for checks that run inside the browser.

/** Every tail after none, one and two groups of vector lanes, and some long messages. */
export const LENGTHS = [...Array(800).keys(), 4096, 65535, 65536, 100001];

/** @param {string} hex */
export const unhex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {unknown} value */
function show(value) {
  const plain = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
  return plain instanceof Uint8Array ? `bytes ${plain.join()}` : JSON.stringify(plain);
}

/**
 * @param {unknown} actual
 * @param {unknown} expected
 */
export function same(actual, expected, what = "") {
  const [got, wanted] = [show(actual), show(expected)];
  if (got !== wanted) {
    throw new Error(`${what}: got ${got?.slice(0, 200)}, expected ${wanted?.slice(0, 200)}`);
  }
}

/**
 * @param {() => unknown} call
 * @param {RegExp} message
 */
export function throws(call, message) {
  try {
    call();
  } catch (error) {
    if (error instanceof Error && message.test(error.message)) return;
    throw new Error(`${call} threw ${error}, expected ${message}`);
  }
  throw new Error(`${call} did not throw ${message}`);
}

let state = 1;

/**
 * The next bytes of a fixed sequence.
 * @param {number} length
 */
export function seeded(length) {
  return Uint8Array.from({ length }, () => {
    state = (state * 48271) % 0x7fffffff;
    return state >> 8;
  });
}

/**
 * A copy with one bit changed.
 * @param {Uint8Array} bytes
 * @param {number} index
 */
export const flipped = (bytes, index) => bytes.map((byte, i) => (i === index ? byte ^ 1 : byte));

/**
 * Recurses until the engine's stack is full, then makes the call at each depth on the way back
 * until it has succeeded many times. So it overflows at every point where it can.
 * @param {() => unknown} call
 * @param {() => void} [afterOverflow] Runs at once, on the same full stack.
 * @returns {number} How many calls overflowed.
 */
export function underEveryDepth(call, afterOverflow) {
  let [overflows, successes] = [0, 0];
  const descend = () => {
    try {
      descend();
    } catch {
      // The bottom.
    }
    if (successes >= 20) return;
    try {
      call();
      successes++;
    } catch {
      overflows++;
      afterOverflow?.();
    }
  };
  // An engine compiles a function at its first call, which takes far more stack than the later ones.
  call();
  afterOverflow?.();
  descend();
  return overflows;
}
