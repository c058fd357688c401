// What stands beside the map: the list of zones, a zone, or a room.

/** @import { Exit, Room, Sheet, Zone } from "./types" */

import { amend, hashOf, linkOf } from "./address.js";
import { world } from "./data.js";
import { copyButton, count, h } from "./dom.js";

/** A zone's list stops here. The search finds the others. */
const MOST_LISTED = 1000;

const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/** @param {string} terrain */
function swatch(terrain) {
  const dot = h("i", { className: "swatch" });
  dot.style.background = world.colours.get(terrain) ?? "";
  return dot;
}

/**
 * @param {string} heading
 * @param {Zone[]} zones
 */
function zoneList(heading, zones) {
  /** @param {Zone} zone */
  const bare = (zone) => zone.name.replace(/^(the|an?) /i, "");
  /** @param {Zone} zone */
  const row = (zone) =>
    h(
      "a",
      { href: linkOf(zone) },
      swatch(zone.terrain),
      h("span", {}, zone.name),
      h("small", {}, `${zone.size}`),
    );
  return list(heading, [...zones].sort((a, b) => collator.compare(bare(a), bare(b))).map(row));
}

/**
 * @param {string} heading
 * @param {HTMLElement[]} rows
 */
function list(heading, rows) {
  const items = rows.map((row) => h("li", {}, row));
  return rows.length > 0
    ? [h("h3", {}, heading), h("ul", { className: "rows", "aria-label": heading }, items)]
    : [];
}

/**
 * @param {string[]} terrains
 * @param {[mark: string, meaning: string][]} marks
 */
function legend(terrains, marks) {
  const known = [...new Set(terrains)].filter((terrain) => world.colours.has(terrain)).sort();
  return h(
    "ul",
    { className: "legend", "aria-label": "Key" },
    known.map((terrain) => h("li", {}, swatch(terrain), terrain)),
    marks.map(([mark, meaning]) => h("li", {}, h("i", { className: `mark ${mark}` }), meaning)),
  );
}

function keyHelp() {
  const keys = [
    ["/", "search"],
    ["Arrows", "walk from a room, or move the map"],
    ["Page Up, Page Down", "go up or down"],
    ["+ − 0", "zoom in, zoom out, show all"],
    ["Esc", "back to the zone, and then to all zones"],
  ];
  const rows = keys.map(([key, meaning]) => h("p", {}, h("kbd", {}, key), ` ${meaning}`));
  return h("details", { className: "keys" }, h("summary", {}, "Keys"), rows);
}

export function worldPanel() {
  const { zones } = world;
  const rooms = zones.reduce((sum, zone) => sum + zone.size, 0);
  /** @param {Zone} zone */
  const isJoined = (zone) => zone.onward.length + zone.inward.length > 0;
  const hasOneWay = zones.some((zone) => zone.onward.some((other) => !other.onward.includes(zone)));
  return [
    h("h2", {}, "All zones"),
    h("p", { className: "faint" }, `${count(zones.length, "zone")}, ${count(rooms, "room")}`),
    legend(
      zones.map((zone) => zone.terrain),
      hasOneWay ? [["one-way", "one way"]] : [],
    ),
    keyHelp(),
    ...zoneList("Joined by exits", zones.filter(isJoined)),
    ...zoneList(
      "On their own",
      zones.filter((zone) => !isJoined(zone)),
    ),
  ];
}

/** @param {Sheet} sheet */
export function zonePanel({ zone, places, levels }) {
  const exits = zone.rooms.flatMap((room) => room.exits);
  const lines = [...levels.values()].flatMap((level) => level.lines);
  /** @type {[boolean, string, string][]} */
  const marks = [
    [exits.some(({ door }) => door === "open" || door === "closed"), "door", "door"],
    [exits.some(({ door }) => door === "locked"), "locked", "locked door"],
    [exits.some(({ command }) => command === "up"), "up", "up"],
    [exits.some(({ command }) => command === "down"), "down", "down"],
    [lines.some(({ isOneWay }) => isOneWay), "one-way", "one way, or far"],
    [lines.some(({ kind }) => kind === "special"), "special", "other exit"],
    [zone.rooms.some((room) => room.isDeadly), "deadly", "death trap"],
  ];
  const listed = [...places.values()].filter(({ room }) => !room.isJunction);
  const rows = listed
    .slice(0, MOST_LISTED)
    .map(({ room, terrain }) =>
      h("a", { href: linkOf(room) }, swatch(terrain), h("span", {}, room.title), h("small", {}, room.code)),
    );
  return [
    h("h2", {}, zone.name),
    h("p", { className: "faint" }, `${count(zone.size, "room")} on ${count(levels.size, "level")}`),
    legend(
      listed.map((place) => place.terrain),
      marks.filter(([isUsed]) => isUsed).map(([, mark, meaning]) => [mark, meaning]),
    ),
    keyHelp(),
    ...zoneList("Leads to", zone.onward),
    ...zoneList(
      "Reached one way from",
      zone.inward.filter((other) => !zone.onward.includes(other)),
    ),
    ...list(listed.length > rows.length ? `The first ${count(rows.length, "room")}` : "Rooms", rows),
  ];
}

/**
 * MUDs break their lines for a terminal, so prose is set afresh. A drawing or a table keeps its lines.
 * @param {string} text
 */
function passage(text) {
  const isDrawn = text.split("\n").filter((line) => /\S {4,}\S|[-_=|/\\*#+~]{4,}/.test(line)).length > 1;
  if (isDrawn) return [h("pre", {}, text)];
  const paragraphs = text.split(/\n(?=\s)/).filter((paragraph) => paragraph.trim());
  return paragraphs.map((paragraph) => h("p", { className: "prose" }, paragraph));
}

/**
 * @param {Sheet} sheet
 * @param {Room} room
 */
export function roomPanel(sheet, room) {
  const place = sheet.places.get(room);
  /** @param {Exit} exit */
  const row = (exit) => {
    const { command, to, door } = exit;
    const notes = [
      to.zone !== room.zone && h("em", { className: "zone" }, to.zone.name),
      door && h("em", { className: door }, `${door} door`),
      to.isDeadly && h("em", { className: "locked" }, "death trap"),
      sheet.looks.has(exit) && h("small", {}, sheet.looks.get(exit)),
    ];
    return h("a", { href: linkOf(to) }, h("b", {}, command), h("span", {}, to.title, notes));
  };
  /** @param {"from" | "to"} end */
  const endButton = (end) =>
    h("button", { type: "button", onclick: () => amend({ [end]: room.code }) }, `Route ${end} here`);
  return [
    h("h2", {}, room.title),
    h(
      "p",
      { className: "faint" },
      h("a", { href: linkOf(room.zone) }, room.zone.name),
      ["", room.code, place?.terrain, room.isDeadly && "death trap"]
        .filter((part, at) => part || !at)
        .join(" · "),
    ),
    ...passage(place?.text ?? ""),
    h(
      "div",
      { className: "buttons" },
      endButton("from"),
      endButton("to"),
      copyButton("Copy link", () => new URL(hashOf({ room: room.code }), location.href).href),
    ),
    ...list("Exits", room.exits.map(row)),
    room.exits.length === 0 && h("p", { className: "faint" }, "No exits."),
  ];
}
