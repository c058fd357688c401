// A world as the server sends it for drawing. A node is its position in `codes`.

/** @import { Box, Cell, Point, SceneData, Side, Way } from "./types.js" */

/** The bits of a node's marks, as `src/world/scene.rs` sets them. */
export const MARK = {
  degree: 7,
  junction: 8,
  hub: 16,
  pinned: 32,
  unreachable: 64,
  broken: 128,
  phantom: 256,
  misplaced: 512,
};

export const LINE = { sound: 0, broken: 1, phantom: 2, portal: 3, oneWay: 4 };

/** @type {Record<Side, Point & {word: string, opposite: Side}>} */
export const SIDES = {
  N: { x: 0, y: -1, word: "north", opposite: "S" },
  E: { x: 1, y: 0, word: "east", opposite: "W" },
  S: { x: 0, y: 1, word: "south", opposite: "N" },
  W: { x: -1, y: 0, word: "west", opposite: "E" },
};
export const COMPASS = /** @type {Side[]} */ (Object.keys(SIDES));

/** @type {Record<Way, {word: string, opposite: Way}>} */
export const WAYS = { ...SIDES, U: { word: "up", opposite: "D" }, D: { word: "down", opposite: "U" } };

/**
 * @param {string} way
 * @returns {way is Side}
 */
export const isSide = (way) => Object.hasOwn(SIDES, way);

/** The key of every direction that an exit can have. */
export const DIRECTIONS = [...Object.keys(WAYS), "NE", "SE", "SW", "NW", "IN", "OUT"];

/** @param {string} key */
export const wordOf = (key) => (Object.hasOwn(WAYS, key) ? WAYS[/** @type {Way} */ (key)].word : key);

/** @param {Cell} cell */
export const pointOf = (cell) => ({ x: cell.c, y: cell.r });

/**
 * @param {Point[]} points
 * @returns {Box}
 */
