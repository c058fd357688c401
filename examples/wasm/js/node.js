// The entry for Node, whose `fetch` reads no file.

import { readFile } from "node:fs/promises";
import { start } from "./start.js";

export { MeshError } from "./error.js";

/** @param {import("./start.js").Source} [source] */
export function load(source = new URL("./worldmesh.wasm", import.meta.url)) {
  const isFile = (typeof source === "string" || source instanceof URL) && !/^https?:/.test(String(source));
  return start(async () => (isFile ? /** @type {BufferSource} */ (await readFile(source)) : source));
}
