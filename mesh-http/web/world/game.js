// The game that is on show, and the words for its parts.

import { get } from "../common/api.js";
import { fold } from "./suggest.js";

/** @import { GameState, Legend, Region, RegionContext, View } from "./types.js" */

/** @type {Legend} */
export const legend = await get("markers/legend");

/** @typedef {{view: View, regions: Map<string, Region & RegionContext & {label: string}>}} Game */

/** @param {string} name */
export function gamePath(name) {
  return `games/${encodeURIComponent(name)}`;
}

/**
 * A game after a turn. Its regions never change, so those of `shown` serve again.
 * @param {string} name
 * @param {number | undefined} turn The latest, if it is undefined.
 * @param {Game | undefined} shown
 * @returns {Promise<Game>}
 */
export async function load(name, turn, shown) {
  const view = await get(gamePath(name), { turn });
  if (shown?.view.name === name) return { view, regions: shown.regions };
  /** @type {[{features: Region[]}, Record<string, RegionContext>]} */
  const [{ features }, contexts] = await Promise.all([
    get(`${gamePath(name)}/export`, { layers: "regions", turn: view.history[0].turn }),
    get(`${gamePath(name)}/regions`),
  ]);
  const regions = features.map((region) => {
    const { regionKey } = region.properties;
    return { ...region, ...contexts[regionKey], label: contexts[regionKey].name || regionKey };
  });
  // Namesakes add their country, or else their first owner. Those that are still alike add their key.
  for (const region of namesakes(regions)) {
    const country = region.country ?? region.properties.ownerName;
    if (country) region.label += `, ${country}`;
  }
  for (const region of namesakes(regions)) region.label += ` (${region.properties.regionKey})`;
  return { view, regions: new Map(regions.map((region) => [region.properties.regionKey, region])) };
}

/**
 * @template {{label: string}} T
 * @param {T[]} regions
 */
function namesakes(regions) {
  return [...Map.groupBy(regions, ({ label }) => fold(label)).values()]
    .filter((alike) => alike.length > 1)
    .flat();
}

/** @param {View} view */
export function lastTurn(view) {
  return view.history.at(-1)?.turn ?? 0;
}

/** @param {string} type */
export function kindOf(type) {
  return legend.types.find((kind) => kind.type === type) ?? legend.types[0];
}

/**
 * @param {GameState} state
 * @param {string} regionKey
 */
export function ownerOf(state, regionKey) {
  return Object.hasOwn(state.owners, regionKey) ? state.owners[regionKey] : null;
}

/**
 * @param {GameState} state
 * @param {string | null} id
 */
export function nationOf(state, id) {
  return id !== null && Object.hasOwn(state.nations, id)
    ? state.nations[id]
    : { name: "No owner", color: "#565c66" };
}

/**
 * @param {Game} game
 * @param {string} key
 */
export function regionName(game, key) {
  return game.regions.get(key)?.properties.name || key;
}

/**
 * A region's name, with as much more as tells it from its namesakes.
 * @param {Game} game
 * @param {string} key
 */
export function regionLabel(game, key) {
  return game.regions.get(key)?.label ?? key;
}

/**
 * Each nation's id with its name, in order of name.
 * @param {GameState} state
 */
export function nationChoices(state) {
  const choices = Object.entries(state.nations).map(([id, { name }]) => [id, name]);
  return choices.sort(([, a], [, b]) => a.localeCompare(b));
}
