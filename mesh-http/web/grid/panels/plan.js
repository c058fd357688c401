// Long operations: their progress, and their plan as a ghost over the map, to accept or reject.

/** @import { Operation, Outcome, Summary } from "../types.js" */

import { get, request } from "../../common/api.js";
import { button, byId, count, fill, h } from "../../common/dom.js";
import { fit, showTab } from "../looking.js";
import { clearComplaint, complain, describe, tell } from "../notices.js";
import { Scene } from "../scene.js";
import { state, update, watch } from "../state.js";
import { write } from "../sync.js";
import { row } from "./parts.js";

const POLL_MS = 80;
const LISTED = 200;
const PHASES = {
  placing: "Placing the nodes",
  joining: "Joining the parts",
  verifying: "Checking the result",
};

const panel = byId("plan");
/**
 * The plan that is being made or shown.
 * @type {{path: string, revision: string} | undefined}
 */
let current;

function close() {
  current = undefined;
  panel.hidden = true;
  update({ ghost: null });
}

function drop() {
  if (current) request("DELETE", current.path).catch(() => {});
  close();
}

/**
 * Plans an operation on the server, and then saves it or shows it.
 * @param {Operation} operation
 * @param {"preview" | "apply"} purpose
 */
export async function runPlan(operation, purpose) {
  clearComplaint();
  const { value, revision } = await request("POST", "world/plans", { body: operation });
  drop();
  const own = { path: `world/plans/${value.id}`, revision };
  current = own;
  try {
    const outcome = await awaitPlan(own);
    if (outcome?.changes.length === 0) {
      drop();
      tell([describe(outcome), ...outcome.notes].join(" "));
    } else if (outcome && purpose === "apply") await accept(own.path);
    else if (outcome) {
      const { scene, bridges } = await get(`${own.path}/scene`);
      if (current === own)
        showPlan(own.path, outcome, {
          scene: new Scene(scene),
          bridges,
          shown: state.scene.isBlank ? "After" : "Ghost",
        });
    }
  } catch (error) {
    // A plan that was cancelled is gone from the server, which is no news.
    if (current !== own) return;
    drop();
    throw error;
  }
}

/**
 * Shows progress until the plan is ready, or is no longer the current one.
 * @param {NonNullable<typeof current>} own
 * @returns {Promise<Outcome | undefined>}
 */
async function awaitPlan(own) {
  const [phase, bar] = [h("h2", {}, "Planning"), h("progress", { "aria-label": "Progress" })];
  fill(panel, phase, bar, row(button("Cancel", drop)));
  while (current === own) {
    const { plan, reason, progress } = await get(own.path);
    if (reason) throw new Error(reason);
    if (current !== own) break;
    if (plan) return plan;
    panel.hidden = false;
    if (progress)
      phase.textContent = PHASES[/** @type {keyof typeof PHASES} */ (progress.phase)] ?? "Planning";
    if (progress?.done) Object.assign(bar, { max: progress.total, value: progress.done });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** @param {string} path */
async function accept(path) {
  close();
  tell(describe(await write(`${path}/apply`)));
}

/**
 * @param {Summary} before
 * @param {Summary} after
 */
function comparison(before, after) {
  const kinds = Object.keys(before.faults).filter((kind) => before.faults[kind] + after.faults[kind] > 0);
  const lines = [
    ...kinds.map((kind) => [kind, before.faults[kind], after.faults[kind]]),
    ["junctions", before.junctions, after.junctions],
  ];
  /** @param {(string | number)[]} cells */
  const line = ([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", {}, name),
      cells.map((cell) => h("td", {}, cell.toLocaleString("en"))),
    );
  return h("table", {}, h("thead", {}, line(["", "now", "after"])), h("tbody", {}, lines.map(line)));
}

/**
 * @param {string} path
 * @param {Outcome} outcome
 * @param {import("../state.js").Ghost} ghost
 */
function showPlan(path, outcome, ghost) {
  const { operation, changes, before, after, notes, repair, corrected = [], network = [] } = outcome;
  const shortcuts = repair?.shortcuts ?? outcome.shortcuts ?? [];
  const label = (/** @type {string} */ code) => ghost.scene.label(code);
  /**
   * @param {string} words
   * @param {string[]} codes
   */
  const entry = (words, codes, title = words) =>
    button(words, () => fit(codes), { className: "entry wraps", title });
  const views = /** @type {const} */ (["Before", "Ghost", "After"]).map((shown) => {
    const press = () => {
      update({ ghost: { ...ghost, shown } });
      for (const view of views) view.ariaPressed = String(view.textContent === shown);
    };
    return /** @type {HTMLButtonElement} */ (
      button(shown, press, { ariaPressed: String(shown === ghost.shown) })
    );
  });
  const bridges = ghost.bridges.map((codes, index) => {
    const words = `${index + 1}. ${ghost.scene.label(codes[0])} → ${ghost.scene.label(codes[codes.length - 1])}`;
    return button(words, () => fit(codes), { className: "entry", title: words });
  });
  const effect = repair
    ? `${count(repair.moved.length, "place")} moved, ${repair.placed} placed, ${count(repair.junctionsAdded, "junction")} added and ${repair.junctionsRemoved} removed.`
    : `${count(changes.length, "change")}.`;
  const agree = button("Accept", () => accept(path).catch(complain), { className: "primary" });
  fill(
    panel,
    h("h2", {}, `Plan: ${operation}`),
    h("p", {}, effect, " Nothing is saved until you accept."),
    row(agree, button("Reject", drop)),
    row(h("span", { className: "faint" }, "Show"), views),
    comparison(before, after),
    corrected.length > 0 &&
      h(
        "div",
        { className: "list" },
        corrected.map(({ reason }) => h("p", {}, reason)),
      ),
    notes.slice(0, 5).map((note) => h("p", { className: "faint" }, note)),
    network.length > 0 && [
      h("h3", {}, count(network.length, "road")),
      h(
        "div",
        { className: "list" },
        network.map(({ from, to, before, after }) =>
          entry(`${label(from)} → ${label(to)}: ${count(after, "step")}${before ? `, was ${before}` : ""}`, [
            from,
            to,
          ]),
        ),
      ),
    ],
    shortcuts.length > 0 && [
      h("h3", {}, count(shortcuts.length, "shortcut")),
      h("p", { className: "faint" }, `To prevent the first: ${shortcuts[0].fix}`),
      h(
        "div",
        { className: "list" },
        shortcuts
          .slice(0, LISTED)
          .map(({ node, before, after, from, to, fix }) =>
            entry(
              `${label(node)}: ${count(after, "link")} from the hub, was ${before}`,
              [node, from, to],
              fix,
            ),
          ),
      ),
    ],
    bridges.length > 0 && [
      h("h3", {}, `${count(bridges.length, "bridge")} to review`),
      h("p", { className: "faint" }, "A bridge is a new road to a part that nothing reached."),
      h("div", { className: "list" }, bridges),
    ],
  );
  panel.hidden = false;
  showTab("Grid");
  update({
    ghost,
    adding: null,
    link: null,
    walking: false,
    route: null,
    openings: null,
    district: null,
    selected: null,
    previous: null,
  });
  fit(repair ? null : ghost.scene.movedSince(state.scene).map((node) => ghost.scene.codes[node]));
  agree.focus();
}

export function startPlans() {
  watch(["status"], () => {
    if (!current || current.revision === state.status?.revision) return;
    drop();
    tell("The world has changed, so the plan was dropped.");
  });
}
