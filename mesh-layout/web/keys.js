// The keyboard.

import { address, linkOf, linkTo } from "./address.js";
import { pan } from "./camera.js";
import { world } from "./data.js";
import { byId } from "./dom.js";
import { COMPASS } from "./sheet.js";
import { redraw, showAll, zoomBy } from "./stage.js";

const PAN_PIXELS = 80;

/** @type {Record<string, string | undefined>} By the key's code, so that the number pad is a compass. */
const WALKS = {
  ArrowUp: "north",
  ArrowRight: "east",
  ArrowDown: "south",
  ArrowLeft: "west",
  PageUp: "up",
  PageDown: "down",
  Numpad8: "north",
  Numpad9: "northeast",
  Numpad6: "east",
  Numpad3: "southeast",
  Numpad2: "south",
  Numpad1: "southwest",
  Numpad4: "west",
  Numpad7: "northwest",
};

/** @type {Record<string, (() => void) | undefined>} */
const SHORTCUTS = {
  "/": () => byId("find").focus(),
  "+": () => zoomBy(1.5),
  "=": () => zoomBy(1.5),
  "-": () => zoomBy(1 / 1.5),
  0: showAll,
  Escape() {
    const room = world.rooms.get(address().room ?? "");
    location.hash = room ? linkOf(room.zone) : linkTo({});
  },
};

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { target, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey || target instanceof HTMLInputElement) return;
  // In the panel, the arrows scroll.
  const command = target instanceof Node && byId("panel").contains(target) ? undefined : WALKS[event.code];
  const action = command ? () => move(command, event.shiftKey) : SHORTCUTS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * Takes the chosen room's exit. With no room chosen, or with the shift key, it moves the map.
 * @param {string} command
 * @param {boolean} movesMap
 */
function move(command, movesMap) {
  const [room, way] = [world.rooms.get(address().room ?? ""), COMPASS.get(command)];
  if (room && !movesMap) {
    const exit = room.exits.find((exit) => exit.command === command);
    if (exit) location.hash = linkOf(exit.to);
  } else if (way) {
    pan({ x: -way.x * PAN_PIXELS, y: -way.y * PAN_PIXELS });
    redraw();
  } else {
    const level = byId("levels").querySelector("[aria-current=true]");
    const next = command === "up" ? level?.previousElementSibling : level?.nextElementSibling;
    if (next instanceof HTMLAnchorElement) next.click();
  }
}
