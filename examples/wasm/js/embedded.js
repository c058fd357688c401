// The entry for one plain script that holds the module, since a page that is opened as a file can fetch nothing.

import { GZIPPED } from "../generated/gzipped.js";
import { start } from "./start.js";

export { MeshError } from "./error.js";

export function load() {
  return start(() => {
    const letters = atob(GZIPPED);
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    return new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
    ).arrayBuffer();
  });
}
