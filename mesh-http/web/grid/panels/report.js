// All that an operation does or has done, in the order of the command line's report.

/** @import { Corridor, Outcome, PlanScene, WrittenLink } from "../types.js" */
/** @import { Child } from "../../common/dom.js" */
/** @import { Scene } from "../scene.js" */

import { button, count, h } from "../../common/dom.js";
import { light } from "../looking.js";
import { listed } from "../notices.js";
import { wordOf } from "../scene.js";
import { entries, row } from "./parts.js";

/**
 * @typedef {object} Revisions The ways in which a plan can be made again.
 * @property {(bridge: Corridor) => void} refuse
 * @property {(bridge: Corridor) => void} point
 * @property {() => void} [prune]
 * @property {() => void} [keepOneWay]
 */

/**
 * A list that folds, unless it is empty.
 * @template T
 * @param {string} title
 * @param {T[]} items
 * @param {(item: T, index: number) => HTMLElement} entry
 * @param {{open?: boolean, lead?: Child[]}} options
 */
function section(title, items, entry, { open = items.length <= 5, lead = [] } = {}) {
  const list = () => h("div", { className: "list" }, entries(items, entry));
  return (
    items.length > 0 &&
    h("details", { open }, h("summary", {}, title), h("div", { className: "stack" }, lead, list()))
  );
}

/**
 * @param {Child | Child[]} words
 * @param {string[]} codes
 */
const entry = (words, codes, title = "") => button(words, () => light(codes), { className: "entry", title });

/** @param {Child} words */
const remark = (words) => h("span", { className: "faint line" }, words);

/**
 * @param {Outcome} outcome
 * @param {PlanScene["junctions"]} [junctions] As the exported map counts them.
 */
function comparison({ before, after }, junctions) {
  const kinds = Object.keys(before.faults).filter((kind) => before.faults[kind] + after.faults[kind] > 0);
  const lines = [
    ...kinds.map((kind) => [kind, before.faults[kind], after.faults[kind]]),
    ...(junctions
      ? [
          ["places", before.nodes - junctions[0], after.nodes - junctions[1]],
          ["junctions", ...junctions],
        ]
      : []),
  ];
  /** @param {(string | number)[]} cells */
  const line = ([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", {}, name),
      cells.map((cell) => h("td", {}, cell.toLocaleString("en"))),
    );
  return (
    lines.length > 0 &&
    h("table", {}, h("thead", {}, line(["", "before", "after"])), h("tbody", {}, lines.map(line)))
  );
}

/**
 * The size of an operation, and its files, in a sentence or two.
 * @param {Outcome} outcome
 * @param {string[]} files
 */
export function extent({ repair, changes }, files) {
  const effect = repair
    ? `${count(repair.moved.length, "place")} moved, ${repair.placed} placed, ${count(repair.junctionsAdded, "junction")} added and ${repair.junctionsRemoved} removed`
    : count(changes.length, "change");
  return `${effect}${files.length > 0 ? `, in ${listed(files)}` : ""}.`;
}

/**
 * @param {Outcome} outcome
 * @param {Scene} scene It names the nodes.
 * @param {Omit<PlanScene, "scene">} [drawn]
 * @param {Revisions} [revise]
 * @returns {(Child | Child[])[]}
 */
export function report(outcome, scene, drawn, revise) {
  const { repair, notes, words, changes, broke, newFaults, corrected = [], network = [] } = outcome;
  const shortcuts = repair?.shortcuts ?? outcome.shortcuts ?? [];
  const bridges = [...(repair?.bridges ?? []), ...(outcome.bridges ?? [])];
  const label = (/** @type {string} */ code) => scene.label(code);

  /** @type {(bridge: Corridor, index: number) => HTMLElement} */
  const bridgeEntry = (bridge, index) => {
    const { leaves = bridge.side, arrives, reason } = drawn?.ends[index] ?? {};
    const ends = `${index + 1}. ${label(bridge.from)}, ${wordOf(leaves)} side → ${label(bridge.to)}${arrives ? `, ${wordOf(arrives)} side` : ""}`;
    /** @type {(title: string, run: (bridge: Corridor) => void) => HTMLElement} */
    const action = (title, run) =>
      button(title, () => run(bridge), { "aria-label": `${title}: bridge ${index + 1}` });
    return h(
      "div",
      { className: "bridge small" },
      entry([ends, reason && remark(`because ${reason}`)], drawn?.bridges[index] ?? [bridge.from, bridge.to]),
      revise && row(action("Refuse", revise.refuse), action("Point elsewhere", revise.point)),
    );
  };
  /** @type {(title: string, links?: WrittenLink[]) => Child} */
  const linkSection = (title, links = []) =>
    section(`${count(links.length, "link")} ${title}`, links, ({ node, side, target }) =>
      entry(`${label(node)}, ${wordOf(side)} → ${label(target)}`, [node, target]),
    );
  const line = (/** @type {string} */ text) => h("p", {}, text);
  const [dropped, bent] = [repair?.droppedCoords ?? [], repair?.bent ?? []];
  const prevention = [
    h("p", { className: "faint" }, `To prevent the first: ${shortcuts[0]?.fix}`),
    shortcuts[0]?.cause === "way-back" &&
      revise?.keepOneWay &&
      row(button("Set that rule, and plan again", revise.keepOneWay)),
  ];

  return [
    section(
      count(shortcuts.length, "shortcut"),
      shortcuts,
      ({ node, before, after, from, to, fix }) =>
        entry(`${label(node)}: ${count(after, "link")} from the hub, was ${before}`, [from, to], fix),
      { open: true, lead: prevention },
    ),
    section(`${count(bridges.length, "bridge")} to review`, bridges, bridgeEntry, {
      open: true,
      lead: [h("p", { className: "faint" }, "A bridge is a new road to a part that nothing reached.")],
    }),
    section(
      count(network.length, "road"),
      network,
      ({ from, to, before, after }) =>
        entry(`${label(from)} → ${label(to)}: ${count(after, "step")}${before ? `, was ${before}` : ""}`, [
          from,
          to,
        ]),
      { open: true },
    ),
    section(
      `${count(corrected.length, "exit")} corrected`,
      corrected,
      ({ node, reason }) => entry(reason, [node]),
      { open: true },
    ),
    linkSection("kept one-way, as portals", repair?.madePortals),
    linkSection("made two-way", repair?.madeTwoWay),
    linkSection("to missing nodes set aside", repair?.setAside),
    linkSection("restored", repair?.restored),
    section(`Coordinates dropped for ${count(dropped.length, "code")} with no node`, dropped, line),
    section(`${count(bent.length, "corridor")} with junctions`, bent, ({ from, side, to }, index) =>
      entry([`${label(from)}, ${wordOf(side)} → ${label(to)}`, remark(drawn?.bent[index])], [from, to]),
    ),
    section(count(newFaults, "new fault"), broke, ({ node, cause }) => entry(cause, [node]), { open: true }),
    section(count(notes.length, "note"), notes, line, { open: true }),
    section(
      changes.length > words.length
        ? `The first ${words.length} of ${count(changes.length, "change")}`
        : count(words.length, "change"),
      words,
      line,
    ),
    repair?.prunable !== undefined && [
      h(
        "p",
        { className: "callout" },
        `${count(repair.prunable, "junction")} made by hand stay, each with its roads.`,
      ),
      revise?.prune && row(button("Replace them with what is needed", revise.prune)),
    ],
    comparison(outcome, drawn?.junctions),
  ];
}
