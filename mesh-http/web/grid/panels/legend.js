// What the marks mean. The samples are drawn by the code that draws the map.

/** @import { Pen } from "../canvas/marks.js" */

import { byId, fill, h } from "../../common/dom.js";
import {
  drawArrow,
  drawNode,
  drawStairs,
  drawSuspect,
  LINE_STYLES,
  polyline,
  stroke,
} from "../canvas/marks.js";
import { LINE, MARK } from "../scene.js";
import { hasOwnCells, isDeclared, state, watch } from "../state.js";

const [WIDTH, HEIGHT] = [34, 26];

/** @param {(pen: Pen) => void} draw */
function sample(draw) {
  const image = h("canvas", {
    width: WIDTH * devicePixelRatio,
    height: HEIGHT * devicePixelRatio,
    "aria-hidden": true,
  });
  Object.assign(image.style, { width: `${WIDTH}px`, height: `${HEIGHT}px` });
  const pen = /** @type {Pen} */ (image.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  draw(pen);
  return image;
}

/** @param {number} marks */
const node = (marks) =>
  sample((pen) => drawNode(pen, { x: WIDTH / 2, y: marks & (MARK.hub | MARK.pinned) ? 20 : 13 }, 5.5, marks));

/** @param {number} kind */
function line(kind) {
  const { colour, dash, weight } = LINE_STYLES[kind];
  const [from, to] = [2, WIDTH - 2].map((x) => ({ x, y: HEIGHT / 2 }));
  return sample((pen) => {
    polyline(pen, [from, to]);
    stroke(pen, colour, 2 * weight, dash);
    if (kind === LINE.oneWay) drawArrow(pen, from, to, { gap: -2, size: 4, colour });
  });
}

function show() {
  /** @type {[Node, string][]} */
  const entries = [
    [node(2), "Open: up to two links"],
    [node(3), "Three links: one side is left"],
    [node(4), "Full: four links"],
    [node(MARK.junction), "Junction"],
    [node(MARK.hub), "The hub, where the player starts"],
    [node(MARK.pinned), "Pinned"],
    [node(MARK.unreachable), "Stray: the player cannot get there"],
    [node(MARK.misplaced), "Shares its cell, or is off its pin"],
    [sample((pen) => drawSuspect(pen, { x: WIDTH / 2, y: HEIGHT / 2 })), "Suspect exit"],
    [line(LINE.sound), "Link that can be walked"],
    [line(LINE.broken), "Broken link"],
    isDeclared()
      ? [line(LINE.oneWay), "One-way exit"]
      : [line(LINE.phantom), "Phantom: a step that no link declares"],
    [line(LINE.portal), isDeclared() ? "Diagonal exit, or portal" : "Portal"],
  ];
  if (isDeclared())
    entries.push([
      sample((pen) => drawStairs(pen, { x: 24, y: HEIGHT / 2 }, 3, 3)),
      "Way to a higher or a lower level",
    ]);
  fill(
    byId("legend"),
    h("h2", {}, "Legend"),
    h(
      "dl",
      { className: "key" },
      entries.flatMap(([mark, meaning]) => [h("dt", {}, mark), h("dd", {}, meaning)]),
    ),
    h("h3", {}, "Editing"),
    hasOwnCells() &&
      h("p", { className: "faint" }, "Drag a node to move it. Shift keeps its row, and Alt its column."),
    h(
      "p",
      { className: "faint" },
      "Click a node, then click one of its arrows to add a place there, or drag the arrow to another node to link them.",
    ),
    h("p", { className: "faint" }, "A move or a link is saved at once, and typed text when you save it."),
  );
}

export function startLegend() {
  watch(["scene"], show);
  watch(["selected", "ghost"], () =>
    Object.assign(byId("legend"), { hidden: state.selected !== null || state.ghost !== null }),
  );
}
