// Markers: the tables of a map's regions, the prompt for a turn, and its reply.

/** @import { PromptOptions, RegionOptions, ReplyOptions } from "../generated/input.js" */
/** @import { GameState, MapMarker, Prompt } from "../generated/output.js" */
/** @import { Content } from "./world.js" */

import * as module from "../generated/mesh_wasm.js";
import { translated } from "./error.js";
import { json, jsonBytesOf } from "./text.js";

/** @typedef {{ lat: number, lon: number, spread: number }} Anchor The disc in which a region's markers stand. */

/**
 * @typedef {object} Region
 * @property {string} name
 * @property {string | null} country
 * @property {string[]} neighbours The keys of the regions that it borders.
 * @property {boolean} coast
 * @property {string[][]} keyFrom Each property that its key was made from, with its value.
 * @property {Anchor} anchor
 */

/** @typedef {Record<string, Anchor>} Manifest What `region-centroids.json` holds. */
/** @typedef {Record<string, Region>} RegionKeys What `region-keys.json` holds. */
/** @typedef {Omit<GameState, "markers"> & { markers?: MapMarker[] }} State A new game has no markers yet. */

/**
 * Gives each region of a GeoJSON or TopoJSON map a key and an anchor, as `mesh centroids` does.
 * @param {Content | object} map
 * @param {RegionOptions & { earlier?: RegionKeys }} [options] Regions keep the keys that they have in `earlier`.
 * @returns {{ manifest: Manifest, keys: RegionKeys, warnings: string[] }}
 */
export function regions(map, { earlier = {}, ...options } = {}) {
  return JSON.parse(
    translated(() => module.regions(jsonBytesOf(map, "a map"), json(options), json(earlier))),
  );
}

/**
 * Makes the messages that ask a model for a turn, and the schema of its reply.
 * @param {State | Content} state
 * @param {RegionKeys} keys
 * @param {PromptOptions} [options]
 * @returns {Prompt}
 */
export function prompt(state, keys, options = {}) {
  return JSON.parse(
    translated(() => module.prompt(jsonBytesOf(state, "a state"), json(keys), json(options))),
  );
}

/**
 * Gives the state after a model's whole reply. What could not be applied is in its `droppedOperations`.
 * @param {State | Content} state
 * @param {Manifest} manifest
 * @param {Content | object} reply
 * @param {ReplyOptions} [options]
 * @returns {GameState}
 */
export function applyReply(state, manifest, reply, options = {}) {
  const [before, turn] = [jsonBytesOf(state, "a state"), jsonBytesOf(reply, "a reply")];
  return JSON.parse(translated(() => module.applyReply(before, json(manifest), turn, json(options))));
}
