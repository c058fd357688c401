// Repairs the files that it is sent, away from the page's thread.

import { load } from "../js/embedded.js";

/** @typedef {Awaited<ReturnType<typeof repair>>} Repaired */

/** @param {{ file: File, sidecar?: File }} job */
async function repair({ file, sidecar }) {
  const mesh = await load();
  const content = new Uint8Array(await file.arrayBuffer());
  const world = { name: file.name, content, sidecar: await sidecar?.text() };
  const repaired = mesh.repair(world);
  const { suspects, warnings } = mesh.check(world);
  // The changes can be millions, and the page only counts them.
  const { changes, ...rest } = repaired;
  const isSame =
    rest.content.length === content.length && content.every((byte, at) => byte === rest.content[at]);
  return {
    ...rest,
    isSame,
    changes: changes.length,
    suspects,
    warnings,
    before: mesh.render(world),
    after: mesh.render(repaired),
  };
}

addEventListener("message", ({ data }) =>
  repair(data).then(
    (repaired) => postMessage({ repaired }),
    (error) => postMessage({ error: error.message }),
  ),
);
