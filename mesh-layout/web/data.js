// Loads the world, each part when it is first needed. The parts are scripts, as a page on file:// may not fetch.

/** @import { Room, RoomsData, SheetData, WorldData, Zone } from "./types" */

import { h } from "./dom.js";

const DOORS = /** @type {const} */ (["", "open", "closed", "locked"]);

export const world = {
  title: "",
  /** @type {Zone[]} */
  zones: [],
  /** @type {Map<string, string>} */
  colours: new Map(),
  /** @type {Map<string, Room>} By code. It is empty until `loadRooms` is done. */
  rooms: new Map(),
};

/** @type {Map<string, unknown>} */
const delivered = new Map();
Object.assign(window, { atlasData: delivered.set.bind(delivered) });

/** @type {Map<string, Promise<any>>} */
const requests = new Map();

/**
 * Loads a file once, and keeps what `shape` makes of it. One that fails is tried again the next time.
 * @template Data, Shaped
 * @param {string} name
 * @param {(data: Data) => Shaped} shape
 * @returns {Promise<Shaped>}
 */
function load(name, shape) {
  const start = async () => {
    const src = `${name}.js?${document.documentElement.dataset.edition}`;
    await new Promise((done) => document.head.append(h("script", { src, onload: done, onerror: done })));
    const data = /** @type {Data} */ (delivered.get(name));
    if (delivered.delete(name)) return shape(data);
    requests.delete(name);
    throw new Error(`${name}.js could not be loaded. Reload the page to try again.`);
  };
  const request = requests.get(name) ?? start();
  requests.set(name, request);
  return request;
}

export function loadWorld() {
  return load("world", (/** @type {WorldData} */ { title, zones, joins, colours }) => {
    world.title = title;
    world.colours = new Map(colours);
    world.zones = zones.map((zone, index) => ({
      ...zone,
      index,
      size: zone.rooms,
      onward: [],
      inward: [],
      rooms: [],
    }));
    for (const [first, second, ...exits] of joins) {
      const ends = [world.zones[first], world.zones[second]];
      for (const end of [0, 1].filter((end) => exits[end] > 0)) {
        ends[end].onward.push(ends[1 - end]);
        ends[1 - end].inward.push(ends[end]);
      }
    }
  });
}

export async function loadRooms() {
  await loadWorld();
  return load("rooms", (/** @type {RoomsData} */ { codes, titles, exits, commands, deadly, junctions }) => {
    /** @type {Room[]} */
    const rooms = [];
    for (const zone of world.zones) {
      while (zone.rooms.length < zone.size) {
        const [code, title] = [codes[rooms.length], titles[rooms.length]];
        const room = { code, title, zone, exits: [], isDeadly: false, isJunction: false };
        rooms.push(room);
        zone.rooms.push(room);
        world.rooms.set(code, room);
      }
    }
    rooms.forEach((from, index) => {
      for (let at = 0, own = exits[index]; at < own.length; at += 3)
        from.exits.push({
          from,
          command: commands[own[at]],
          to: rooms[own[at + 1]],
          door: DOORS[own[at + 2]],
        });
    });
    for (const index of deadly) rooms[index].isDeadly = true;
    for (const index of junctions) rooms[index].isJunction = true;
  });
}

/**
 * @template Shaped
 * @param {Zone} zone
 * @param {(zone: Zone, data: SheetData) => Shaped} shape
 */
export async function loadZone(zone, shape) {
  await loadRooms();
  return load(`zone-${zone.index}`, (/** @type {SheetData} */ data) => shape(zone, data));
}
