// Long operations: their progress, their plan as a ghost over the map, and their report once they are saved.

/** @import { Corridor, Operation, Outcome, PlanScene } from "../types.js" */

import { ApiError, get, request } from "../../common/api.js";
import { button, byId, fill, h } from "../../common/dom.js";
import { startAiming } from "../aiming.js";
import { fit, showTab } from "../looking.js";
import { clearComplaint, complain, describe, tell } from "../notices.js";
import { Scene } from "../scene.js";
import { state, update, watch } from "../state.js";
import { operate, write } from "../sync.js";
import { row } from "./parts.js";
import { extent, report } from "./report.js";

const POLL_MS = 80;
const PHASES = {
  placing: "Placing the nodes",
  joining: "Joining the parts",
  verifying: "Checking the result",
};

const [panel, progressPanel] = [byId("plan"), byId("progress")];

/**
 * @typedef {object} Plan
 * @property {Operation} operation
 * @property {string} path
 * @property {string} revision
 * @property {(outcome: Outcome) => void} [onSaved]
 */

/** @type {Plan | undefined} The plan that is being made. Any that is shown stays until this one is ready. */
let making;
/** @type {Plan | undefined} */
let shown;
/** @type {string | undefined} The revision that the last saved operation made. */
let reported;

/** @param {Plan | undefined} plan */
const release = (plan) => plan && request("DELETE", plan.path).catch(() => {});

function stopMaking() {
  making = undefined;
  [progressPanel.hidden, panel.inert] = [true, false];
}

function cancel() {
  release(making);
  stopMaking();
}

function hide() {
  if (panel.contains(document.activeElement)) byId("canvas").focus();
  shown = undefined;
  panel.hidden = true;
  update({ ghost: null, lit: [] });
}

export const hasReport = () => making !== undefined || !panel.hidden;

/** Cancels the plan that is being made, or else rejects the one that is shown. */
export function closeReport() {
  if (making) return cancel();
  release(shown);
  hide();
}

/**
 * Plans an operation on the server, and then saves it or shows it.
 * @param {Operation} operation
 * @param {"preview" | "apply"} purpose
 * @param {Plan["onSaved"]} [onSaved]
 */
export async function runPlan(operation, purpose, onSaved) {
  clearComplaint();
  const { value, revision } = await request("POST", "world/plans", { body: operation });
  cancel();
  const own = { operation, path: `world/plans/${value.id}`, revision, onSaved };
  making = own;
  try {
    const outcome = await awaitPlan(own);
    const drawn = outcome?.changes.length ? await sceneOf(own) : undefined;
    if (making !== own || !outcome) return;
    stopMaking();
    closeReport();
    if (!drawn) {
      release(own);
      showSaved(outcome);
    } else if (purpose === "apply") showSaved(await write(`${own.path}/apply`), drawn);
    else showPlan(own, outcome, drawn);
  } catch (error) {
    // A plan that was cancelled is gone from the server, which is no news.
    if (making !== own && error instanceof ApiError && error.status === 404) return;
    if (making === own) cancel();
    throw error;
  }
}

/**
 * @param {Plan} plan
 * @returns {Promise<PlanScene>}
 */
const sceneOf = ({ path }) => get(`${path}/scene`, { zone: state.zone ?? undefined });

/**
 * Shows progress until the plan is ready, or is no longer wanted.
 * @param {Plan} own
 * @returns {Promise<Outcome | undefined>}
 */
