// Which part of the map is on the screen.

/** @import { Point } from "./types" */

/** A step east is this much longer than a step south, which leaves room for names. */
export const ASPECT = 1.35;
const LARGEST_SCALE = 220;

/** The point in the middle, the pixels of a step south, the least of those, and the size of the screen. */
export const camera = { x: 0, y: 0, scale: 1, least: 1, width: 0, height: 0 };

/** @param {Point} point */
export function toScreen({ x, y }) {
  return {
    x: (x - camera.x) * camera.scale + camera.width / 2,
    y: (y - camera.y) * camera.scale + camera.height / 2,
  };
}

/**
 * @param {Point} pixel
 * @param {number} margin How far past the edge still counts.
 */
export function isOnScreen({ x, y }, margin) {
  return x > -margin && y > -margin && x < camera.width + margin && y < camera.height + margin;
}

/** @param {Point} pixels */
export function pan({ x, y }) {
  camera.x -= x / camera.scale;
  camera.y -= y / camera.scale;
}

/**
 * @param {number} factor
 * @param {Point} pixel What stays where it is.
 */
export function zoom(factor, pixel = toScreen(camera)) {
  const offset = { x: pixel.x - camera.width / 2, y: pixel.y - camera.height / 2 };
  pan({ x: -offset.x, y: -offset.y });
  camera.scale = Math.min(LARGEST_SCALE, Math.max(camera.least, camera.scale * factor));
  pan(offset);
}

/**
 * The view that shows all these points, at no more than a scale.
 * @param {Point[]} points
 * @param {number} most
 */
export function viewOf(points, most) {
  /** @param {"x" | "y"} axis @param {number} pixels */
  const along = (axis, pixels) => {
    const low = points.reduce((low, point) => Math.min(low, point[axis]), Infinity);
    const high = points.reduce((high, point) => Math.max(high, point[axis]), -Infinity);
    return { middle: (low + high) / 2, scale: Math.max(pixels, 50) / (high - low + 1) };
  };
  if (points.length === 0) return { x: 0, y: 0, scale: most };
  const [across, down] = [along("x", camera.width * 0.88), along("y", camera.height - 70)];
  return { x: across.middle, y: down.middle, scale: Math.min(across.scale, down.scale, most) };
}
