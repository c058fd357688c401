// Everything about the selected node. Its panel is made once and then updated, so what the user is typing or
// reading stays.

/** @import { Exit, NodeDetail, Operation, Way } from "../types.js" */

import { get } from "../../common/api.js";
import { arrange, button, byId, count, h } from "../../common/dom.js";
import { fixBroken, makeHub, remove, startAdding, startLink, startRoute } from "../editing.js";
import { findOpenSlots, nodePath, showDistrict, showRoute } from "../looking.js";
import { describe, tell } from "../notices.js";
import { DIRECTIONS, WAYS, wordOf } from "../scene.js";
import { hasOwnCells, isDeclared, state, update, watch } from "../state.js";
import { operate } from "../sync.js";
import { cellForm } from "./cell.js";
import { fieldsForm } from "./fields.js";
import { attempt, errorLine, nodeEntry, row, steadyPart } from "./parts.js";

const panel = byId("detail");

/** @param {Operation} operation */
const save = async (operation) => tell(describe(await operate(operation)));

/**
 * A node's sides, and then its other exits. Where the game follows its links, up and down are always there.
 * @param {NodeDetail} node
 * @returns {(Partial<Omit<Exit, "side">> & {side: string, target: string | null})[]}
 */
function exitsOf({ exits, portals, fields }) {
  const others = new Map(portals);
  for (const way of isDeclared() ? DIRECTIONS : [])
    if (fields[way] && !others.has(way)) others.set(way, String(fields[way]));
  const keys = new Set([...(isDeclared() ? ["U", "D"] : []), ...others.keys()]);
  return [...exits, ...[...keys].map((side) => ({ side, target: others.get(side) ?? null }))];
}

/**
 * @param {NodeDetail} node
 * @param {ReturnType<typeof exitsOf>[0]} exit
 * @param {HTMLElement} problem
 */
function exitRow({ code, fields }, { side, target, roadTo, unresolved, fault }, problem) {
  const [word, way, { world }] = [wordOf(side), /** @type {Way} */ (side), state];
  const isLink = side.length === 1 && "NESW".includes(side);
  /** @type {Operation} */
  const operation = DIRECTIONS.includes(side)
    ? { disconnect: isLink ? { from: code, side, to: target } : { from: code, to: side } }
    : { set: { node: code, fields: { [side]: null } } };
  const cut = () => attempt(problem, () => save(operation));
  const title = isLink ? `Add a place to the ${word}` : `Add a room ${side === "U" ? "above" : "below"}`;
  const free = () =>
    row(
      button(`→ ${side}`, () => startAdding(code, way), { "aria-label": title, title }),
      button("Draw link", () => startLink(code, way), {
        className: "quiet faint",
        "aria-label": `Draw a link ${WAYS[way].word}`,
      }),
    );
  const [zone, door] = [world.zone(target ?? ""), isDeclared() && fields[`${side}.door`]];
  const remarks = [
    roadTo && `Road to ${world.label(roadTo[0])}, ${count(roadTo[1], "hop")}`,
    unresolved && `Kept for ${unresolved}, which is no node yet`,
    door && `Through a door that is ${door}`,
    zone && zone !== world.zone(code) && `In ${zone.name}`,
  ];
  return h(
    "div",
    { className: "pair side" },
    h("strong", { title: word }, side),
    target === null ? free() : nodeEntry(target, world.label(target)),
    target === null
      ? h("span")
      : button("✕", cut, { className: "quiet", "aria-label": `Disconnect ${word}`, title: "Disconnect" }),
    remarks.map((remark) => typeof remark === "string" && h("p", { className: "faint" }, remark)),
    fault && h("p", { className: "error" }, fault),
  );
}

/** @param {NodeDetail} node */
function heading({ code, label, links, exits, faults, junction, terrain, zone }) {
  const { previous, status, suspects } = state;
  const isHub = code === status?.hub;
  const traits = [isHub && "hub", junction && "junction", terrain, zone, count(links.length, "link")];
  const doubts = suspects.filter(({ node }) => node === code);
  return [
    h(
      "div",
      {},
      h("h2", {}, label),
      h("p", { className: "faint" }, h("code", {}, code), " · ", traits.filter(Boolean).join(" · ")),
    ),
    faults.map((fault) => h("p", { className: "error" }, fault)),
    doubts.map((suspect) =>
      button(
        `⚠ Suspect: ${suspect.kind}${suspect.side ? `, ${wordOf(suspect.side)}` : ""}`,
        () => update({ suspect }),
        { className: "entry warn" },
      ),
    ),
    row(
      button("Find Open Slots", () => findOpenSlots(code)),
      button("District", () => showDistrict(code)),
      exits.some((exit) => exit.fault) && button("Fix Broken", () => fixBroken(code)),
      button("Route to…", () => startRoute(code)),
      previous !== null && button(`Route from ${previous}`, () => showRoute(previous, code)),
      !isHub && button("Make Hub", () => makeHub(code)),
    ),
  ];
}

/** @param {NodeDetail} node */
function questList({ code, quests }) {
  const lines = quests.map(({ id, title, start }) =>
    h(
      "li",
      {},
      title,
      " ",
      title !== id && h("code", {}, id),
      start === code && h("span", { className: "faint" }, " · starts here"),
    ),
  );
  return lines.length > 0 ? [h("h3", {}, "Quests"), h("ul", {}, lines)] : [];
}

/** @param {string} code */
function nodePanel(code) {
  const [head, exits, quests, problem] = [steadyPart(), steadyPart(), steadyPart(), errorLine()];
  const [cell, fields] = [cellForm(code, save), fieldsForm(code)];
  const element = h(
    "div",
    { className: "stack" },
    head.element,
    h("h3", {}, "Exits"),
    exits.element,
    problem,
    cell.element,
    h("h3", {}, "Fields"),
    fields.element,
    quests.element,
    row(button("Delete", () => remove(code), { className: "push bad" })),
  );
  /** @param {NodeDetail} node */
  const show = (node) => {
    const doubts = state.suspects.filter((suspect) => suspect.node === code);
    head.show([node, state.previous, state.status?.hub, doubts], () => heading(node));
    exits.show(node, () => exitsOf(node).map((exit) => exitRow(node, exit, problem)));
    quests.show(node.quests, () => questList(node));
    cell.element.hidden = !hasOwnCells();
    cell.show(node);
    fields.show(node);
  };
  return { element, show, hasError: () => element.querySelector("[role=alert]:not(:empty)") !== null };
}

export function startDetail() {
  /** @type {Map<string, ReturnType<typeof nodePanel>>} The one that is shown, and any with an error in it. */
  const panels = new Map();
  /** @type {NodeDetail | null} */
  let node = null;
  let asked = 0;
  watch(["selected"], () => update({ freeSides: [] }));
  watch(["drafted"], () => node && panels.get(node.code)?.show(node));
  watch(["selected", "previous", "scene"], async () => {
    const [own, { selected }] = [++asked, state];
    const kept = node?.code === selected ? node : null;
    // While the file cannot be read, the panel stays as it was.
    const fetched = selected === null ? null : await get(nodePath(selected)).catch(() => kept);
    if (own !== asked) return;
    node = fetched;
    for (const [code, { hasError }] of panels) if (code !== node?.code && !hasError()) panels.delete(code);
    panel.hidden = !node;
    if (!node) return arrange(panel, []);
    const shown = panels.get(node.code) ?? nodePanel(node.code);
    panels.set(node.code, shown);
    arrange(panel, [shown.element]);
    shown.show(node);
    update({ freeSides: node.exits.filter((exit) => exit.target === null).map((exit) => exit.side) });
  });
}
