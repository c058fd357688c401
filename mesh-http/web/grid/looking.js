// What the user can do without changing the world.

/** @import { Side, Way } from "./types.js" */

import { get } from "../common/api.js";
import { byId } from "../common/dom.js";
import { camera, fly, framing, isWellInView, jump } from "./canvas/camera.js";
import { pixelOf } from "./canvas/overlay.js";
import { emphasised } from "./filters.js";
import { clearComplaint, complain, tell } from "./notices.js";
import { SIDES, WAYS } from "./scene.js";
import { shownLevel, shownScene, state, update } from "./state.js";
import { loadZone } from "./sync.js";

const DISTRICT_RADIUS = 25;
/** How many pixels a usual link spans after a flight to a node. */
const CLOSE_UP = 64;

/** @param {string} code */
export const nodePath = (code) => `world/nodes/${encodeURIComponent(code)}`;

/** @param {string} code */
export function select(code) {
  if (code !== state.selected)
    update({ selected: code, previous: state.selected, adding: null, route: null });
}

/** Leaves whatever the user is in the middle of, or else clears the selection. */
export function backOut() {
  clearComplaint();
  if (isBusy()) update({ drag: null, aim: null, adding: null, walking: false });
  else update({ selected: null, previous: null, route: null, openings: null, district: null, suspect: null });
}

export const isBusy = () => Boolean(state.drag || state.aim || state.adding || state.walking);

/** The scene that has the cells to look at: under a ghost, those of the plan. */
export const framedScene = () =>
  state.tab === "Grid" && state.ghost?.shown === "Ghost" ? state.ghost.scene : shownScene();

/** @param {string | null} zone Null is the whole world. */
export async function openZone(zone) {
  await loadZone(zone).catch(complain);
  const { scene, status } = state;
  const start = [state.selected, status?.hub ?? null].find((code) => scene.nodes.has(code));
  update({
    level: start === undefined ? scene.fullestLevel() : scene.level(start),
    district: null,
    openings: null,
  });
  fitAtOnce();
}

/** @param {string} code */
const openZoneOf = (code) => openZone(state.world.zone(code)?.id ?? null);

/**
 * Lights up the nodes of an entry in a report, and flies there.
 * @param {string[]} codes
 */
export function light(codes) {
  const scene = framedScene();
  const shown = codes.find((code) => scene.point(code));
  update({ lit: codes, level: shown === undefined ? state.level : scene.level(shown) });
  fit(codes);
}

/**
 * The view that holds these nodes, or the whole level.
 * @param {string[] | null} codes
 */
function viewOf(codes) {
  const scene = framedScene();
  const nodes = codes ? codes.flatMap((code) => scene.nodes.get(code) ?? []) : scene.where(() => true);
  const shown = nodes.filter((node) => scene.levels[node] === shownLevel() && !Number.isNaN(scene.x[node]));
  const points = shown.map((node) => scene.at(node));
  return points.length > 0 || !codes ? framing(points) : undefined;
}

/** @param {string[] | null} codes */
export function fit(codes = emphasised()) {
  const view = viewOf(codes) ?? viewOf(null);
  if (view) fly(view);
}

export function fitAtOnce() {
  jump(viewOf(null) ?? {});
}

/** @param {"Grid" | "Map"} tab */
export function showTab(tab) {
  if (tab === state.tab) return;
  update({ tab, walking: false, aim: null, adding: null });
  fitAtOnce();
}

/**
 * Selects a node and flies there. One that has no cell is shown on the Map tab.
 * @param {string} code
 */
export async function goTo(code) {
  if (state.ghost?.scene.nodes.has(code)) return light([code]);
  if (!state.world.nodes.has(code)) return;
  const { selected } = state;
  if (!state.scene.nodes.has(code)) await openZoneOf(code);
  select(code);
  if (selected !== code) update({ previous: selected });
  if (!state.scene.point(code)) showTab("Map");
  update({ level: state.scene.level(code) });
  const [scene, point] = [shownScene(), shownScene().point(code)];
  if (point) fly({ ...point, scale: Math.max(camera.scale, CLOSE_UP / scene.spacing) });
}

