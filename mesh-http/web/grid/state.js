// Everything that the editor shows. Each part of the page watches the keys that it draws.

/** @import * as T from "./types.js" */

import { Scene } from "./scene.js";

/**
 * @typedef {object} Ghost A plan that waits to be accepted or rejected.
 * @property {string} path Its address.
 * @property {Scene} scene The world after it.
 * @property {string[][]} bridges
 * @property {"Before" | "Ghost" | "After"} shown
 */

/**
 * @typedef {object} Aim A node is being chosen, by the pointer, the arrow keys or a search.
 * @property {string} from
 * @property {string} purpose What for, as the start of a sentence.
 * @property {(code: string) => unknown} choose
 * @property {(code: string) => Promise<T.LinkPreview>} [judge] For a link, what it would take.
 * @property {T.Point} [at] Where it points.
 * @property {string} [to] The node there.
 * @property {T.LinkPreview} [preview]
 */

export const state = {
  world: Scene.empty(),
  /** The id of the one zone that is open. */
  zone: /** @type {string | null} */ (null),
  /** That zone, or else the world. */
  scene: Scene.empty(),
  status: /** @type {T.Status | null} */ (null),
  faults: /** @type {T.Finding[]} */ ([]),
  suspects: /** @type {T.Suspect[]} */ ([]),
  warnings: /** @type {T.Warning[]} */ ([]),
  steps: /** @type {T.Step[]} */ ([]),
  /** Why the world cannot be shown as it is now. */
  trouble: "",

  tab: /** @type {"Grid" | "Map"} */ ("Grid"),
  /** The scene as the Map tab lays it out. */
  graph: Scene.empty(),
  level: 0,
  filter: "All",
  selected: /** @type {string | null} */ (null),
  /** The node that was clicked before the selected one. */
  previous: /** @type {string | null} */ (null),
  /** The sides of the selected node that have no link. */
  freeSides: /** @type {T.Side[]} */ ([]),
  walking: false,
  district: /** @type {{code: string, radius: number} | null} */ (null),
  route: /** @type {T.Route | null} */ (null),
  openings: /** @type {(T.Openings & {code: string}) | null} */ (null),
  ghost: /** @type {Ghost | null} */ (null),
  adding: /** @type {{from: string, side: T.Way} | null} */ (null),
  /** Where the nodes of the Add form would go. */
  proposed: /** @type {T.Point[]} */ ([]),
  drag: /** @type {{code: string, to: T.Point} | null} */ (null),
  aim: /** @type {Aim | null} */ (null),
  /** The suspect that is being reviewed. */
  suspect: /** @type {T.Suspect | null} */ (null),
  /** The nodes of the entry that was chosen in a report, in order. */
  lit: /** @type {string[]} */ ([]),
  /** Counts the changes to what is typed and not saved. */
  drafted: 0,
};

/** @typedef {keyof typeof state} Key */

/** @type {{keys: Key[], react: () => void}[]} */
const watchers = [];

/**
 * @param {Key[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
}

/** @param {Partial<typeof state>} patch */
export function update(patch) {
  const changed = /** @type {Key[]} */ (Object.keys(patch)).filter((key) => patch[key] !== state[key]);
  Object.assign(state, patch);
  for (const { keys, react } of watchers) if (keys.some((key) => changed.includes(key))) react();
}

/** The scene that is on the canvas. */
export function shownScene() {
  if (state.tab === "Map") return state.graph;
  return state.ghost?.shown === "After" ? state.ghost.scene : state.scene;
}

/** The level that is on the canvas. The Map tab has all of them in one. */
export function shownLevel() {
  return state.tab === "Map" ? 0 : state.level;
}

/** Whether the game follows its links, whatever the cells are. */
export const isDeclared = () => state.status?.rules.exits === "declared";

/** Whether it does, and no node has a cell. That is no fault. */
export const isUnmapped = () => isDeclared() && state.world.isBlank;

/** Whether the cells on the canvas are stored, and so can be changed. */
export const hasOwnCells = () => !state.scene.data.sketched;

/** Whether the format keeps any field, and any code. */
export const holdsOwnFields = () => state.status?.holds?.ownFields ?? true;
