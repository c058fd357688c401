// Draws one level of a zone.

/** @import { Box, Exit, Line, Picture, Place, Point, Room, Sheet, Target, Zone } from "./types" */

import { linkTo } from "./address.js";
import { camera, isOnScreen, toScreen } from "./camera.js";
import { beside, Occupancy, widthOf, wrap, write } from "./labels.js";
import { arrowhead, colourOf, edgeOf, ink, outline, ring, stroke, towards } from "./paint.js";
import { COMPASS } from "./sheet.js";

/** From this scale on, a room is a box with its title in it. */
const TITLED = 54;
/** With more rooms than this in view, they are only dots. */
const MOST_DETAILED = 2500;
/** The size of the text of a link to another zone, as in `atlas.css`, and its greatest width. */
const LINK = { size: 12, width: 170 };

/**
 * @param {Sheet} sheet
 * @param {number} level
 * @param {Room | undefined} chosen
 * @param {Exit[]} route
 * @returns {Picture}
 */
export function zoneMap(sheet, level, chosen, route) {
  const { places = [], lines = [] } = sheet.levels.get(level) ?? {};
  const [steps, passed] = [new Set(route), new Set(route.flatMap(({ from, to }) => [from, to]))];
  const hrefs = new Map();
  /** @param {Room} room */
  const hrefOf = (room) => hrefs.get(room) ?? hrefs.set(room, linkTo({ room: room.code })).get(room);

  /** @param {CanvasRenderingContext2D} pen */
  const draw = (pen) => {
    const shown = places.filter((place) => isOnScreen(toScreen(place), 200));
    const seen = lines.filter(crossesScreen);
    for (const line of seen)
      if (steps.has(line.exit)) stroke(pen, courseOf(line), ink.route, 4 * lineWidth());
    if (shown.length > MOST_DETAILED) return drawDots(pen, shown, seen);

    // The chosen room's lines go last, over their ways back.
    for (const isChosen of [false, true])
      for (const line of seen)
        if ((line.exit.from === chosen) === isChosen) drawLine(pen, sheet, line, isChosen);
    const taken = new Occupancy();
    for (const place of shown) taken.take(boxOf(place));
    const links = shown.flatMap((place) => placeLinks(pen, place, taken, steps, hrefOf));
    for (const place of shown) {
      if (passed.has(place.room)) ring(pen, boxOf(place), radiusOf(place), ink.route);
      drawRoom(pen, place);
      if (place.room === chosen) ring(pen, boxOf(place), radiusOf(place), ink.accent);
    }
    for (const line of seen) if (line.exit.door) drawDoor(pen, sheet, line);
    drawNames(pen, shown, taken, chosen);
    const rooms = shown.map((place) => ({
      ...boxOf(place),
      href: hrefOf(place.room),
      title: place.room.title,
    }));
    return [...rooms, ...links];
  };
  return { name: `${sheet.zone.index} ${level}`, points: places, legible: 76, draw };
}

function lineWidth() {
  return Math.min(2.2, Math.max(1, camera.scale / 30));
}

/** @param {Place} place */
function isTitled({ room, isCrowded }) {
  return !room.isJunction && camera.scale * (isCrowded ? 0.5 : 1) >= TITLED;
}

/** @param {Place} place */
function boxOf(place) {
  const step = camera.scale * (place.isCrowded ? 0.5 : 1);
  if (isTitled(place)) return { ...toScreen(place), width: step * 1.06, height: step * 0.7 };
  const side = place.room.isJunction ? Math.max(3, step * 0.14) : Math.max(5, step * 0.48);
  return { ...toScreen(place), width: side, height: side };
}

/** @param {Place} place */
function radiusOf(place) {
  return Math.min(6, boxOf(place).height / 5);
}

/** @param {Line} line */
function crossesScreen({ points }) {
  const pixels = points.map(toScreen);
  return (
    pixels.some(({ x }) => x > 0) &&
    pixels.some(({ x }) => x < camera.width) &&
    pixels.some(({ y }) => y > 0) &&
    pixels.some(({ y }) => y < camera.height)
  );
}

