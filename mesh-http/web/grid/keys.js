// The keyboard. One table both runs the shortcuts and lists them.

/** @import { Side } from "./types.js" */

import { byId, h } from "../common/dom.js";
import { aimToward, finishAiming } from "./aiming.js";
import { zoom } from "./canvas/camera.js";
import { makeHub, nudge, remove, startAdding, startLink, startRoute, travel } from "./editing.js";
import * as look from "./looking.js";
import { ask, tell } from "./notices.js";
import { openMenu } from "./panels/menu.js";
import { closeReport, hasReport } from "./panels/plan.js";
import { hasOwnCells, isDeclared, state, update } from "./state.js";
import { refresh } from "./sync.js";

/** @type {Record<string, Side>} */
const ARROWS = { "↑": "N", "→": "E", "↓": "S", "←": "W" };
/** @type {Record<string, string>} */
const NAMES = {
  ArrowUp: "↑",
  ArrowRight: "→",
  ArrowDown: "↓",
  ArrowLeft: "←",
  Escape: "Esc",
  Backspace: "Delete",
  "=": "+",
};

/**
 * @typedef {object} Shortcut The first one that has the key and whose `when` holds is run.
 * @property {string[]} keys
 * @property {string} does
 * @property {() => unknown} [when]
 * @property {(key: string, selected: string) => unknown} run
 */

const hasNode = () => state.selected !== null;
const canEdit = () => hasNode() && !state.ghost && !state.aim;
const isOnCanvas = () => document.activeElement === byId("canvas");
const arrows = Object.keys(ARROWS);
const shiftedArrows = arrows.map((arrow) => `Shift ${arrow}`);
const wayOfPage = (/** @type {string} */ key) => (key.endsWith("Up") ? "U" : "D");

export const refreshAndTell = () => refresh().then(() => state.trouble || tell("Refreshed."));

/** @type {Shortcut[]} */
const SHORTCUTS = [
  {
    keys: ["N", "E", "S", "W"],
    does: "Add a place on that side of the selected node",
    when: canEdit,
    run: (side, code) => startAdding(code, /** @type {Side} */ (side)),
  },
  {
    keys: ["Shift PageUp", "Shift PageDown"],
    does: "Add a room above or below it",
    when: () => canEdit() && isDeclared(),
    run: (key, code) => startAdding(code, wayOfPage(key)),
  },
  { keys: ["L"], does: "Draw a link from it", when: canEdit, run: (_, code) => startLink(code) },
  { keys: ["T"], does: "Find a route from it", when: canEdit, run: (_, code) => startRoute(code) },
  {
    keys: arrows,
    does: "Point that link or route at the next node",
    when: () => state.aim,
    run: (arrow) => aimToward(ARROWS[arrow]),
  },
  { keys: ["Enter"], does: "End it there", when: () => state.aim && isOnCanvas(), run: () => finishAiming() },
  { keys: ["H"], does: "Make the selected node the hub", when: canEdit, run: (_, code) => makeHub(code) },
  { keys: ["Delete"], does: "Delete it", when: canEdit, run: (_, code) => remove(code) },
  {
    keys: shiftedArrows,
    does: "Move it by one cell, unless you are walking",
    when: () => state.walking || (canEdit() && hasOwnCells()),
    run: (key, code) =>
      state.walking ? look.walk(ARROWS[key.slice(-1)]) : nudge(code, ARROWS[key.slice(-1)]),
  },
  {
    keys: ["Enter"],
    does: "Open its menu",
    when: () => canEdit() && isOnCanvas(),
    run: (_, code) => openMenu(code),
  },
  { keys: ["O"], does: "Find open slots near it", when: hasNode, run: (_, code) => look.findOpenSlots(code) },
  {
    keys: ["D"],
    does: "Show its district",
    when: hasNode,
    run: (_, code) => (state.district?.code === code ? update({ district: null }) : look.showDistrict(code)),
  },
  {
    keys: ["R"],
    does: "Show the route between the last two nodes clicked",
    when: () => hasNode() && state.previous !== null,
    run: (_, code) => look.showRoute(state.previous ?? code, code),
  },
  { keys: ["R"], does: "Otherwise, refresh", run: refreshAndTell },
  { keys: ["S"], does: "With nothing selected, show the strays", run: () => look.toggleFilter("Stray") },
  { keys: ["B"], does: "Show the broken links", run: () => look.toggleFilter("Broken") },
  { keys: ["G"], does: "Go for a walk", run: look.toggleWalking },
  {
    keys: arrows,
    does: "Select the next node, or take a step",
    run: (arrow) => (state.walking ? look.walk : look.selectToward)(ARROWS[arrow]),
  },
  {
    keys: ["PageUp", "PageDown"],
    does: "Show the next level, or take a step up or down",
    when: () => state.walking || isOnCanvas(),
    run: (key) => (state.walking ? look.walk(wayOfPage(key)) : look.changeLevel(key === "PageUp" ? 1 : -1)),
  },
  { keys: ["F"], does: "Fit to the window", run: () => look.fit() },
  { keys: ["+", "-"], does: "Zoom", run: (key) => zoom(key === "+" ? 1.4 : 1 / 1.4) },
  {
    keys: ["M"],
    does: "Switch between the Grid and the Map",
    run: () => look.showTab(state.tab === "Map" ? "Grid" : "Map"),
  },
  { keys: ["/"], does: "Search", run: () => byId("search").focus() },
  { keys: ["Ctrl Z"], does: "Undo", run: () => travel("undo") },
  { keys: ["Ctrl Shift Z", "Ctrl Y"], does: "Redo", run: () => travel("redo") },
  {
    keys: ["Esc"],
    does: "Reject the plan, or close the report",
    when: () => hasReport() && !look.isBusy(),
    run: closeReport,
  },
  { keys: ["Esc"], does: "Otherwise, cancel or deselect", run: look.backOut },
  { keys: ["?"], does: "List these keys", run: showHelp },
];

export function showHelp() {
  const rows = SHORTCUTS.flatMap(({ keys, does }) => [
    h(
      "dt",
      {},
      keys.map((key, index) => h("kbd", {}, index > 0 ? key.replace(/^Shift /, "") : key)),
    ),
    h("dd", {}, does),
  ]);
  ask("Keys", h("dl", { className: "key" }, rows));
}

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const [name, control] = [NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key), ctrlKey || metaKey];
  // Elsewhere Shift is only how the character is typed.
  return [
    control && "Ctrl",
    shiftKey && (control || name in ARROWS || name.startsWith("Page")) && "Shift",
    name,
  ]
    .filter(Boolean)
    .join(" ");
}

export function startKeys() {
  document.addEventListener("keydown", (event) => {
    const [key, target] = [nameOf(event), /** @type {Element} */ (event.target)];
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
    if (target.matches("input, textarea, select")) {
      if (key !== "Esc") return;
      return byId("canvas").focus();
    }
    const shortcut = SHORTCUTS.find(({ keys, when }) => keys.includes(key) && (!when || when()));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run(key, state.selected ?? "");
  });
}
