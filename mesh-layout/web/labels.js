// Names on the map: breaking them into lines, and keeping them off each other.

/** @import { Box, Point } from "./types" */

import { ink } from "./paint.js";

const LEADING = 1.15;
/** The side of the squares by which taken boxes are looked up, in pixels. */
const BUCKET = 64;

/** @type {Map<string, number>} The widths of words, for letters one pixel high. */
const widths = new Map();
const ruler = document.createElement("canvas").getContext("2d");

/** @param {number} size */
function fontOf(size) {
  return `500 ${size}px system-ui, sans-serif`;
}

/**
 * @param {string} text
 * @param {number} size
 */
export function widthOf(text, size) {
  if (ruler && !widths.has(text)) {
    ruler.font = fontOf(100);
    widths.set(text, ruler.measureText(text).width / 100);
  }
  return size * (widths.get(text) ?? 0);
}

/**
 * A text in lines of about a width. What does not fit in `most` of them becomes an ellipsis.
 * @param {string} text
 * @param {number} size
 * @param {number} width
 * @param {number} most
 */
export function wrap(text, size, width, most) {
  // A word that is far too long, as in a script with no spaces, is broken anywhere.
  /** @param {string} word */
  const pieces = (word) => (widthOf(word, size) > 1.4 * width ? [...word] : [word]);
  const lines = [""];
  for (const word of text.split(" ")) {
    for (const [at, piece] of pieces(word).entries()) {
      const last = lines.length - 1;
      const longer = lines[last] + (at === 0 && lines[last] ? " " : "") + piece;
      if (!lines[last] || widthOf(longer, size) <= width) lines[last] = longer;
      else if (lines.length < most) lines.push(piece);
      else return measured([...lines.slice(0, last), `${lines[last]}…`], size);
    }
  }
  return measured(lines, size);
}

/**
 * @param {string[]} lines
 * @param {number} size
 */
function measured(lines, size) {
  const width = Math.max(...lines.map((line) => widthOf(line, size)));
  return { lines, size, width, height: lines.length * size * LEADING };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{ lines: string[], size: number }} label
 * @param {Point} middle
 * @param {{ halo?: boolean, width?: number }} options A halo hides the lines behind it. It is squeezed to `width`.
 */
export function write(pen, { lines, size }, middle, { halo, width }) {
  Object.assign(pen, { font: fontOf(size), fillStyle: ink.text, strokeStyle: ink.paper, lineWidth: 3.5 });
  lines.forEach((line, at) => {
    const y = middle.y + (at - (lines.length - 1) / 2) * size * LEADING;
    if (halo) pen.strokeText(line, middle.x, y, width);
    pen.fillText(line, middle.x, y, width);
  });
}

/**
 * The box of this size that lies beside another in a direction.
 * @param {Box} box
 * @param {Point} way
 * @param {{ width: number, height: number }} size
 * @param {number} gap
 */
export function beside(box, way, { width, height }, gap) {
  const x = box.x + way.x * ((box.width + width) / 2 + gap);
  return { x, y: box.y + way.y * ((box.height + height) / 2 + gap), width, height };
}

/** The boxes that are taken on the screen. */
export class Occupancy {
  /** @type {Map<number, Box[]>} */
  buckets = new Map();

  /** @param {Box} box */
  *keys({ x, y, width, height }) {
    for (let row = Math.floor((y - height / 2) / BUCKET); row * BUCKET < y + height / 2; row++)
      for (let column = Math.floor((x - width / 2) / BUCKET); column * BUCKET < x + width / 2; column++)
        yield row * 4096 + column;
  }

  /** @param {Box} box */
  take(box) {
    for (const key of this.keys(box)) {
      const bucket = this.buckets.get(key) ?? [];
      bucket.push(box);
      this.buckets.set(key, bucket);
    }
  }

  /**
   * Takes the first of these that is free.
   * @param {Box[]} boxes
   */
  takeFirst(boxes) {
    const free = boxes.find((box) => {
      /** @param {Box} other */
      const overlaps = (other) =>
        2 * Math.abs(box.x - other.x) < box.width + other.width + 2 &&
        2 * Math.abs(box.y - other.y) < box.height + other.height;
      return ![...this.keys(box)].some((key) => this.buckets.get(key)?.some(overlaps));
    });
    if (free) this.take(free);
    return free;
  }
}
