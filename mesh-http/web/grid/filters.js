// Which nodes stand out: those of a filter, a district, a route or a search for open slots.

import { MARK } from "./scene.js";
import { isDeclared, isUnmapped, state } from "./state.js";

/** @import { Scene } from "./scene.js" */

/** @type {Record<string, (scene: Scene, node: number) => unknown>} */
export const FILTERS = {
  All: () => true,
  Broken: (scene, node) => scene.marks[node] & MARK.broken,
  Phantom: (scene, node) => scene.marks[node] & MARK.phantom,
  Stray: (scene, node) => scene.marks[node] & MARK.unreachable,
  "Deg-4": (scene, node) => (scene.marks[node] & MARK.degree) === 4,
  "Dead Ends": (scene, node) => (scene.marks[node] & MARK.degree) === 1,
  "No Coords": (scene, node) => Number.isNaN(scene.x[node]),
};

/**
 * Whether a filter can find anything in this world.
 * @param {string} filter
 */
export const applies = (filter) =>
  !(filter === "Phantom" && isDeclared()) && !(["Broken", "No Coords"].includes(filter) && isUnmapped());

/**
 * The codes that the user is looking at, or null for all of them.
 * @returns {string[] | null}
 */
export function emphasised() {
  const { scene, route, openings, district, filter } = state;
  if (route?.found) return route.path.map((hop) => hop.code);
  if (openings)
    return [openings.code, ...[...openings.direct, ...openings.junctionNeeded].map(({ code }) => code)];
  const centre = scene.point(district?.code ?? null);
  if (filter === "All" && !centre) return null;

  /** @param {number} node */
  const isNear = (node) =>
    !centre ||
    Math.max(Math.abs(scene.x[node] - centre.x), Math.abs(scene.y[node] - centre.y)) <=
      (district?.radius ?? 0);
  const nodes = scene.where((node) => FILTERS[filter](scene, node) && isNear(node));
  // A node without a cell can only be shown by the nodes that it is linked to.
  const neighbours = filter === "No Coords" ? scene.neighbours() : [];
  return nodes.flatMap((node) => [node, ...(neighbours[node] ?? [])]).map((node) => scene.codes[node]);
}
