// Making one engine stand for lesser ones, and running all checks where no driver can.

export const BACKENDS = ["fused", "simd128", "u32"];
/** The files whose exports are checks. */
export const CHECKS = ["peers", "chacha", "faults", "vectors"];

/** Gives the probe of js/engine.ts the answer of an engine that rounds its products. */
export function unfuse() {
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module]) {
      const instance = new Instance(module);
      const f = (/** @type {number} */ x, /** @type {number} */ y) => x * x + y;
      return "f" in instance.exports ? { exports: { f } } : instance;
    },
  });
}

/**
 * Loads the package so that it should choose this backend, and gives the one that it chose.
 * @param {string} backend
 */
export async function loadAs(backend) {
  if (backend === "simd128") unfuse();
  if (backend === "u32") WebAssembly.validate = () => false;
  const saltflat = await import("saltflat");
  await saltflat.init();
  return saltflat.backend();
}

/**
 * Each check's name, and its error or "passed".
 * @param {string} backend
 * @param {string[]} files
 */
export async function runAll(backend, files) {
  const outcomes = { backend: await loadAs(backend) };
  for (const file of files) {
    for (const [name, check] of Object.entries(await import(`./${file}.js`))) {
      const outcome = await Promise.resolve()
        .then(check)
        .then(() => "passed", String);
      Object.assign(outcomes, { [`${file}: ${name}`]: outcome });
    }
  }
  return outcomes;
}
