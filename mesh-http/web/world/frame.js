// Where a game's coordinates go on the map.

/** @import { Point, Region } from "./types.js" */

/** Half the longer side of a flat map, in degrees at the equator. */
const HALF_SPAN = 40;
/** Mercator draws the poles far too large to be worth fitting. */
const [SOUTHMOST, NORTHMOST] = [-58, 78];

/**
 * The map draws only degrees. A flat map is scaled into them, and then undoes Mercator's stretch.
 * @param {Iterable<Region>} regions
 * @param {boolean} planar
 * @returns {{place: (point: Point) => Point, bounds: [Point, Point]}}
 */
export function frameOf(regions, planar) {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  /** The same span, with longitudes from 0° to 360°. */
  let [first, last] = [Infinity, -Infinity];
  for (const region of regions) {
    for (const [x, y] of region.geometry.coordinates.flat(2)) {
      first = Math.min(first, x < 0 ? x + 360 : x);
      last = Math.max(last, x < 0 ? x + 360 : x);
      [west, east, south, north] = [
        Math.min(west, x),
        Math.max(east, x),
        Math.min(south, y),
        Math.max(north, y),
      ];
    }
  }
  // Regions are cut at the antimeridian, so a map of the Pacific would seem as wide as the world.
  if (!planar && east - west > 180 && last - first < 180) [west, east] = [first, last];
  if (west > east) [west, south, east, north] = [-180, -90, 180, 90];
  if (!planar && north - south > NORTHMOST - SOUTHMOST) [south, north] = [SOUTHMOST, NORTHMOST];

  const scale = (2 * HALF_SPAN) / (Math.max(east - west, north - south) || 1);
  const radian = Math.PI / 180;
  /** @type {(point: Point) => Point} */
  const place = planar
    ? ([x, y]) => [
        (x - (west + east) / 2) * scale,
        Math.atan(Math.sinh((y - (south + north) / 2) * scale * radian)) / radian,
      ]
    : ([lon, lat]) => [lon, Math.max(-90, Math.min(90, lat))];
  return { place, bounds: [place([west, south]), place([east, north])] };
}
