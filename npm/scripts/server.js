import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/**
 * A path in the npm folder.
 * @param {string} path
 */
export const here = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/**
 * Serves folders on 127.0.0.1.
 * @param {Record<string, string>} folders By the prefix of the path. The first that matches wins.
 * @param {number} port Any free one if 0.
 */
export async function serve(folders, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      if (request.method === "POST") {
        server.emit("posted", await text(request));
        return void response.end();
      }
      // Parsing resolves every `..`, and nothing is decoded afterwards.
      const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
      const path = pathname.replace(/\/$/, "/index.html");
      const mount = Object.entries(folders).find(([prefix]) => path.startsWith(prefix));
      if (!mount) throw new Error("outside every folder");
      const body = await readFile(join(mount[1], path.slice(mount[0].length)));
      response.writeHead(200, {
        "content-type": TYPES[extname(path)] ?? "application/octet-stream",
        // Only an isolated page gets a fine clock.
        "cross-origin-embedder-policy": "require-corp",
        "cross-origin-opener-policy": "same-origin",
      });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  /** The body of the next POST request. */
  const posted = async () => String(await once(server, "posted"));
  return { url: `http://127.0.0.1:${address.port}/`, close, posted };
}