export function boundsOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export class Scene {
  /** @param {SceneData} data */
  constructor(data) {
    this.data = data;
    this.codes = data.codes;
    this.labels = data.labels;
    /** Columns and rows, which are NaN for a node that has no cell. */
    this.x = new Float64Array(data.columns.map((column) => column ?? Number.NaN));
    this.y = new Float64Array(data.rows.map((row) => row ?? Number.NaN));
    this.levels = new Int32Array(data.levels);
    this.marks = new Uint16Array(data.marks);
    this.lines = new Int32Array(data.lines);
    /** @type {Map<string | null, number>} */
    this.nodes = new Map(data.codes.map((code, node) => [code, node]));
    this.floors = [...new Set(data.levels)].sort((a, b) => b - a);
    /** Whether there are nodes, and none has a cell. */
    this.isBlank = this.x.length > 0 && this.x.every(Number.isNaN);
    this.zones = (data.zones ?? []).map(([id, name]) => ({ id, name }));
    this.spacing = this.usualLength();
    /** @type {Map<number, Side[]>} */
    this.stubs = new Map();
    for (const [node, side] of data.stubs) this.stubs.set(node, [...(this.stubs.get(node) ?? []), side]);
    /** For each node, 1 if a portal joins it to a higher level, plus 2 if to a lower one. */
    this.stairs = new Uint8Array(this.codes.length);
    for (let at = 0; this.floors.length > 1 && at < this.lines.length; at += 3) {
      const [lower, upper] = [this.lines[at], this.lines[at + 1]].sort(
        (a, b) => this.levels[a] - this.levels[b],
      );
      if (this.levels[lower] === this.levels[upper]) continue;
      this.stairs[lower] |= 1;
      this.stairs[upper] |= 2;
    }
    /** The bounds of each line that has corners. */
    this.detours = /** @type {(Box | undefined)[]} */ (new Array(this.lines.length / 3).fill(undefined));
    for (const line of Object.keys(data.corners).map(Number))
      this.detours[line] = boundsOf(this.course(line));
  }

  static empty() {
    return new Scene({
      codes: [],
      labels: [],
      rows: [],
      columns: [],
      levels: [],
      marks: [],
      lines: [],
      corners: {},
      stubs: [],
    });
  }

  /** The median length of a sound link, from a sample. */
  usualLength() {
    const lengths = [];
    const stride = 3 * Math.ceil(this.lines.length / 3000);
    for (let at = 0; at < this.lines.length; at += stride) {
      const [a, b, kind] = this.lines.subarray(at, at + 3);
      if (kind === LINE.sound) lengths.push(Math.hypot(this.x[a] - this.x[b], this.y[a] - this.y[b]) || 1);
    }
    return lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? 2;
  }

  /**
   * Where a node stands, if it exists and has a cell.
   * @param {string | null} code
   * @returns {Point | undefined}
   */
  point(code) {
    const node = this.nodes.get(code);
    return node === undefined || Number.isNaN(this.x[node]) ? undefined : this.at(node);
  }

  /** @param {number} node */
  at(node) {
    return { x: this.x[node], y: this.y[node] };
  }

  /**
   * A line's ends, and its corners between them.
   * @param {number} line
   */
  course(line) {
    const [from, to] = [this.at(this.lines[3 * line]), this.at(this.lines[3 * line + 1])];
    const corners = this.data.corners[line];
    return corners ? [from, ...corners.map(pointOf), to] : [from, to];
  }

  /**
   * Whether a line's corners may take it into a box.
   * @param {number} line
   * @param {Box} box
   */
  reaches(line, box) {
    const own = this.detours[line];
    return (
      own && own.right >= box.left && own.left <= box.right && own.bottom >= box.top && own.top <= box.bottom
    );
  }

  /** @param {string} code */
  label(code) {
    return this.labels[this.nodes.get(code) ?? -1] ?? code;
  }

  /**
   * A node's zone, in a scene of the whole world.
   * @param {string} code
   * @returns {{id: string, name: string} | undefined}
   */
  zone(code) {
    return this.zones[this.data.zoneOf?.[this.nodes.get(code) ?? -1] ?? -1];
  }

  /** @param {string | null} code */
  level(code) {
    return this.levels[this.nodes.get(code) ?? 0] ?? 0;
  }

  /** The level that has the most nodes. */
  fullestLevel() {
    const sizes = this.floors.map((floor) => this.where((node) => this.levels[node] === floor).length);
    return this.floors[sizes.indexOf(Math.max(...sizes))] ?? 0;
  }

  /**
   * The nodes that pass a test.
   * @param {(node: number) => unknown} test
   */
  where(test) {
    const nodes = [];
    for (let node = 0; node < this.codes.length; node++) if (test(node)) nodes.push(node);
    return nodes;
  }

  /**
   * The nodes that stand where they did not in an earlier scene.
   * @param {Scene} earlier
   */
  movedSince(earlier) {
    return this.where((node) => {
      const was = earlier.point(this.codes[node]);
      return !Number.isNaN(this.x[node]) && (was?.x !== this.x[node] || was.y !== this.y[node]);
    });
  }

  /**
   * @param {Box} box
   * @param {number} level
   */
  within({ left, top, right, bottom }, level) {
    const { x, y, levels } = this;
    const nodes = [];
    for (let node = 0; node < x.length; node++) {
      const inside = x[node] >= left && x[node] <= right && y[node] >= top && y[node] <= bottom;
      if (inside && levels[node] === level) nodes.push(node);
    }
    return nodes;
  }

  /**
   * The code of the node on a level that costs least, unless every cost is infinite.
   * @param {Point} from
   * @param {number} level
   * @param {(dx: number, dy: number) => number} cost
   * @returns {string | undefined}
   */
  nearest(from, level, cost) {
    let [best, least] = [-1, Infinity];
    for (let node = 0; node < this.x.length; node++) {
      const own = cost(this.x[node] - from.x, this.y[node] - from.y);
      if (own < least && this.levels[node] === level) [best, least] = [node, own];
    }
    return this.codes[best];
  }

  /**
   * The nodes at the other ends of each node's links and portals.
   * @returns {number[][]}
   */
  neighbours() {
    const neighbours = this.codes.map(() => /** @type {number[]} */ ([]));
    for (let at = 0; at < this.lines.length; at += 3) {
      if (this.lines[at + 2] === LINE.phantom) continue;
      neighbours[this.lines[at]].push(this.lines[at + 1]);
      neighbours[this.lines[at + 1]].push(this.lines[at]);
    }
    return neighbours;
  }
}
