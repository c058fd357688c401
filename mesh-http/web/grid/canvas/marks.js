// How each thing looks. A state always has a shape or a dash of its own, besides its colour.

/** @import { Point } from "../types.js" */
/** @import { Scene } from "../scene.js" */

import { LINE, MARK } from "../scene.js";

/** @typedef {CanvasRenderingContext2D} Pen */

export const INK = {
  ground: "#0f141b",
  rule: "#18202b",
  text: "#c9d3e0",
  chosen: "#ffffff",
  open: "#5fcf8b",
  tight: "#ecc94f",
  full: "#f2666c",
  stray: "#f59e4b",
  sound: "#4f8fe0",
  broken: "#f2666c",
  phantom: "#d98cf0",
  portal: "#8591a8",
  ghost: "#6fe3e1",
  bridge: "#ffe38a",
};

/** Every dash repeats within this many pixels, so a line that is cut at a multiple keeps its rhythm. */
export const DASH_PERIOD = 12;

/** @type {Record<number, {colour: string, dash: number[], weight: number}>} */
export const LINE_STYLES = {
  [LINE.sound]: { colour: INK.sound, dash: [], weight: 1 },
  [LINE.broken]: { colour: INK.broken, dash: [7, 5], weight: 0.8 },
  [LINE.phantom]: { colour: INK.phantom, dash: [2, 2], weight: 1.3 },
  [LINE.portal]: { colour: INK.portal, dash: [1, 5], weight: 0.6 },
  [LINE.oneWay]: { colour: INK.sound, dash: [], weight: 1 },
};

/**
 * A place's radius in pixels. Dots stay visible when far away, unless they would then run together.
 * @param {Scene} scene
 * @param {number} scale
 */
export function radiusAt(scene, scale) {
  return Math.min(
    9,
    Math.max(0.8, Math.min(scale * 0.32, 4 + scale / 16), Math.min(3, scene.spacing * scale * 0.4)),
  );
}

/** @param {number} marks */
export function colourOf(marks) {
  return [INK.open, INK.open, INK.open, INK.tight, INK.full][marks & MARK.degree];
}

/**
 * @param {Pen} pen
 * @param {Point} at
 * @param {number} radius
 */
export function circle(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {Pen} pen
 * @param {Point[]} points
 */
export function polyline(pen, points) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}

/**
 * Strokes the current path.
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} width
 * @param {number[]} dash
 */
export function stroke(pen, colour, width, dash = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dash);
  pen.stroke();
}

/**
 * A disc for up to two links, a diamond for three and a square for four.
 * @param {Pen} pen
 * @param {Point} at
 * @param {number} radius
 * @param {number} marks
 */
export function outline(pen, at, radius, marks) {
  const [{ x, y }, degree] = [at, marks & MARK.degree];
  const size = marks & MARK.junction ? radius * 0.55 : radius;
  if (degree < 3) return circle(pen, at, size);
  const [far, side] = [size * 1.25, size * 0.9];
  const diamond = [
    [0, -far],
    [far, 0],
    [0, far],
    [-far, 0],
  ];
  const square = [
    [-side, -side],
    [side, -side],
    [side, side],
    [-side, side],
  ];
  polyline(
    pen,
    (degree === 3 ? diamond : square).map(([dx, dy]) => ({ x: x + dx, y: y + dy })),
  );
  pen.closePath();
}

/**
 * @param {Pen} pen
 * @param {Point} at
 * @param {number} radius
 * @param {number} marks
 */
export function drawNode(pen, at, radius, marks) {
  const isSpeck = radius < 2 && !(marks & (MARK.hub | MARK.pinned));
  pen.fillStyle = isSpeck && marks & MARK.unreachable ? INK.stray : colourOf(marks);
  if (isSpeck) return pen.fillRect(at.x - radius, at.y - radius, 2 * radius, 2 * radius);

  outline(pen, at, radius, marks);
  pen.fill();
  const ring = (marks & MARK.junction ? radius * 0.7 : radius * 1.15) + 2;
  if (marks & MARK.unreachable) {
    circle(pen, at, ring);
    stroke(pen, INK.stray, Math.max(1, radius / 4));
  }
  if (marks & MARK.misplaced) {
    const reach = radius + 3;
    for (const slope of [reach, -reach]) {
      polyline(pen, [
        { x: at.x - reach, y: at.y - slope },
        { x: at.x + reach, y: at.y + slope },
      ]);
      stroke(pen, INK.chosen, 1.2);
    }
  }
  if (marks & (MARK.hub | MARK.pinned)) drawStandard(pen, at, radius, marks);
}

/**
 * A pin, or for the hub a flag.
 * @param {Pen} pen
 * @param {Point} at
 * @param {number} radius
 * @param {number} marks
 */
function drawStandard(pen, at, radius, marks) {
  const head = { x: at.x - radius * 0.8 - 3, y: at.y - radius - 7 };
  polyline(pen, [at, head]);
  stroke(pen, INK.chosen, 1.2);
  if (marks & MARK.hub)
    polyline(pen, [head, { x: head.x - 3, y: head.y - 7 }, { x: head.x + 8, y: head.y - 6 }]);
  else circle(pen, head, 2.4);
  pen.fillStyle = INK.chosen;
  pen.fill();
}

/**
 * An arrowhead that points from `from` towards `to`, and stops `gap` pixels short.
 * @param {Pen} pen
 * @param {Point} from
 * @param {Point} to
 * @param {{gap: number, size: number, colour: string}} shape
 */
export function drawArrow(pen, from, to, { gap, size, colour }) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const corners = [
    [gap, 0],
    [gap + size * 1.5, size],
    [gap + size * 1.5, -size],
  ];
  polyline(
    pen,
    corners.map(([back, aside]) => ({ x: to.x - dx * back - dy * aside, y: to.y - dy * back + dx * aside })),
  );
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * A triangle that points up for the bit 1, and one that points down for the bit 2.
 * @param {Pen} pen
 * @param {Point} at
 * @param {number} radius
 * @param {number} stairs
 */
export function drawStairs(pen, at, radius, stairs) {
  const from = { x: at.x - radius - 4, y: at.y };
  for (const way of [stairs & 1 && -1, stairs & 2 && 1].filter(Boolean)) {
    drawArrow(
      pen,
      from,
      { x: from.x, y: at.y + way * (radius + 7) },
      { gap: 0, size: 3.5, colour: INK.phantom },
    );
  }
}

export const FONT = "11.5px system-ui, sans-serif";

/**
 * Text that starts at a point, with a rim that keeps it legible over lines.
 * @param {Pen} pen
 * @param {string} text
 * @param {Point} at
 * @param {string} colour
 */
export function drawText(pen, text, { x, y }, colour) {
  Object.assign(pen, { font: FONT, textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
  Object.assign(pen, { strokeStyle: INK.ground, fillStyle: colour });
  pen.setLineDash([]);
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/**
 * A warning sign.
 * @param {Pen} pen
 * @param {Point} at
 */
export function drawSuspect(pen, { x, y }) {
  polyline(
    pen,
    [-1, 0, 1].map((corner) => ({ x: x + 7 * corner, y: y + (corner ? 5 : -7) })),
  );
  pen.fillStyle = INK.stray;
  pen.fill();
  pen.fillStyle = INK.ground;
  pen.fillRect(x - 0.75, y - 3, 1.5, 4);
  pen.fillRect(x - 0.75, y + 2, 1.5, 1.5);
}
