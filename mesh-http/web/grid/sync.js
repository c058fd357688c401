// Keeping the page and the file in step. Loads and edits take turns, so the page never shows an older world
// than it wrote.

/** @import { Operation, Outcome, SceneData, Status, Suspect } from "./types.js" */

import { address, follow, request } from "../common/api.js";
import { sentence } from "../common/dom.js";
import { tell } from "./notices.js";
import { Scene } from "./scene.js";
import { state, update } from "./state.js";

const FAULTS_PER_KIND = 100;
const SLOW_MS = 1000;

let revision = "";
/** Whether the world changed during the last load, so that its parts disagree. */
let mixed = false;
/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/**
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}

/**
 * The zone to show: the one that is open, or at first the one in the address. A game with no coordinates can be
 * seen only a zone at a time.
 * @param {Scene} world
 * @param {Status} status
 */
function zoneToShow(world, { rules, hub }) {
  const wanted = state.status ? state.zone : new URLSearchParams(location.hash.slice(1)).get("zone");
  if (world.zones.some(({ id }) => id === wanted)) return wanted;
  const first = world.zone(hub ?? "") ?? world.zones[0];
  return world.isBlank && rules.exits === "declared" && first ? first.id : null;
}

/**
 * What the state needs in order to show a zone, or with null the whole world.
 * @param {Scene} world
 * @param {string | null} zone
 */
async function viewOf(world, zone) {
  /** @type {{value: SceneData, revision: string} | null} */
  const part = zone === null ? null : await request("GET", address("world/scene", { zone }));
  mixed ||= part !== null && part.revision !== revision;
  const scene = part ? new Scene(part.value) : world;
  const selected = scene.nodes.has(state.selected) ? state.selected : null;
  const isSketchedAnew = scene.data.sketched && selected !== null;
  const level = scene.floors.includes(state.level) ? state.level : (scene.floors[0] ?? 0);
  return { world, zone, scene, selected, level: isSketchedAnew ? scene.level(selected) : level };
}

/** @param {Suspect} suspect */
const isOpenSuspect = ({ node, side, kind }) =>
  node === state.suspect?.node && side === state.suspect.side && kind === state.suspect.kind;

async function load() {
  try {
    const [drawn, status, check, history] = await Promise.all([
      request("GET", "world/scene"),
      request("GET", "world"),
      request("GET", address("world/check", { perKind: FAULTS_PER_KIND })),
      // A damaged journal is no reason to hide the world.
      request("GET", "world/history").catch(() => null),
    ]);
    revision = drawn.revision;
    mixed = [status, check, history].some((part) => part !== null && part.revision !== revision);
    const world = new Scene(drawn.value);
    update({
      ...(await viewOf(world, zoneToShow(world, status.value))),
      status: status.value,
      faults: check.value.faults,
      suspects: check.value.suspects,
      suspect: check.value.suspects.find(isOpenSuspect) ?? null,
      warnings: check.value.warnings,
      steps: history?.value.steps ?? [],
      trouble: "",
      previous: world.nodes.has(state.previous) ? state.previous : null,
      route: null,
      openings: null,
    });
  } catch (error) {
    update({ trouble: sentence(error) });
  }
}

export const refresh = () => inTurn(load);

/** @param {string | null} zone Null is the whole world. */
export function loadZone(zone) {
  return inTurn(async () => {
    update(await viewOf(state.world, zone));
    history.replaceState(null, "", zone === null ? location.pathname : `#${new URLSearchParams({ zone })}`);
  });
}

/**
 * Sends a write, and resolves once the page shows its result.
 * @param {string | URL} path
 * @param {unknown} [body]
 * @param {() => string} [needs] The revision that the world must have, for a write that depends on all of it.
 */
export function write(path, body, needs) {
  return inTurn(async () => {
    const slow = setTimeout(
      () => tell("Not saved yet: another edit may be holding the file…", Infinity),
      SLOW_MS,
    );
    try {
      return (await request("POST", path, { body, revision: needs?.() })).value;
    } finally {
      clearTimeout(slow);
      tell("");
      await load();
    }
  });
}

export const shownRevision = () => revision;

/**
 * Saves an operation, whatever else has changed meanwhile.
 * @param {Operation} operation
 * @param {() => string} [needs]
 * @returns {Promise<Outcome>}
 */
export function operate(operation, needs) {
  const [[name, body]] = Object.entries(operation);
  return write(`world/operations/${name}`, body, needs);
}

/**
 * What an operation would do, and to which revision.
 * @param {Operation} operation
 * @returns {Promise<{value: Outcome, revision: string}>}
 */
export function rehearse(operation) {
  const [[name, body]] = Object.entries(operation);
  return request("POST", address(`world/operations/${name}`, { dryRun: "true" }), { body });
}

/** Loads the world, and again whenever any program changes it. */
export async function stayInStep() {
  await refresh();
  /** @param {{revision?: string, error?: string}} event */
  const heard = (event) =>
    inTurn(async () => {
      if (event.error)
        update({ trouble: `The file cannot be read, so this is how it last was. ${event.error}` });
      else if (event.revision !== revision || mixed || state.trouble) await load();
    });
  follow("world/events", heard, () => update({ trouble: "The server does not answer. Trying again…" }));
}
