// The two bars at the top, and the controls on the canvas.

import { get } from "../../common/api.js";
import { button, byId, count, fill, h } from "../../common/dom.js";
import { zoom } from "../canvas/camera.js";
import { travel } from "../editing.js";
import { applies, FILTERS } from "../filters.js";
import { refreshAndTell, showHelp } from "../keys.js";
import { fit, showTab, toggleFilter, toggleWalking } from "../looking.js";
import { complain } from "../notices.js";
import { isDeclared, isUnmapped, state, update, watch } from "../state.js";
import { askToExport } from "./export.js";
import { runPlan } from "./plan.js";

/** @type {Record<string, (faults: number) => string>} */
const FAULT_NAMES = {
  broken: (faults) => count(faults, "broken link"),
  phantom: (faults) => count(faults, "phantom"),
  unplaced: (faults) => `${faults.toLocaleString("en")} without coords`,
  collision: (faults) => `${faults.toLocaleString("en")} sharing a cell`,
  "off-pin": (faults) => `${faults.toLocaleString("en")} off pin`,
  outside: (faults) => `${faults.toLocaleString("en")} outside`,
};

/**
 * A button that shows whether something is on.
 * @param {string} title
 * @param {import("../state.js").Key} key
 * @param {unknown} value
 * @param {() => void} press
 */
function toggle(title, key, value, press) {
  const element = button(title, press);
  const show = () => element.setAttribute("aria-pressed", String(state[key] === value));
  watch([key], show);
  show();
  return element;
}

/** @param {"undo" | "redo"} way */
function travelButton(way) {
  const title = way === "undo" ? "Undo" : "Redo";
  const element = button(title, () => travel(way), { disabled: true });
  watch(["steps"], () => {
    const step =
      way === "undo" ? state.steps.findLast((step) => !step.undone) : state.steps.find((step) => step.undone);
    Object.assign(element, { disabled: !step, title: step ? `${title} “${step.title}”` : "" });
  });
  return element;
}

function showHealth() {
  if (!state.status) return;
  const { file, walkable, summary } = state.status;
  const { nodes, reachable, faults } = summary;
  byId("file").textContent = file;
  document.title = `${file} · Worldmesh`;
  const share = `${reachable.toLocaleString("en")}/${nodes.toLocaleString("en")} reachable (${Math.floor((100 * reachable) / nodes || 0)}%)`;
  const [declared, unmapped] = [isDeclared(), isUnmapped()];
  const kinds = Object.keys(FAULT_NAMES).filter(
    (kind) => !unmapped && (faults[kind] > 0 || kind === "broken"),
  );
  const [good, bad] = declared
    ? ["Drawn", unmapped ? "Not laid out" : "Drawn with faults"]
    : ["Walkable", "Not walkable"];
  fill(
    byId("health"),
    h("strong", { className: walkable ? "good" : "warn" }, walkable ? `✓ ${good}` : `⚠ ${bad}`),
    h("meter", { max: nodes, value: reachable, low: nodes - 0.5, optimum: nodes, "aria-hidden": true }),
    h("span", {}, share),
    kinds.map((kind) =>
      h("span", { className: faults[kind] > 0 ? "bad" : "" }, FAULT_NAMES[kind](faults[kind])),
    ),
  );
}

function levelChooser() {
  const chooser = h("select", { "aria-label": "Level", hidden: true });
  chooser.onchange = () => {
    update({ level: Number(chooser.value) });
    fit();
  };
  watch(["scene", "ghost", "level", "tab"], () => {
    const { floors } = state.ghost?.scene ?? state.scene;
    fill(
      chooser,
      floors.map((level) => h("option", { value: level, selected: level === state.level }, `Level ${level}`)),
    );
    chooser.hidden = floors.length < 2 || state.tab === "Map";
  });
  return chooser;
}

export function startBars() {
  const tabs = /** @type {const} */ (["Grid", "Map"]);
  fill(
    byId("tabs"),
    tabs.map((tab) => toggle(tab, "tab", tab, () => showTab(tab))),
  );
  const otherPage = h("a", { className: "button", href: "../world/" }, "World");
  get("pages").then(
    (pages) => pages.includes("world") && byId("tabs").append(otherPage),
    () => {},
  );
  fill(
    byId("actions"),
    travelButton("undo"),
    travelButton("redo"),
    button("Refresh", refreshAndTell),
    button("Export", askToExport),
    button("Repair", () => runPlan({ repair: {} }, "preview").catch(complain), { className: "primary" }),
  );
  for (const filter of Object.keys(FILTERS)) {
    const element = toggle(filter, "filter", filter, () => toggleFilter(filter));
    watch(["status"], () => Object.assign(element, { hidden: !applies(filter) }));
    byId("filters").append(element);
  }
  fill(
    byId("controls"),
    levelChooser(),
    toggle("Walk", "walking", true, toggleWalking),
    button("−", () => zoom(1 / 1.4), { "aria-label": "Zoom out" }),
    button("+", () => zoom(1.4), { "aria-label": "Zoom in" }),
    button("Fit", () => fit()),
    button("Keys", showHelp),
  );
  watch(["status"], showHealth);
  watch(["trouble"], () => fill(byId("trouble"), state.trouble || null));
}
