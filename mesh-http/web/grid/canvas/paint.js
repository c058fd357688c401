// One tile of the map: the rules of the grid, then each layer's links and nodes, then the labels.

/** @import { Box, Point } from "../types.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Labels } from "./labels.js" */
/** @import { Pen } from "./marks.js" */

import { MARK } from "../scene.js";
import { drawLand } from "./land.js";
import { addSegment, drawLines, drawStubs, linesNear } from "./lines.js";
import { drawNode, drawText, INK, outline, radiusAt, stroke } from "./marks.js";

/**
 * @typedef {object} Layer
 * @property {Scene} scene
 * @property {Uint8Array | null} emphasis The nodes that are not dimmed, or null for all.
 * @property {boolean} [isGhost] Whether to draw only the emphasised nodes, in outline.
 * @property {number} [opacity]
 * @property {[Point, Point][]} [trails] The moves that lead to it.
 */

/**
 * @typedef {object} Tile
 * @property {Pen} pen
 * @property {number} size In CSS pixels.
 * @property {number} scale
 * @property {number} level
 * @property {Point} origin Its corner, in pixels from the grid's origin.
 * @property {Box} box The cells whose marks can reach into it.
 * @property {(point: Point) => Point} toTile
 */

const DIMMED = 0.16;
const LARGEST_MARK = 28;

/**
 * @param {Pick<Tile, "pen" | "size" | "scale" | "level" | "origin">} frame
 * @param {{layers: Layer[], labels: Labels, isRuled: boolean}} picture
 */
export function paintTile(frame, { layers, labels, isRuled }) {
  const { pen, size, scale, origin } = frame;
  const [left, top] = [(origin.x - LARGEST_MARK) / scale, (origin.y - LARGEST_MARK) / scale];
  const span = (size + 2 * LARGEST_MARK) / scale;
  /** @type {Tile} */
  const tile = {
    ...frame,
    box: { left, top, right: left + span, bottom: top + span },
    toTile: ({ x, y }) => ({ x: x * scale - origin.x, y: y * scale - origin.y }),
  };
  pen.fillStyle = INK.ground;
  pen.fillRect(0, 0, size, size);
  if (isRuled) drawLand(tile, layers[layers.length - 1].scene);
  if (isRuled) drawRules(tile);
  for (const layer of layers) drawLayer(tile, layer);
  pen.globalAlpha = layers.length > 1 ? 0.5 : 1;
  for (const { text, x, y, node } of labels.near(pen, tile.box)) {
    const marks = labels.scene.marks[node];
    const colour =
      marks & (MARK.hub | MARK.pinned) ? INK.chosen : marks & MARK.junction ? INK.portal : INK.text;
    drawText(pen, text, { x: x - origin.x, y: y - origin.y }, colour);
  }
}

/**
 * A line on every row and column, or on every fifth and so on when those are too close.
 * @param {Tile} tile
 */
function drawRules({ pen, size, scale, origin }) {
  const step = scale * 5 ** Math.max(0, Math.ceil(Math.log(14 / scale) / Math.log(5)));
  /** @param {number} start */
  const first = (start) => Math.ceil((start - 1) / step) * step - start;
  pen.fillStyle = INK.rule;
  for (let x = first(origin.x); x < size + 1; x += step) pen.fillRect(x - 0.5, 0, 1, size);
  for (let y = first(origin.y); y < size + 1; y += step) pen.fillRect(0, y - 0.5, size, 1);
}

/**
 * @param {Tile} tile
 * @param {Layer} layer
 */
function drawLayer(tile, layer) {
  const { scene, emphasis, isGhost, opacity = 1 } = layer;
  const [{ pen }, radius] = [tile, radiusAt(scene, tile.scale)];
  const [lines, nodes] = [linesNear(tile, layer), scene.within(tile.box, tile.level)];

  pen.globalAlpha = 0.3;
  pen.beginPath();
  for (const [from, to] of layer.trails ?? []) addSegment(tile, tile.toTile(from), tile.toTile(to));
  stroke(pen, INK.ghost, 1, [1, 3]);

  for (const bright of emphasis && !isGhost ? [0, 1] : [1]) {
    pen.globalAlpha = bright ? opacity : DIMMED;
    /** @param {number} line */
    const isDue = (line) => {
      const [a, b] = [emphasis?.[scene.lines[3 * line]] ?? 1, emphasis?.[scene.lines[3 * line + 1]] ?? 1];
      return (isGhost ? a | b : a & b) === bright;
    };
    for (const [kind, ofKind] of lines.entries()) drawLines(tile, layer, kind, ofKind.filter(isDue), radius);
    const due = nodes.filter((node) => (emphasis?.[node] ?? 1) === bright);
    drawStubs(tile, layer, due, radius);
    for (const node of due)
      (isGhost ? drawGhost : drawNode)(pen, tile.toTile(scene.at(node)), radius, scene.marks[node]);
  }
}

/** @type {typeof drawNode} */
export function drawGhost(pen, at, radius, marks) {
  outline(pen, at, radius, marks);
  pen.fillStyle = INK.ground;
  pen.fill();
  stroke(pen, INK.ghost, 1.3);
}
