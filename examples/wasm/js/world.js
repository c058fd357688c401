// Checking, changing and drawing a world.

/** @import { Edit } from "../generated/mesh_wasm.js" */
/** @import { Operation, RenderOptions, RepairOptions } from "../generated/input.js" */
/** @import { Checked, Plan } from "../generated/output.js" */

import { Opened } from "../generated/mesh_wasm.js";
import { translated } from "./error.js";
import { bytesOf, json, textOf } from "./text.js";

/** @typedef {string | Uint8Array} Content A file's text, or its bytes in any encoding. */

/**
 * @template {Content} [C=Content]
 * @typedef {object} WorldFile
 * @property {C} content The text or the bytes. A result has the same kind.
 * @property {string} [name] The file's name or path, for its findings and its zone.
 * @property {string} [sidecar] The text of its `.mesh.json`, which holds what the format cannot.
 * @property {string} [encoding] The encoding of the bytes, which is otherwise guessed.
 */

/**
 * The new file with the plan that made it. It can be passed on as a world.
 * @template {Content} [C=Content]
 * @typedef {WorldFile<C extends string ? string : Uint8Array<ArrayBuffer>> & Plan & { sidecarName?: string }} Edited
 */

/**
 * Lists a world's faults and suspect exits, as `mesh check --json` does.
 * @param {Content | WorldFile} world
 * @returns {Checked}
 */
export function check(world) {
  return using(world, (opened) => JSON.parse(opened.check()));
}

/**
 * Makes a world walkable. Only the lines that change are rewritten.
 * @template {Content} C
 * @param {C | WorldFile<C>} world
 * @param {RepairOptions} [options]
 * @returns {Edited<C>}
 */
export function repair(world, options = {}) {
  return edit(world, (opened) => opened.repair(json(options)));
}

/**
 * Carries out one operation, which may be a batch.
 * @template {Content} C
 * @param {C | WorldFile<C>} world
 * @param {Operation} operation
 * @returns {Edited<C>}
 */
export function operate(world, operation) {
  return edit(world, (opened) => opened.operate(json(operation)));
}

/**
 * Draws a world as SVG, with its faults marked. What has no coordinates is laid out.
 * @param {Content | WorldFile} world
 * @param {RenderOptions} [options]
 * @returns {string}
 */
export function render(world, options = {}) {
  return using(world, (opened) => textOf(opened.render(json(options))));
}

/**
 * @template {Content} C
 * @param {C | WorldFile<C>} world
 * @param {(opened: Opened) => Edit} work
 * @returns {Edited<C>}
 */
function edit(world, work) {
  return using(world, (opened, { content, name, encoding }) => {
    const done = work(opened);
    const { bytes, sidecar, plan } = done;
    done.free();
    return {
      content: typeof content === "string" ? textOf(bytes) : bytes,
      ...(name && { name }),
      ...(encoding && { encoding }),
      ...(sidecar.length > 0 && { sidecar: textOf(sidecar), sidecarName: opened.sidecarName() }),
      ...JSON.parse(plan),
    };
  });
}

/**
 * Reads a world for the length of one call.
 * @template T
 * @param {Content | WorldFile} world
 * @param {(opened: Opened, file: WorldFile) => T} work
 */
function using(world, work) {
  const file = /** @type {WorldFile} */ (Object(world).content === undefined ? { content: world } : world);
  const bytes = bytesOf(file.content, "a world, or its content,");
  const sidecar = bytesOf(file.sidecar ?? "", "a sidecar");
  const encoding = typeof file.content === "string" ? "utf-8" : file.encoding && String(file.encoding);
  return translated(() => {
    const opened = new Opened(String(file.name ?? ""), bytes, sidecar, encoding);
    try {
      return work(opened, file);
    } finally {
      opened.free();
    }
  });
}