/** @param {Line} line */
function courseOf({ points, kind }) {
  const pixels = points.map(toScreen);
  if (kind !== "stub") return pixels;
  const from = boxOf(/** @type {Place} */ (points[0]));
  return [from, edgeOf(from, pixels[1], Math.max(4, camera.scale * 0.15))];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Place[]} places
 * @param {Line[]} lines
 */
function drawDots(pen, places, lines) {
  if (camera.scale > 4) for (const line of lines) stroke(pen, courseOf(line), ink.line, 1);
  const side = Math.max(1.5, camera.scale * 0.5);
  for (const place of places) {
    const { x, y } = toScreen(place);
    pen.fillStyle = colourOf(place.terrain);
    pen.fillRect(x - side / 2, y - side / 2, side, side);
  }
  return [];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Sheet} sheet
 * @param {Line} line
 * @param {boolean} isChosen
 */
function drawLine(pen, sheet, line, isChosen) {
  const [course, to] = [courseOf(line), sheet.places.get(line.exit.to)];
  const [colour, last] = [isChosen ? ink.accent : ink.line, course[course.length - 2]];
  stroke(pen, course, colour, lineWidth() * (isChosen ? 1.8 : 1), line.kind === "special" ? [1, 5] : []);
  if (!line.isOneWay || !to || camera.scale < 12) return;
  const size = Math.min(9, 3 + camera.scale / 14);
  const tip =
    line.kind === "stub" ? edgeOf({ ...course[1], width: 0, height: 0 }, last, -2) : edgeOf(boxOf(to), last);
  arrowhead(pen, last, tip, colour, size);
}

/**
 * A bar across the line. The two sides of one door between neighbours fall on the same spot.
 * @param {CanvasRenderingContext2D} pen
 * @param {Sheet} sheet
 * @param {Line} line
 */
function drawDoor(pen, sheet, line) {
  const [from, to] = [sheet.places.get(line.exit.from), sheet.places.get(line.exit.to)];
  if (!from || !to || camera.scale < 12) return;
  const [start, next] = courseOf(line);
  const isShort = line.points.length === 2 && line.kind !== "stub";
  const middle = isShort
    ? { x: (start.x + next.x) / 2, y: (start.y + next.y) / 2 }
    : edgeOf(boxOf(from), next, camera.scale * 0.07 + 2);
  doorBar(pen, start, middle, line.exit.door);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} from
 * @param {Point} middle
 * @param {Exit["door"]} door
 */
function doorBar(pen, from, middle, door) {
  const back = towards(middle, from, Math.min(7, 2 + camera.scale / 14));
  const [x, y] = [back.y - middle.y, middle.x - back.x];
  const bar = [1, -1].map((sign) => ({ x: middle.x + sign * x, y: middle.y + sign * y }));
  stroke(pen, bar, door === "locked" ? ink.bad : ink.door, 2.2 * lineWidth());
  if (door === "open") stroke(pen, bar, ink.paper, lineWidth());
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Place} place
 */
function drawRoom(pen, place) {
  const [box, colour, { room }] = [boxOf(place), colourOf(place.terrain), place];
  outline(pen, box, radiusOf(place));
  pen.fillStyle = ink.paper;
  pen.fill();
  Object.assign(pen, { fillStyle: colour, globalAlpha: isTitled(place) ? 0.3 : 1 });
  pen.fill();
  const border = room.isDeadly ? ink.bad : ink.line;
  Object.assign(pen, { strokeStyle: border, lineWidth: room.isDeadly ? 2.5 : 1, globalAlpha: 1 });
  pen.stroke();
  if (isTitled(place)) {
    const size = Math.min(14, Math.round(2 * (5.5 + box.width / 15)) / 2);
    const label = wrap(room.title, size, box.width - 4, Math.floor((box.height - 2) / (size * 1.15)));
    write(pen, label, box, { width: box.width - 4 });
  }
  if (box.height < 9) return;
  for (const [command, sign] of /** @type {const} */ ([
    ["up", -1],
    ["down", 1],
  ])) {
    const exit = room.exits.find((exit) => exit.command === command);
    if (!exit) continue;
    const size = Math.min(10, box.height * 0.42);
    const base = { x: box.x + box.width / 2 - size * 0.2, y: box.y + sign * (box.height / 2 - size * 0.7) };
    const colour = exit.door === "locked" ? ink.bad : exit.door ? ink.door : ink.text;
    arrowhead(pen, base, { x: base.x, y: base.y + sign * (size + 2) }, ink.paper, size + 3);
    arrowhead(pen, base, { x: base.x, y: base.y + sign * size }, colour, size);
  }
}

