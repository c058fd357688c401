// Choosing a node for something: the end of a link, of a route or of a bridge.

/** @import { Point, Side } from "./types.js" */

import { byId } from "../common/dom.js";
import { keepInView, nodeToward } from "./looking.js";
import { clearComplaint, complain } from "./notices.js";
import { shownScene, state, update } from "./state.js";

/** @param {import("./state.js").Aim} aim */
export function startAiming(aim) {
  clearComplaint();
  update({ aim, adding: null, walking: false });
  byId("canvas").focus();
}

/**
 * Points at a place, and at the node there if there is one.
 * @param {Point | undefined} at
 * @param {string} [node]
 */
export function aimAt(at, node) {
  const { aim } = state;
  if (!aim) return;
  const to = node === aim.from ? undefined : node;
  if (to === aim.to) return update({ aim: { ...aim, at } });
  update({ aim: { ...aim, at, to, preview: undefined } });
  if (to !== undefined)
    aim.judge?.(to).then((preview) => state.aim?.to === to && update({ aim: { ...state.aim, preview } }));
}

/** @param {Side} side */
export function aimToward(side) {
  const code = nodeToward(state.aim?.to ?? state.aim?.from ?? null, side);
  if (code === undefined) return;
  aimAt(shownScene().point(code), code);
  keepInView(code);
}

/** @param {string} [to] */
export async function finishAiming(to = state.aim?.to) {
  const { aim } = state;
  update({ aim: null });
  try {
    if (to !== undefined) await aim?.choose(to);
  } catch (error) {
    complain(error);
  }
}
