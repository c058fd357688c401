// One suspect exit: the evidence, and what can be done about it.

/** @import { NodeDetail, Operation, Suspect } from "../types.js" */

import { get } from "../../common/api.js";
import { button, byId, count, fill, h } from "../../common/dom.js";
import { fit, goTo, nodePath } from "../looking.js";
import { describe, tell } from "../notices.js";
import { DIRECTIONS, wordOf } from "../scene.js";
import { state, update, watch } from "../state.js";
import { operate } from "../sync.js";
import { attempt, errorLine, input, nodeEntry, row, steadyPart } from "./parts.js";

/** @param {Suspect} suspect */
export async function review(suspect) {
  await goTo(suspect.node);
  update({ suspect });
  fit([suspect.node, suspect.target ?? [], suspect.likely ?? []].flat());
}

/**
 * A room with its description.
 * @param {string} role
 * @param {string} code
 * @param {NodeDetail | undefined} node
 */
function room(role, code, node) {
  const text = node?.fields.text ?? node?.fields.description;
  return h(
    "div",
    {},
    h("h3", {}, role),
    node ? nodeEntry(code, node.label) : h("p", { className: "faint" }, `${code}, which is no room here`),
    typeof text === "string" && h("p", { className: "prose faint" }, text.replace(/(?<!\n)\n(?!\s)/g, " ")),
  );
}

export function startSuspect() {
  const [panel, head, rooms, problem] = [byId("suspect"), steadyPart(), steadyPart(), errorLine()];
  const why = input({
    "aria-label": "Reason for the waiver",
    placeholder: "Why it is meant, for the waiver",
  });
  /** @param {Operation} operation */
  const act = (operation) =>
    attempt(problem, async () => {
      tell(describe(await operate(operation)));
      why.value = "";
    });
  fill(panel, head.element, why, problem, rooms.element);

  /** @param {Suspect} suspect */
  const heading = ({
    kind,
    node,
    side,
    target,
    reason,
    likely,
    likelySide,
    nodes = [],
    folded,
    file,
    line,
  }) => {
    const own = { node, side: side !== null && DIRECTIONS.includes(side) ? side : undefined };
    const only = folded ? nodes.map((node) => ({ node })) : [own];
    const waive = () => act({ baseline: { only, kind, reason: why.value.trim() || "waived in the editor" } });
    const way = likelySide ?? side;
    const proposal =
      (likely || likelySide) && way && `Correct makes ${node} lead ${wordOf(way)} to ${likely ?? target}.`;
    return [
      row(
        h("h2", {}, `Suspect: ${kind}`),
        button("✕", () => update({ suspect: null }), {
          className: "quiet push",
          "aria-label": "Close the suspect",
        }),
      ),
      h("code", {}, `${file ?? state.status?.file}${line ? `, line ${line}` : ""}`),
      h("p", {}, reason),
      proposal && h("p", { className: "callout" }, proposal),
      row(
        proposal && button("Correct", () => act({ "fix-exits": { only: [own] } }), { className: "primary" }),
        button(folded ? `Waive ${count(nodes.length, "room")}` : "Waive", waive),
      ),
    ];
  };

  let shownNode = "";
  watch(["suspect"], async () => {
    const { suspect } = state;
    panel.hidden = !suspect;
    if (!suspect) return;
    const { node, side, target, likely } = suspect;
    if (node !== shownNode) problem.textContent = "";
    shownNode = node;
    head.show(suspect, () => heading(suspect));
    const [own, now, right] = await Promise.all(
      [node, target, likely].map((code) =>
        code && state.world.nodes.has(code) ? get(nodePath(code)).catch(() => {}) : undefined,
      ),
    );
    if (suspect !== state.suspect) return;
    const sight = own?.fields[`${side}.text`];
    rooms.show([suspect, own, now, right], () => [
      room("The room", node, own),
      side &&
        sight &&
        h("div", {}, h("h3", {}, `Looking ${wordOf(side)}`), h("p", { className: "prose faint" }, sight)),
      target && room("It leads to", target, now),
      likely && room("Proposed", likely, right),
    ]);
  });
}
