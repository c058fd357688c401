// The strokes that both maps are made of. Positions and sizes are in pixels.

/** @import { Box, Point } from "./types" */

import { world } from "./data.js";

/** The colours of `atlas.css`. */
export const ink = {
  paper: "",
  text: "",
  faint: "",
  line: "",
  plain: "",
  accent: "",
  route: "",
  door: "",
  bad: "",
};

export function readInks() {
  const style = getComputedStyle(document.documentElement);
  for (const name of Object.keys(ink)) Object.assign(ink, { [name]: style.getPropertyValue(`--${name}`) });
}

/** @param {string} terrain */
export function colourOf(terrain) {
  return world.colours.get(terrain) ?? ink.plain;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 */
export function towards(from, to, distance) {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * Where a line from the middle of a box to a point leaves the box, and then `beyond` further.
 * @param {Box} box
 * @param {Point} to
 */
export function edgeOf(box, to, beyond = 0) {
  const [across, down] = [Math.abs(to.x - box.x), Math.abs(to.y - box.y)];
  const share = Math.min(box.width / 2 / across, box.height / 2 / down);
  return towards(box, to, (share * Math.hypot(across, down) || 0) + beyond);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} points
 * @param {string} colour
 * @param {number} width
 * @param {number[]} dashes
 */
export function stroke(pen, points, colour, width, dashes = []) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} from
 * @param {Point} tip
 * @param {string} colour
 * @param {number} size
 */
export function arrowhead(pen, from, tip, colour, size) {
  const base = towards(tip, from, size);
  const [x, y] = [(tip.y - base.y) * 0.55, (base.x - tip.x) * 0.55];
  pen.beginPath();
  pen.moveTo(tip.x, tip.y);
  pen.lineTo(base.x + x, base.y + y);
  pen.lineTo(base.x - x, base.y - y);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * Starts the path of a rounded box.
 * @param {CanvasRenderingContext2D} pen
 * @param {Box} box
 * @param {number} radius
 */
export function outline(pen, { x, y, width, height }, radius, grown = 0) {
  pen.beginPath();
  pen.roundRect(
    x - width / 2 - grown,
    y - height / 2 - grown,
    width + 2 * grown,
    height + 2 * grown,
    radius + grown,
  );
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Box} box
 * @param {number} radius
 * @param {string} colour
 */
export function ring(pen, box, radius, colour) {
  outline(pen, box, radius, 3);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 3 });
  pen.stroke();
}
