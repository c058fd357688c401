// The tools on the left, and the lists under them.

/** @import { Child } from "../../common/dom.js" */

import { button, byId, fill, h } from "../../common/dom.js";
import { allDrafts, discard } from "../drafts.js";
import { startAdding } from "../editing.js";
import { goTo, openZone } from "../looking.js";
import { faultsOf } from "../notices.js";
import { wordOf } from "../scene.js";
import { isUnmapped, state, watch } from "../state.js";
import { entries, folded, input, keepingFocus, nodeEntry, row } from "./parts.js";
import { review } from "./suspect.js";
import { tools } from "./tools.js";

/** The kinds of fault, with those first that cause the others. */
const KINDS = {
  broken: "Broken links",
  phantom: "Phantoms",
  collision: "Shared cells",
  "off-pin": "Off their pins",
  outside: "Outside the grid",
  unreachable: "Unreachable",
  unplaced: "Without coords",
};

/**
 * A list that folds, with its length beside its title.
 * @param {string} title
 * @param {import("../state.js").Key[]} keys
 * @param {() => {total: number, entries: Child[]} | null} content Null hides it.
 * @param {HTMLElement} [filter] Controls that narrow it.
 */
function foldingList(title, keys, content, filter) {
  const [total, list] = [h("span", { className: "faint" }), h("div", { className: "list" })];
  const element = h(
    "details",
    { open: true, hidden: true, "aria-label": title },
    h("summary", {}, title, total),
    filter,
    list,
  );
  const show = () => {
    const shown = content();
    element.hidden = !shown;
    fill(total, shown?.total.toLocaleString("en"));
    keepingFocus(list, () =>
      fill(list, shown?.total ? shown.entries : h("p", { className: "faint" }, "None.")),
    );
  };
  watch(keys, show);
  filter?.addEventListener("input", show);
  return element;
}

/** @param {number} left */
const more = (left) => left > 0 && h("p", { className: "faint" }, `and ${left.toLocaleString("en")} more`);

function openSlots() {
  if (!state.openings) return null;
  const { direct, junctionNeeded } = state.openings;
  const entries = Object.entries({ "Attach directly": direct, "Through a junction": junctionNeeded }).flatMap(
    ([title, nodes]) => [
      nodes.length > 0 && h("h3", {}, title),
      ...nodes.map(({ code, label, freeSides }) => nodeEntry(code, label, h("kbd", {}, freeSides.join(" ")))),
    ],
  );
  return { total: direct.length + junctionNeeded.length, entries };
}

/**
 * @param {string} node
 * @param {string} words
 * @param {string} [advice]
 */
const problemEntry = (node, words, advice = "") =>
  button(words, () => goTo(node), { className: "entry", title: advice });

function faults() {
  if (!state.status || isUnmapped()) return null;
  const { summary } = state.status;
  const entries = Object.entries(KINDS).flatMap(([kind, title]) => {
    const listed = state.faults.filter((fault) => fault.kind === kind);
    const lines = listed.map(({ node, cause, fix }) => problemEntry(node, cause, fix));
    return listed.length > 0
      ? [
          h("h3", {}, `${title} · ${summary.faults[kind]}`),
          ...lines,
          more(summary.faults[kind] - listed.length),
        ]
      : [];
  });
  return { total: faultsOf(summary), entries };
}

function unsaved() {
  const lines = allDrafts().map((draft) => {
    const { node, title, text, adding } = draft;
    const open = () => goTo(node).then(() => adding && startAdding(node, adding));
    const drop = button("✕", () => discard(draft), {
      className: "quiet",
      "aria-label": `Discard ${title} of ${node}`,
    });
    const entry = state.world.nodes.has(node)
      ? button(`${state.world.label(node)}: ${title}`, open, { className: "entry" })
      : h("p", {}, `${node} is gone. Its ${title} was to be:`, h("span", { className: "prose" }, text));
    return h("div", { className: "pair trailing" }, entry, drop);
  });
  return lines.length > 0 ? { total: lines.length, entries: lines } : null;
}

