// Assertions and inputs for checks that run inside the browser.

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
