// A zone's rooms and lines in the units of the map, level by level.

/** @import { Exit, Line, Place, Point, Sheet, SheetData, Zone } from "./types" */

import { ASPECT } from "./camera.js";

/** @type {Map<string, Point>} */
export const COMPASS = new Map([
  ["south", { x: 0, y: 1 }],
  ["north", { x: 0, y: -1 }],
  ["east", { x: 1, y: 0 }],
  ["west", { x: -1, y: 0 }],
  ["southeast", { x: 1, y: 1 }],
  ["northeast", { x: 1, y: -1 }],
  ["southwest", { x: -1, y: 1 }],
  ["northwest", { x: -1, y: -1 }],
]);

/** An exit that the layout gave no line gets a straight one up to this many steps long. */
const LONGEST_CHORD = 5;

/**
 * @param {Zone} zone
 * @param {SheetData} data
 * @returns {Sheet}
 */
export function sheetOf(zone, { cells, terrains, texts, looks, lines }) {
  const taken = new Set(cells.map(String));
  const ways = [...COMPASS.values()];
  const touches = cells.map(([c, r, level]) =>
    ways.some(({ x, y }) => taken.has(`${c + x},${r + y},${level}`)),
  );
  // The solver puts rooms two cells apart, and many authors put them one apart.
  const pitch = 2 * touches.filter(Boolean).length > cells.length ? 1 : 2;
  /** @param {number[]} cell */
  const pointOf = ([column, row]) => ({ x: (column * ASPECT) / pitch, y: row / pitch });

  const all = zone.rooms.map((room, at) => ({
    ...pointOf(cells[at]),
    room,
    level: cells[at][2],
    terrain: terrains[at],
    text: texts[at],
    isCrowded: pitch === 2 && touches[at],
  }));
  /** @type {Map<Exit, Line>} */
  const routed = new Map();
  for (const [from, exit, to, back, corners] of lines) {
    const [points, isOneWay] = [[all[from], ...corners.map(pointOf), all[to]], back === null];
    const [onward, home] = [zone.rooms[from].exits[exit], zone.rooms[to].exits[back ?? -1]];
    routed.set(onward, { exit: onward, points, kind: "line", isOneWay });
    if (home) routed.set(home, { exit: home, points: [...points].reverse(), kind: "line", isOneWay });
  }

  const places = new Map(all.map((place) => [place.room, place]));
  const numbers = [...new Set(all.map((place) => place.level))].sort((a, b) => b - a);
  /** @type {Sheet["levels"]} */
  const levels = new Map(numbers.map((level) => [level, { places: [], lines: [] }]));
  for (const place of all) {
    const own = place.room.exits.flatMap(
      (exit) => routed.get(exit) ?? chord(exit, place, places.get(exit.to)),
    );
    levels.get(place.level)?.places.push(place);
    levels.get(place.level)?.lines.push(...own);
  }
  return {
    zone,
    places,
    levels,
    looks: new Map(looks.map(([room, exit, text]) => [zone.rooms[room].exits[exit], text])),
  };
}

/**
 * The line of an exit that the layout did not route, if it has one.
 * @param {Exit} exit
 * @param {Place} from
 * @param {Place | undefined} to
 * @returns {Line[]}
 */
function chord(exit, from, to) {
  const way = COMPASS.get(exit.command);
  const isOneWay = !exit.to.exits.some((back) => back.to === exit.from);
  if (!to) return [];
  if (to !== from && to.level === from.level) {
    const [x, y] = [(to.x - from.x) / ASPECT, to.y - from.y];
    const [isAhead, length] = [way && way.x * x + way.y * y > 0, Math.max(Math.abs(x), Math.abs(y))];
    const isTrue = way && Math.abs(x - way.x * length) + Math.abs(y - way.y * length) < 0.01;
    if (isTrue || (length <= LONGEST_CHORD && (isAhead || !way)))
      return [{ exit, points: [from, to], kind: way ? "line" : "special", isOneWay }];
  }
  if (!way) return [];
  const end = { x: from.x + way.x * ASPECT, y: from.y + way.y };
  return [{ exit, points: [from, end], kind: "stub", isOneWay: true }];
}