async function awaitPlan(own) {
  const [phase, bar] = [h("h2", {}, "Planning"), h("progress", { "aria-label": "Progress" })];
  fill(progressPanel, phase, bar, row(button("Cancel", cancel)));
  panel.inert = true;
  while (making === own) {
    const { plan, reason, progress } = await get(own.path);
    if (reason) throw new Error(reason);
    if (making !== own) break;
    if (plan) return plan;
    progressPanel.hidden = false;
    if (progress)
      phase.textContent = PHASES[/** @type {keyof typeof PHASES} */ (progress.phase)] ?? "Planning";
    if (progress?.done) Object.assign(bar, { max: progress.total, value: progress.done });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/**
 * Shows what an operation did, and what it left undone.
 * @param {Outcome} outcome
 * @param {PlanScene} [drawn]
 */
export function showSaved(outcome, drawn) {
  const isIdle = outcome.changes.length === 0;
  closeReport();
  reported = state.status?.revision;
  tell(describe({ ...outcome, notes: [] }));
  fill(
    panel,
    h("h2", {}, `${isIdle ? "Nothing to change" : "Saved"}: ${outcome.operation}`),
    !isIdle && h("p", {}, extent(outcome, outcome.files ?? [])),
    row(button("Close", hide)),
    ...report(outcome, state.world, drawn),
  );
  panel.hidden = false;
}

/**
 * @param {Plan} plan
 * @param {PlanScene} drawn
 */
async function accept({ path, onSaved }, drawn) {
  hide();
  const outcome = await write(`${path}/apply`);
  showSaved(outcome, drawn);
  onSaved?.(outcome);
}

/**
 * The ways to make a plan again, if it takes choices.
 * @param {Plan} plan
 * @returns {import("./report.js").Revisions | undefined}
 */
function revisionsOf({ operation }) {
  const [[name, body]] = Object.entries(operation);
  if (name !== "repair" && name !== "rip-and-connect") return;
  const again = (more = {}) => runPlan({ [name]: { ...body, ...more } }, "preview").catch(complain);
  /** @param {object} choice */
  const choose = (choice) => again({ choices: [.../** @type {object[]} */ (body.choices ?? []), choice] });
  const keepOneWay = async () => {
    closeReport();
    await operate({ rules: { oneWay: "portal" } }).then(() => again(), complain);
  };
  return {
    refuse: (/** @type {Corridor} */ { from, to }) => choose({ stray: to, not: [from] }),
    point({ to }) {
      if (state.ghost) update({ ghost: { ...state.ghost, shown: "After" } });
      const purpose = `Where the bridge to ${state.world.label(to)} is to start`;
      startAiming({ from: to, purpose, choose: (near) => choose({ stray: to, near }) });
    },
    prune: () => again({ options: { prune: true } }),
    keepOneWay: state.status?.rules.oneWay === "portal" ? undefined : keepOneWay,
  };
}

const views = /** @type {const} */ (["Before", "Ghost", "After"]).map((shown) =>
  button(shown, () => state.ghost && update({ ghost: { ...state.ghost, shown } })),
);

/**
 * @param {Plan} plan
 * @param {Outcome} outcome
 * @param {PlanScene} drawn
 */
function showPlan(plan, outcome, drawn) {
  const scene = new Scene(drawn.scene);
  const agree = button("Accept", () => accept(plan, drawn).catch(complain), { className: "primary" });
  fill(
    panel,
    h("h2", {}, `Plan: ${outcome.operation}`),
    h("p", {}, extent(outcome, drawn.files), " Nothing is saved until you accept."),
    row(agree, button("Reject", closeReport)),
    row(h("span", { className: "faint" }, "Show"), views),
    ...report(outcome, state.zone === null ? scene : state.world, drawn, revisionsOf(plan)),
  );
  showTab("Grid");
  update({ adding: null, aim: null, walking: false, route: null, openings: null, district: null });
  update({ selected: null, previous: null, suspect: null });
  [shown, panel.hidden] = [plan, false];
  update({
    ghost: { path: plan.path, scene, bridges: drawn.bridges, shown: state.scene.isBlank ? "After" : "Ghost" },
  });
  if (!scene.floors.includes(state.level)) update({ level: scene.fullestLevel() });
  const isWhole = outcome.repair && !plan.operation.add;
  fit(isWhole ? null : scene.movedSince(state.scene).map((node) => scene.codes[node]));
  agree.focus();
}

export function startPlans() {
  watch(["ghost"], () => {
    for (const view of views) view.ariaPressed = String(view.textContent === state.ghost?.shown);
  });
  watch(["status"], () => {
    // A report of what was saved is out of date after the next change.
    if (!shown && reported !== state.status?.revision) hide();
    if ([shown, making].every((plan) => !plan || plan.revision === state.status?.revision)) return;
    cancel();
    closeReport();
    complain("the world has changed, so the plan was dropped");
  });
  watch(["zone"], async () => {
    const plan = shown;
    const drawn = plan && (await sceneOf(plan).catch(complain));
    if (!drawn || plan !== shown || !state.ghost) return;
    update({ ghost: { ...state.ghost, scene: new Scene(drawn.scene) } });
    fit(null);
  });
}
