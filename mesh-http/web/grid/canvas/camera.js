// Which part of the grid is on the canvas.

/** @import { Point } from "../types.js" */

import { boundsOf } from "../scene.js";

const CLOSEST = 160;
const FLIGHT_MS = 260;

/** `x` and `y` are the cell at the middle, `scale` is pixels a cell, and the size is in CSS pixels. */
export const camera = {
  x: 0,
  y: 0,
  scale: 16,
  width: 1,
  height: 1,
  furthest: 4,
  flying: false,
  moved: () => {},
};

let flight = 0;

/** @param {Point} point */
export function toScreen({ x, y }) {
  return {
    x: (x - camera.x) * camera.scale + camera.width / 2,
    y: (y - camera.y) * camera.scale + camera.height / 2,
  };
}

/** @param {Point} pixel */
export function toGrid({ x, y }) {
  return {
    x: (x - camera.width / 2) / camera.scale + camera.x,
    y: (y - camera.height / 2) / camera.scale + camera.y,
  };
}

/** @param {Partial<Point & {scale: number}>} view */
export function jump(view) {
  cancelAnimationFrame(flight);
  Object.assign(camera, view, { flying: false });
  camera.moved();
}

/**
 * Zooms, and keeps what is under a pixel there.
 * @param {number} factor
 * @param {Point} pixel
 */
export function zoom(factor, pixel = { x: camera.width / 2, y: camera.height / 2 }) {
  const scale = Math.min(CLOSEST, Math.max(camera.furthest, camera.scale * factor));
  const [fixed, kept] = [toGrid(pixel), camera.scale / scale];
  jump({ scale, x: fixed.x + (camera.x - fixed.x) * kept, y: fixed.y + (camera.y - fixed.y) * kept });
}

/** @param {Point & {scale: number}} goal */
export function fly(goal) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return jump(goal);
  cancelAnimationFrame(flight);
  const [from, start] = [{ ...camera }, performance.now()];
  const advance = () => {
    const share = 1 - (1 - (performance.now() - start) / FLIGHT_MS) ** 3;
    if (share >= 1) return jump(goal);
    const scale = 1 / (1 / from.scale + (1 / goal.scale - 1 / from.scale) * share);
    jump({ scale, x: from.x + (goal.x - from.x) * share, y: from.y + (goal.y - from.y) * share });
    camera.flying = true;
    flight = requestAnimationFrame(advance);
  };
  advance();
}

/**
 * The view that holds these points, at no more than `closest` pixels a cell. It also lets the user zoom out
 * that far.
 * @param {Point[]} points
 * @param {number} closest
 */
export function framing(points, closest = 40) {
  const { left, top, right, bottom } = boundsOf(points);
  if (points.length === 0) return { x: 0, y: 0, scale: closest };
  const room = { x: Math.max(camera.width - 110, 50), y: Math.max(camera.height - 180, 50) };
  const scale = Math.min(closest, room.x / (right - left), room.y / (bottom - top));
  camera.furthest = Math.min(camera.furthest, scale / 2);
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
}

/** @param {Point} point */
export function isWellInView(point) {
  const { x, y } = toScreen(point);
  return x > 60 && y > 60 && x < camera.width - 60 && y < camera.height - 60;
}