/** @param {string} code */
export function keepInView(code) {
  const point = shownScene().point(code);
  if (point && !isWellInView(point)) fly({ ...point, scale: camera.scale });
}

/**
 * The nearest node towards a side of another, or with no other the one at the middle of the canvas.
 * @param {string | null} code
 * @param {Side} side
 */
export function nodeToward(code, side) {
  const [scene, { x, y }] = [shownScene(), SIDES[side]];
  const from = scene.point(code);
  return scene.nearest(from ?? camera, shownLevel(), (dx, dy) => {
    const [ahead, aside] = [dx * x + dy * y, Math.abs(dx * y + dy * x)];
    if (!from) return Math.hypot(dx, dy);
    return ahead > 0 ? ahead + 3 * aside : Infinity;
  });
}

/** @param {Side} side */
export function selectToward(side) {
  const code = nodeToward(state.selected, side);
  if (code === undefined) return;
  update({ selected: code, adding: null });
  keepInView(code);
}

/** @param {1 | -1} rise */
export function changeLevel(rise) {
  const { floors } = state.ghost?.scene ?? state.scene;
  const level = floors[floors.indexOf(state.level) - rise];
  if (level === undefined) return;
  update({ level });
  fit();
}

/** @param {string} filter */
export function toggleFilter(filter) {
  update({ filter: state.filter === filter ? "All" : filter, route: null, openings: null });
}

/**
 * @param {string} code
 * @param {number} radius
 */
export function showDistrict(code, radius = DISTRICT_RADIUS) {
  const centre = state.scene.point(code);
  if (!centre) return complain(`${code} has no cell, so it has no district`);
  showTab("Grid");
  update({ district: { code, radius }, route: null, openings: null });
  fly(framing([-radius, radius].map((reach) => ({ x: centre.x + reach, y: centre.y + reach }))));
}

/**
 * @param {string} from
 * @param {string} to
 */
export async function showRoute(from, to) {
  const route = await get("world/route", { from, to }).catch((error) => complain(error, pixelOf(to)));
  if (route) update({ route: { ...route, from, to }, openings: null });
  if (route?.found) fit();
}

/** @param {string} code */
export async function findOpenSlots(code) {
  const openings = await get(`${nodePath(code)}/openings`).catch((error) => complain(error, pixelOf(code)));
  if (!openings) return;
  update({ openings: { ...openings, code }, route: null });
  fit();
}

export async function toggleWalking() {
  const { route, scene, status } = state;
  const hub = scene.nodes.has(status?.hub ?? null) ? status?.hub : scene.codes[0];
  const start = route?.from ?? state.selected ?? hub;
  if (state.walking || !start) return update({ walking: false });
  if (!scene.nodes.has(start)) await openZoneOf(start);
  if (!state.scene.point(start)) return complain(`${start} has no cell, so a walk cannot start there`);
  showTab("Grid");
  goTo(start);
  update({ walking: true, aim: null, adding: null, route });
  byId("canvas").focus();
}

/** Keys may come faster than replies, so steps queue. */
let walked = Promise.resolve();

/** @param {Way} side */
export function walk(side) {
  const step = async () => {
    if (!state.walking || state.selected === null) return;
    const { arrives, declared } = await get(`${nodePath(state.selected)}/step/${side}`);
    const way = WAYS[side].word;
    const link = declared ? `The link ${way} names ${declared}` : `No link leads ${way}`;
    clearComplaint();
    if (!arrives)
      return complain(
        declared ? `${link}, but a step finds nothing` : `Nothing lies ${way}`,
        pixelOf(state.selected),
      );
    if (!state.scene.nodes.has(arrives.code)) await openZoneOf(arrives.code);
    update({ selected: arrives.code, level: state.scene.level(arrives.code) });
    keepInView(arrives.code);
    if (arrives.code === declared) tell(`You walk ${way} to ${arrives.label}.`);
    else tell(`⚠ ${link}, but the step finds ${arrives.code}.`);
  };
  walked = walked.then(step).catch(complain);
}
