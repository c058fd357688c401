// The two ends of a route, its speedwalk and its steps.

/** @import { Address, Exit, Room, Zone } from "./types" */

import { address, amend, linkOf, linkTo } from "./address.js";
import { world } from "./data.js";
import { byId, copyButton, count, fill, h } from "./dom.js";
import { finder } from "./finder.js";
import { findRoute, runs, speedwalk } from "./route.js";

const result = h("div", { id: "route-result" });
const ends = /** @type {const} */ (["from", "to"]).map((end) => {
  const kind = { id: `route-${end}`, label: end === "from" ? "From" : "To", roomsOnly: true };
  return { end, ...finder(kind, (found) => chooseEnd(end, found)) };
});
const locks = h("input", {
  type: "checkbox",
  onchange: () => amend({ locked: locks.checked ? "no" : undefined }),
});

export function startRoutePanel() {
  const swap = () => amend({ from: address().to ?? "", to: address().from ?? "" });
  const close = () => amend({ from: undefined, to: undefined, locked: undefined });
  fill(
    byId("route"),
    h(
      "div",
      { className: "buttons" },
      h("h2", {}, "Route"),
      h("button", { type: "button", onclick: swap }, "Reverse"),
      h("button", { type: "button", onclick: close }, "Close"),
    ),
    ends.map(({ element }) => element),
    h("label", {}, locks, "Avoid locked doors"),
    result,
  );
  byId("plan").onclick = () => {
    const { room = "", from = room, to = "" } = address();
    amend({ from, to });
    byId("route").hidden = false;
    ends[from ? 1 : 0].input.focus();
  };
}

/**
 * Once both ends are known, it turns to the map that shows the whole route.
 * @param {"from" | "to"} end
 * @param {Room | Zone} found
 */
function chooseEnd(end, found) {
  if (!("code" in found)) return;
  const other = world.rooms.get(address()[end === "from" ? "to" : "from"] ?? "");
  const zone = other?.zone === found.zone ? found.zone.id : undefined;
  amend({ [end]: found.code, zone, level: undefined, room: other ? undefined : found.code });
  (other ? byId("canvas") : ends[end === "from" ? 1 : 0].input).focus();
}

/**
 * Shows the route that an address asks for, and gives its steps.
 * @param {Address} asked
 */
export function showRoute(asked) {
  byId("route").hidden = asked.from === undefined && asked.to === undefined;
  locks.checked = asked.locked === "no";
  const [from, to] = ends.map(({ end, input }) => {
    const room = world.rooms.get(asked[end] ?? "");
    if (document.activeElement !== input) input.value = room?.title ?? "";
    return room;
  });
  const steps = from && to && findRoute(from, to, locks.checked);
  const why = !(from && to)
    ? "Search for both ends, or choose a room on the map and then “Route from here” or “Route to here”."
    : `No walk leads from ${from.title} to ${to.title}${locks.checked ? " without a locked door" : ""}.`;
  if (steps?.length) fill(result, summary(steps), legs(steps));
  else fill(result, h("p", { className: "faint" }, steps ? "You are there already." : why));
  return steps ?? [];
}

/** @param {Exit[]} steps */
function summary(steps) {
  const zones = new Set(steps.flatMap(({ from, to }) => [from.zone, to.zone])).size;
  const doors = ["closed", "locked"].flatMap((kind) => {
    const number = steps.filter(({ door }) => door === kind).length;
    return number > 0 ? count(number, `${kind} door`) : [];
  });
  const text = speedwalk(steps);
  return [
    h(
      "p",
      {},
      [count(steps.length, "step"), ...doors].join(", "),
      zones > 1 && [", through ", h("a", { href: linkTo({}) }, count(zones, "zone"))],
    ),
    h(
      "div",
      { className: "speedwalk" },
      h("output", { "aria-label": "Speedwalk" }, text),
      copyButton("Copy", () => text),
    ),
  ];
}

/** The steps zone by zone. A door that is shut starts a new row. @param {Exit[]} steps */
function legs(steps) {
  /** @param {Exit} exit */
  const isShut = ({ door }) => door === "closed" || door === "locked";
  /** @param {Exit[]} run */
  const row = (run) => {
    const [first, { to }] = [run[0], run[run.length - 1]];
    const command = run.length > 1 ? `${run.length} ${first.command}` : first.command;
    const door = isShut(first) && h("em", { className: first.door }, `${first.door} door first`);
    return h("li", {}, h("a", { href: linkOf(to) }, h("b", {}, command), h("span", {}, to.title, door)));
  };
  const parts = runs(steps, (a, b) => a.from.zone === b.from.zone).flatMap((leg) => [
    h("h3", {}, h("a", { href: linkOf(leg[0].from.zone) }, leg[0].from.zone.name)),
    h("ol", { className: "rows" }, runs(leg, (a, b) => a.command === b.command && !isShut(b)).map(row)),
  ]);
  const open = result.querySelector("details")?.open ?? true;
  return h("details", { open }, h("summary", {}, "Step by step"), parts);
}
