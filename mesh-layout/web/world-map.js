// Draws the zones, and how they join.

/** @import { Exit, Picture, Zone } from "./types" */

import { linkOf } from "./address.js";
import { ASPECT, camera, isOnScreen, toScreen } from "./camera.js";
import { world } from "./data.js";
import { count } from "./dom.js";
import { beside, Occupancy, wrap, write } from "./labels.js";
import { arrowhead, colourOf, ink, outline, ring, stroke, towards } from "./paint.js";
import { COMPASS } from "./sheet.js";

/** @param {Zone} zone */
export function centreOf({ cell: [column, row] }) {
  return { x: column * ASPECT, y: row };
}

/**
 * @param {Exit[]} route
 * @returns {Picture}
 */
export function worldMap(route) {
  const passed = new Set(route.flatMap(({ from, to }) => [from.zone, to.zone]));
  /** @param {Zone} zone */
  const weight = (zone) => (passed.has(zone) ? 1e9 : 0) + zone.size + 40 * zone.onward.length;
  const zones = [...world.zones].sort((a, b) => weight(b) - weight(a));
  const largest = zones.reduce((most, zone) => Math.max(most, zone.size), 1);
  const hrefs = new Map(zones.map((zone) => [zone, linkOf(zone)]));

  /** Its area grows with its rooms. @param {Zone} zone */
  const discOf = (zone) => {
    const width = Math.max(5, Math.min(camera.scale, 130) * (0.12 + 0.26 * Math.sqrt(zone.size / largest)));
    return { ...toScreen(centreOf(zone)), width, height: width };
  };

  /** @param {CanvasRenderingContext2D} pen */
  const draw = (pen) => {
    for (const { from, to } of route)
      if (from.zone !== to.zone) stroke(pen, [discOf(from.zone), discOf(to.zone)], ink.route, 8);
    for (const zone of zones) {
      for (const other of zone.onward) {
        const [from, to, isOneWay] = [discOf(zone), discOf(other), !other.onward.includes(zone)];
        if (isOneWay) stroke(pen, [from, to], ink.line, 0.8, [3, 4]);
        else if (zone.index < other.index) stroke(pen, [from, to], ink.line, 1.5);
        if (isOneWay)
          arrowhead(pen, from, towards(to, from, to.width / 2), ink.line, Math.min(8, camera.scale / 6));
      }
    }
    const [shown, taken] = [zones.filter((zone) => isOnScreen(discOf(zone), 100)), new Occupancy()];
    for (const zone of shown) {
      const disc = discOf(zone);
      if (passed.has(zone)) ring(pen, disc, disc.width / 2, ink.route);
      outline(pen, disc, disc.width / 2);
      Object.assign(pen, { fillStyle: colourOf(zone.terrain), strokeStyle: ink.line, lineWidth: 1 });
      pen.fill();
      pen.stroke();
      taken.take(disc);
    }
    const size = Math.min(14, Math.max(10, Math.round(camera.scale / 6.5)));
    return shown.flatMap((zone) => {
      const [disc, label] = [discOf(zone), wrap(zone.name, size, Math.max(64, camera.scale * ASPECT - 6), 2)];
      const spots = [...COMPASS.values()].slice(0, 4).map((way) => beside(disc, way, label, 2));
      const spot = taken.takeFirst(spots.filter(({ x }) => Math.min(x, camera.width - x) >= label.width / 2));
      if (spot) write(pen, label, spot, { halo: true });
      const link = { href: hrefs.get(zone) ?? "", title: `${zone.name}, ${count(zone.size, "room")}` };
      return [disc, spot].flatMap((box) => (box ? { ...box, ...link } : []));
    });
  };
  return { name: "world", points: zones.map(centreOf), legible: 110, draw };
}
