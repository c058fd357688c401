// The edits that start on the canvas, from a key or from the menu.

/** @import { LinkPreview, Operation, Outcome, Point, Side, Way } from "./types.js" */

import { ApiError, get } from "../common/api.js";
import { count, h } from "../common/dom.js";
import { startAiming } from "./aiming.js";
import { toScreen } from "./canvas/camera.js";
import { pixelOf } from "./canvas/overlay.js";
import { keepInView, showRoute, showTab } from "./looking.js";
import { ask, clearComplaint, complain, describe, tell } from "./notices.js";
import { isSide, SIDES, WAYS } from "./scene.js";
import { state, update } from "./state.js";
import { operate, rehearse, shownRevision, write } from "./sync.js";

/**
 * Saves an edit and says what it did, or else says why not by a pixel.
 * @param {Operation} operation
 * @param {Point} [at]
 */
async function edit(operation, at) {
  clearComplaint();
  await operate(operation).then(
    (outcome) => tell(describe(outcome)),
    (error) => complain(error, at),
  );
}

/**
 * @param {string} node
 * @param {Point} to
 */
export const move = (node, to) => edit({ move: { node, cell: { r: to.y, c: to.x } } }, toScreen(to));

/** Keys may come faster than replies, and each nudge starts where the last one ended. */
let nudged = Promise.resolve();

/**
 * @param {string} node
 * @param {Side} side
 */
export function nudge(node, side) {
  nudged = nudged.then(async () => {
    const from = state.scene.point(node);
    if (from) await move(node, { x: from.x + SIDES[side].x, y: from.y + SIDES[side].y });
    keepInView(node);
  });
}

/** @param {string} node */
export const fixBroken = (node) => edit({ "fix-broken": { node } }, pixelOf(node));

/** @param {string} hub */
export const makeHub = (hub) => edit({ rules: { hub } }, pixelOf(hub));

/**
 * Asks with what a deletion would really do, and again if that changes before the answer.
 * @param {string} node
 */
export async function remove(node) {
  const operation = { delete: { node } };
  clearComplaint();
  try {
    for (let agreed = ""; ; ) {
      const { value, revision } = await rehearse(operation);
      const effect = JSON.stringify([value.changes, value.notes]);
      if (
        effect !== agreed &&
        !(await ask(`Delete ${state.world.label(node)}?`, consequences(value), "Delete"))
      )
        return;
      agreed = effect;
      try {
        return tell(describe(await operate(operation, () => revision)));
      } catch (error) {
        if (!(error instanceof ApiError && error.details.revision)) throw error;
      }
    }
  } catch (error) {
    complain(error, pixelOf(node));
  }
}

/** @param {Outcome} outcome */
function consequences({ words, notes, newFaults, broke }) {
  const warnings = [
    ...notes,
    ...(newFaults > 0 ? [`${count(newFaults, "new fault")}: ${broke[0].cause}.`] : []),
  ];
  return h(
    "div",
    { className: "stack" },
    h(
      "ul",
      { className: "list" },
      words.map((line) => h("li", {}, line)),
    ),
    warnings.map((warning) => h("p", { className: "callout" }, warning)),
    h("p", { className: "faint" }, "Undo brings it all back."),
  );
}

/** @param {"undo" | "redo"} way */
export async function travel(way) {
  clearComplaint();
  const verb = way === "undo" ? "Undid" : "Redid";
  await write(`world/${way}`, undefined, shownRevision).then(
    (step) => tell(`${verb} “${step.title}”.`),
    complain,
  );
}

/**
 * @param {string} from
 * @param {Way} side
 */
export function startAdding(from, side) {
  if (state.scene.point(from)) showTab("Grid");
  update({ selected: from, adding: { from, side }, aim: null, walking: false });
}

/**
 * What it takes to link two nodes.
 * @param {string} from
 * @param {Way | undefined} side
 * @param {string} to
 * @returns {Promise<LinkPreview>}
 */
export async function judgeLink(from, side, to) {
  if (side && !isSide(side)) return { verdict: "direct", operation: { join: { from, dir: side, to } } };
  return get("world/link-preview", { from, side, to }).catch((error) => ({
    verdict: "refused",
    reason: error.message,
  }));
}

/**
 * @param {string} from
 * @param {Way} [side]
 */
export function startLink(from, side) {
  if (!state.scene.point(from)) return complain(`${from} has no cell, so no link can be drawn from it`);
  showTab("Grid");
  const judge = (/** @type {string} */ to) => judgeLink(from, side, to);
  const choose = async (/** @type {string} */ to) => {
    const preview = await judge(to);
    if (preview.verdict === "refused") complain(preview.reason, pixelOf(to));
    else await edit(preview.operation, pixelOf(to));
  };
  startAiming({ from, purpose: `Linking ${side ? `${WAYS[side].word} ` : ""}from ${from}`, judge, choose });
}

/** @param {string} from */
export function startRoute(from) {
  startAiming({ from, purpose: `A route from ${from}`, choose: (to) => showRoute(from, to) });
}
