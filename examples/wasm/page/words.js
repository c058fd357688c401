// A repair in words.

/** @import { Summary } from "../js/web.js" */
/** @import { Repaired } from "./worker.js" */

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {Summary} summary
 * @param {string | undefined} exits
 */
export function health({ faults, nodes, reachable }, exits) {
  if (nodes > 0 && faults.unplaced === nodes)
    return "No coordinates, so this drawing is from the links alone";
  const total = Object.values(faults).reduce((sum, count) => sum + count, 0);
  const verdict = total > 0 ? counted(total, "fault") : exits === "declared" ? "Drawn" : "Walkable";
  return `${verdict}, ${reachable.toLocaleString("en")} of ${counted(nodes, "node")} reachable`;
}

/** @param {Repaired} repaired */
export function outcome({ changes, report: { repair }, sidecarName }) {
  if (changes === 0 || !repair) return "nothing to change.";
  const counts = [
    repair.moved.length > 0 && `${counted(repair.moved.length, "place")} moved`,
    repair.placed > 0 && `${repair.placed.toLocaleString("en")} placed for the first time`,
    repair.junctionsAdded > 0 && `${counted(repair.junctionsAdded, "junction")} added`,
    repair.madeTwoWay.length > 0 && `${counted(repair.madeTwoWay.length, "link")} made two-way`,
  ];
  const beside = sidecarName ? ` What its format cannot hold is in ${sidecarName}; keep that beside it.` : "";
  return `${counts.filter(Boolean).join(", ") || counted(changes, "change")}.${beside}`;
}

/**
 * What an author should review, under its headings.
 * @param {Repaired} repaired
 * @returns {[string, string[]][]}
 */
export function reviews({ report: { repair, notes }, suspects, warnings }) {
  /** @param {{ line?: number | null }} finding */
  const at = ({ line }) => (line ? `Line ${line}: ` : "");
  return [
    ["Bridges to review", repair?.bridges.map(({ from, side, to }) => `${from} ${side} → ${to}`) ?? []],
    [
      "Shortcuts",
      repair?.shortcuts.map(
        ({ node, before, after }) => `${node} is ${counted(after, "link")} from the hub, and was ${before}`,
      ) ?? [],
    ],
    [
      "Links to missing nodes, set aside",
      repair?.setAside.map(({ node, side, target }) => `${node} ${side} → ${target}`) ?? [],
    ],
    ["Suspect exits", suspects.map((suspect) => at(suspect) + suspect.reason)],
    ["Notes", [...warnings.map((warning) => at(warning) + warning.message), ...notes]],
  ];
}
