// The entry for browsers and bundlers. Its types are those of the whole package.

/** @import { Source } from "./start.js" */

import { start } from "./start.js";

export { MeshError } from "./error.js";

/** @typedef {import("./start.js").Mesh} Mesh */
/** @typedef {import("./world.js").Content} Content */
/**
 * @template {Content} [C=Content]
 * @typedef {import("./world.js").WorldFile<C>} WorldFile
 */
/**
 * @template {Content} [C=Content]
 * @typedef {import("./world.js").Edited<C>} Edited
 */
/** @typedef {import("./game.js").Manifest} Manifest */
/** @typedef {import("./game.js").RegionKeys} RegionKeys */
/** @typedef {import("../generated/input.js").Operation} Operation */
/** @typedef {import("../generated/input.js").RenderOptions} RenderOptions */
/** @typedef {import("../generated/input.js").RepairOptions} RepairOptions */
/** @typedef {import("../generated/output.js").Change} Change */
/** @typedef {import("../generated/output.js").Checked} Checked */
/** @typedef {import("../generated/output.js").GameState} GameState */
/** @typedef {import("../generated/output.js").OperationReport} OperationReport */
/** @typedef {import("../generated/output.js").Prompt} Prompt */
/** @typedef {import("../generated/output.js").Summary} Summary */

/**
 * Starts the module, and gives its functions.
 * @param {Source} [source] Where `worldmesh.wasm` is, if it is not beside this file.
 */
export function load(source) {
  return start(() => source ?? new URL("./worldmesh.wasm", import.meta.url));
}
