// The sea and the coasts, under the grid.

/** @import { Scene } from "../scene.js" */
/** @import { Tile } from "./paint.js" */

import { INK } from "./marks.js";

const SEA = "#0a1c30";
const COAST = "#2c4a66";

/** @type {WeakMap<Scene, Path2D>} */
const outlines = new WeakMap();

/** @param {number[][]} coasts */
function outline(coasts) {
  const path = new Path2D();
  for (const ring of coasts) {
    path.moveTo(ring[0], ring[1]);
    for (let at = 2; at < ring.length; at += 2) path.lineTo(ring[at], ring[at + 1]);
    path.closePath();
  }
  return path;
}

/**
 * @param {Tile} tile
 * @param {Scene} scene
 */
export function drawLand({ pen, size, scale, origin }, scene) {
  const { coasts } = scene.data;
  if (!coasts) return;
  const path = outlines.get(scene) ?? outline(coasts);
  outlines.set(scene, path);
  pen.save();
  pen.fillStyle = SEA;
  pen.fillRect(0, 0, size, size);
  pen.transform(scale, 0, 0, scale, -origin.x, -origin.y);
  Object.assign(pen, { fillStyle: INK.ground, strokeStyle: COAST, lineWidth: 1 / scale });
  pen.fill(path, "evenodd");
  pen.stroke(path);
  pen.restore();
}
