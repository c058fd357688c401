// Shows what the address asks for.

/** @import { Exit, Room, Sheet, Zone } from "./types" */

import { address, linkOf, linkTo } from "./address.js";
import { loadRooms, loadWorld, loadZone, world } from "./data.js";
import { byId, count, fill, h, report } from "./dom.js";
import { finder } from "./finder.js";
import { onKey } from "./keys.js";
import { roomPanel, worldPanel, zonePanel } from "./panels.js";
import { showRoute, startRoutePanel } from "./route-panel.js";
import { sheetOf } from "./sheet.js";
import { present, startStage } from "./stage.js";
import { centreOf, worldMap } from "./world-map.js";
import { zoneMap } from "./zone-map.js";

/** @type {Zone | undefined} */
let shownZone;

async function showAddress() {
  const [hash, asked] = [location.hash, address()];
  await (asked.room || asked.from || asked.to ? loadRooms() : loadWorld());
  const room = world.rooms.get(asked.room ?? "");
  const named = room?.zone ?? world.zones.find((zone) => zone.id === asked.zone);
  const zone = named ?? (world.zones.length === 1 ? world.zones[0] : undefined);
  const sheet = zone && (await loadZone(zone, sheetOf));
  // The player has moved on while it loaded.
  if (hash !== location.hash) return;

  const lost = [asked.room, asked.from, asked.to].find((code) => code && !world.rooms.has(code));
  if (lost) report(`This atlas has no room ${lost}.`);
  else report(asked.zone && !named ? `This atlas has no zone ${asked.zone}.` : "");
  const hadFocus = document.activeElement;
  const route = showRoute(asked);
  if (sheet) showZone(sheet, room, asked.level, route);
  else showWorld(route);
  shownZone = zone;

  const names = [...new Set([room?.title, zone?.name, world.title])].filter(Boolean);
  document.title = names.join(" · ");
  fill(byId("spoken"), names[0]);
  byId("home").setAttribute("href", linkTo({}));
  // The link that was followed is gone, and the keyboard must not start again at the top of the page.
  if (!hadFocus?.isConnected) byId("canvas").focus();
  byId("pages").scrollTop = 0;
  document.body.dataset.shown = hash;
}

/** @param {Exit[]} route */
function showWorld(route) {
  fill(byId("detail"), worldPanel());
  fill(byId("trail"));
  fill(byId("levels"));
  const passed = route.flatMap(({ from, to }) => [centreOf(from.zone), centreOf(to.zone)]);
  present(worldMap(route), passed, false);
}

/**
 * @param {Sheet} sheet
 * @param {Room | undefined} room
 * @param {string | undefined} askedLevel
 * @param {Exit[]} route
 */
function showZone(sheet, room, askedLevel, route) {
  const { zone, places, levels } = sheet;
  const passed = route.flatMap(({ from, to }) => [from, to]).flatMap((room) => places.get(room) ?? []);
  const chosen = room && places.get(room);
  const [[fullest]] = [...levels].sort(([, a], [, b]) => b.places.length - a.places.length);
  const asked = [...levels.keys()].find((level) => String(level) === askedLevel);
  const level = chosen?.level ?? asked ?? passed[0]?.level ?? fullest;

  fill(byId("detail"), room ? roomPanel(sheet, room) : zonePanel(sheet));
  fill(
    byId("trail"),
    world.zones.length > 1 && [
      h("a", { href: linkTo({}) }, "All zones"),
      h("a", { href: linkOf(zone) }, zone.name),
    ],
  );
  const buttons = [...levels].map(([number, own]) => {
    const title = `Level ${number}, ${count(own.places.length, "room")}`;
    const className = passed.some((place) => place.level === number) ? "passed" : "";
    const href = linkTo({ zone: zone.id, level: String(number) });
    return h(
      "a",
      { href, title, className, "aria-label": title, "aria-current": number === level },
      `${number}`,
    );
  });
  fill(byId("levels"), levels.size > 1 && [h("span", {}, "Level"), ...buttons]);
  byId("levels").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  const focus = chosen ? [chosen] : passed.filter((place) => place.level === level);
  present(zoneMap(sheet, level, room, route), focus, zone === shownZone);
}

/** @param {Room | Zone} found */
function visit(found) {
  location.hash = linkOf(found);
  byId("canvas").focus();
}

fill(byId("search"), finder({ id: "find", label: "Find a room or zone", roomsOnly: false }, visit).element);
byId("fold").onclick = () => {
  byId("fold").setAttribute("aria-expanded", String(!byId("panel").classList.toggle("folded")));
};
startStage();
startRoutePanel();
addEventListener("keydown", onKey);
addEventListener("hashchange", () => showAddress().catch(report));
showAddress().catch(report);