function zoneList() {
  const filter = input({ type: "search", "aria-label": "Find a zone", placeholder: "Name or number" });
  const found = () =>
    state.world.zones.filter(({ id, name }) => folded(`${id} ${name}`).includes(folded(filter.value.trim())));
  filter.onkeydown = ({ key }) =>
    key === "Enter" && found().length > 0 ? void openZone(found()[0].id) : undefined;
  /** @param {{id: string | null, name: string}} zone */
  const entry = ({ id, name }) =>
    button([name, " ", id !== name && id !== null && h("code", {}, id)], () => openZone(id), {
      className: "entry",
      ariaCurrent: String(id === state.zone),
    });
  const content = () => {
    if (state.world.zones.length < 2) return null;
    const all = !isUnmapped() && entry({ id: null, name: "All zones" });
    return { total: found().length, entries: [all, ...entries(found(), entry)] };
  };
  return foldingList("Zones", ["world", "zone"], content, row(filter));
}

function suspectList() {
  const [zone, kind] = ["Zone of suspects", "Kind of suspects"].map((name) =>
    h("select", { "aria-label": name }),
  );
  /**
   * @param {HTMLSelectElement} select
   * @param {string} all
   * @param {Map<string, string>} choices
   */
  const offer = (select, all, choices, value = select.value) => {
    fill(
      select,
      [["", all], ...choices].map(([value, words]) => h("option", { value }, words)),
    );
    select.value = choices.has(value) ? value : "";
  };
  /** @param {import("../types.js").Suspect} suspect */
  const zonesOf = ({ node, nodes = [] }) =>
    [node, ...nodes].flatMap((code) => state.world.zone(code)?.id ?? []);
  let followed = state.zone;
  watch(["suspects", "zone"], () => {
    const used = new Set([state.zone, zone.value, ...state.suspects.flatMap(zonesOf)]);
    const zones = state.world.zones.filter(({ id }) => used.has(id));
    offer(
      zone,
      "All zones",
      new Map(zones.map(({ id, name }) => [id, name])),
      followed === state.zone ? zone.value : (state.zone ?? ""),
    );
    offer(kind, "All kinds", new Map(state.suspects.map(({ kind }) => [kind, kind])));
    [followed, zone.hidden] = [state.zone, state.world.zones.length < 2];
  });
  /** @param {import("../types.js").Suspect} suspect */
  const entry = (suspect) => {
    const { node, side, kind, reason } = suspect;
    const words = [
      state.world.label(node),
      " ",
      h("code", {}, node),
      h("span", { className: "faint line" }, side ? `${wordOf(side)}: ${kind}` : kind),
    ];
    return button(words, () => review(suspect), { className: "entry", title: reason });
  };
  const content = () => {
    const passing = state.suspects.filter(
      (suspect) => [suspect.kind, ""].includes(kind.value) && [...zonesOf(suspect), ""].includes(zone.value),
    );
    return state.suspects.length > 0 ? { total: passing.length, entries: entries(passing, entry) } : null;
  };
  return foldingList("Suspect exits", ["suspects", "zone"], content, row(zone, kind));
}

function warnings() {
  const lines = entries(state.warnings, ({ file, line, message }) =>
    h("p", {}, `${file ?? ""} line ${line}: ${message}`),
  );
  return lines.length > 0 ? { total: state.warnings.length, entries: lines } : null;
}

function notOnGrid() {
  const { scene } = state;
  const nodes = scene.where((node) => Number.isNaN(scene.x[node]));
  const lines = entries(nodes, (node) => nodeEntry(scene.codes[node], scene.labels[node]));
  return isUnmapped() ? null : { total: nodes.length, entries: lines };
}

export function startSidebar() {
  const offGrid = foldingList("Not on Grid", ["scene"], notOnGrid);
  watch(["filter"], () => {
    if (state.filter !== "No Coords") return;
    offGrid.open = true;
    offGrid.animate({ background: ["#22385a", "transparent"] }, 1200);
  });
  fill(
    byId("sidebar"),
    tools(),
    foldingList("Unsaved", ["drafted", "world"], unsaved),
    foldingList("Open slots", ["openings"], openSlots),
    zoneList(),
    foldingList("Faults", ["faults"], faults),
    suspectList(),
    foldingList("Warnings about the file", ["warnings"], warnings),
    offGrid,
  );
}