/**
 * Names the rooms that have no title in them, where there is space. A title that is in view many times is left out.
 * @param {CanvasRenderingContext2D} pen
 * @param {Place[]} places
 * @param {Occupancy} taken
 * @param {Room | undefined} chosen
 */
function drawNames(pen, places, taken, chosen) {
  const untitled = places.filter((place) => !isTitled(place) && !place.room.isJunction);
  /** @param {Place} place */
  const rank = ({ room }) => (room === chosen ? Infinity : room.exits.length);
  const named = new Set();
  for (const place of untitled.sort((a, b) => rank(b) - rank(a))) {
    if (named.has(place.room.title)) continue;
    const [box, label] = [boxOf(place), wrap(place.room.title, 11, 96, 2)];
    const spot = taken.takeFirst([...COMPASS.values()].slice(0, 4).map((way) => beside(box, way, label, 3)));
    if (!spot) continue;
    write(pen, label, spot, { halo: true });
    named.add(place.room.title);
  }
}

/**
 * A link for each other zone that a room leads to, as near as there is space to where its exit points.
 * @param {CanvasRenderingContext2D} pen
 * @param {Place} place
 * @param {Occupancy} taken
 * @param {Set<Exit>} steps
 * @param {(room: Room) => string} hrefOf
 * @returns {Target[]}
 */
function placeLinks(pen, place, taken, steps, hrefOf) {
  /** @type {Map<Zone, Exit>} */
  const leaving = new Map();
  for (const exit of place.room.exits)
    if (exit.to.zone !== place.room.zone && (steps.has(exit) || !leaving.has(exit.to.zone)))
      leaving.set(exit.to.zone, exit);
  return [...leaving].map(([zone, exit]) => {
    const [box, compass] = [boxOf(place), COMPASS.get(exit.command)];
    const wanted = compass ?? { x: 1, y: exit.command === "up" ? -1 : 1 };
    /** @param {Point} way */
    const fit = ({ x, y }) => (x * wanted.x + y * wanted.y) / Math.hypot(x, y);
    const ways = [...COMPASS.values()].sort((a, b) => fit(b) - fit(a));
    const name = ({ up: "↑ ", down: "↓ " }[String(exit.command)] ?? "") + zone.name;
    const size = { width: Math.min(LINK.width, widthOf(name, LINK.size) + 18), height: 22 };
    /** @param {Point[]} ways @param {number[]} gaps */
    const spots = (ways, gaps) => gaps.flatMap((gap) => ways.map((way) => beside(box, way, size, gap)));
    const near = Math.max(10, camera.scale * 0.2);
    /** @type {Box | undefined} */
    const free = taken.takeFirst([
      ...spots(ways.slice(0, 3), [near, near + 24]),
      ...spots(ways, [near, near + 24, near + 48]),
    ]);
    const spot = free ?? beside(box, wanted, { width: 14, height: 14 }, 0);
    if (steps.has(exit)) stroke(pen, [box, spot], ink.route, 4 * lineWidth());
    stroke(pen, [box, spot], ink.accent, lineWidth(), [2, 4]);
    if (exit.door && free) doorBar(pen, box, edgeOf(box, spot, near / 2), exit.door);
    const title = `${exit.command} to ${exit.to.title}, in ${zone.name}`;
    return { ...spot, href: hrefOf(exit.to), title, text: free ? name : "›" };
  });
}
