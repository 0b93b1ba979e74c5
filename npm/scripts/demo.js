// Serves the demo until it is stopped.

import { here, serve } from "./server.js";

const folders = { "/saltflat/": here("target/package"), "/": here("demo") };
const { url } = await serve(folders, Number(process.env.PORT ?? 0));
console.log(`The demo is at ${url} (Ctrl-C stops it)`);
