// The map: drawing a game on it, and finding what is under the pointer.

import { GAP, spreadOut } from "./crowding.js";
import { frameOf } from "./frame.js";
import { legend, nationOf, ownerOf } from "./game.js";
import { distanceField, PIXEL_RATIO } from "./icons.js";
import { style } from "./style.js";

/** @import { GeoJSONSource } from "maplibre-gl" */
/** @import { Game } from "./game.js" */
/** @import { Marker, Point } from "./types.js" */

/** A visit shows a region's spread at this many pixels, which is about a tenth of the region. */
const VISIT_SPREAD = 30;
/** The least and the most zoom of a visit. */
const [WIDEST_VISIT, CLOSEST_VISIT] = [4, 10];
/** So many spreads from its place, a marker is drawn at about the edge of its region. */
const REGION_SPREADS = 5;
/** The width of the world at zoom 0, in pixels. */
const TILE_SIZE = 512;
/** The furthest that a marker is drawn from its place, in pixels. */
const FURTHEST = 5 * GAP;

// This build of MapLibre runs its worker from a file, which a strict content security policy allows.
maplibregl.setWorkerUrl(new URL("../vendor/maplibre-gl/maplibre-gl-csp-worker.js", import.meta.url).href);

export const map = new maplibregl.Map({
  container: "map",
  style: style(legend.types),
  attributionControl: false,
  dragRotate: false,
  touchPitch: false,
  minZoom: -1,
});
map.touchZoomRotate.disableRotation();
map.keyboard.disableRotation();
map.addControl(new maplibregl.NavigationControl({ showCompass: false }));
await map.once("style.load");
for (const kind of legend.types) {
  map.addImage(kind.type, distanceField(kind), { sdf: true, pixelRatio: PIXEL_RATIO });
}

/** @type {Game | undefined} */
let drawn;
let frame = frameOf([], false);
/** What each region was last painted with, so that a turn repaints only those that changed. */
const painted = new Map();
/** @type {Map<string, Point>} Where each marker is drawn, by id. */
const spots = new Map();

/** @param {{type?: string}} marker */
const isCapital = (marker) => Number(marker.type === "capital");

map.on("zoomend", drawMarkers);

/**
 * @param {Game} game
 * @param {string | null | undefined} focus The nation to light up, or null for the land of none.
 */
export function draw(game, focus) {
  const isNew = game.regions !== drawn?.regions;
  drawn = game;
  if (isNew) drawRegions(game);
  for (const id of game.regions.keys()) {
    const owner = ownerOf(game.view.state, id);
    const paint = { color: nationOf(game.view.state, owner).color, focused: owner === focus };
    if (painted.get(id) !== JSON.stringify(paint)) map.setFeatureState({ source: "regions", id }, paint);
    painted.set(id, JSON.stringify(paint));
  }
  drawMarkers();
}

/**
 * Flies to a marker, or to the middle of a region, near enough to tell the region's markers apart.
 * @param {{marker?: Marker, regionKey: string}} place
 */
export function flyTo({ marker, regionKey }) {
  const target = marker ?? drawn?.regions.get(regionKey)?.anchor;
  if (!target) return;
  const zoom = map.getZoom() + Math.log2(VISIT_SPREAD / spreadInPixels(regionKey));
  map.easeTo({ center: placeOf(target), zoom: Math.max(WIDEST_VISIT, Math.min(zoom, CLOSEST_VISIT)) });
}

/**
 * The marker and the region at a point of the screen.
 * @param {import("maplibre-gl").Point} point
 * @returns {{marker?: Marker, regionKey?: string}}
 */
export function at(point) {
  const under = (/** @type {string} */ layer) =>
    map.queryRenderedFeatures(point, { layers: [layer] }).map(({ properties }) => properties);
  // An icon's box is larger than its picture, so the pointer may be in several.
  const distance = (/** @type {string} */ id) => {
    const { x, y } = map.project(spots.get(id) ?? [0, 0]);
    const across = Math.abs(x - point.x) % (TILE_SIZE * 2 ** map.getZoom());
    return Math.hypot(Math.min(across, TILE_SIZE * 2 ** map.getZoom() - across), y - point.y);
  };
  const [icon] = under("markers").sort(
    (a, b) => Math.round((distance(a.id) - distance(b.id)) / 4) || isCapital(b) - isCapital(a),
  );
  const id = (icon ?? under("labels")[0])?.id;
  const marker = drawn?.view.state.markers.find((each) => each.id === id);
  return { marker, regionKey: marker?.regionKey ?? under("owners")[0]?.regionKey };
}

/** @param {{lon: number, lat: number}} place */
function placeOf({ lon, lat }) {
  return frame.place([lon, lat]);
}

/** @param {string} regionKey */
function spreadInPixels(regionKey) {
  const { lon, lat, spread } = drawn?.regions.get(regionKey)?.anchor ?? { lon: 0, lat: 0, spread: 0 };
  return map.project(placeOf({ lon: lon + spread, lat })).x - map.project(placeOf({ lon, lat })).x;
}

/**
 * @param {string} source
 * @param {import("geojson").Feature[]} features
 */
function setFeatures(source, features) {
  /** @type {GeoJSONSource} */ (map.getSource(source)).setData({ type: "FeatureCollection", features });
}

/** @param {Game} game */
function drawRegions({ regions, view }) {
  frame = frameOf(regions.values(), view.rules.planar);
  painted.clear();
  const features = [...regions.values()].map(({ type, properties, geometry }) => {
    const coordinates = geometry.coordinates.map((rings) => rings.map((ring) => ring.map(frame.place)));
    return { type, properties, geometry: { ...geometry, coordinates } };
  });
  setFeatures("regions", features);
  map.setRenderWorldCopies(!view.rules.planar);
  map
    .resize()
    .fitBounds(frame.bounds, { padding: { top: 64, bottom: 72, left: 24, right: 24 }, animate: false });
}

/** From afar a marker stays on its region, even if it is hidden there. Nearer, being seen comes first. */
function drawMarkers() {
  const markers = (drawn?.view.state.markers ?? []).toSorted((a, b) => isCapital(b) - isCapital(a));
  const leastReach = Math.max(0, map.getZoom() - 2) * GAP;
  const pixels = markers.map((marker) => {
    const { x, y } = map.project(placeOf(marker));
    const reach = Math.max(leastReach, REGION_SPREADS * spreadInPixels(marker.regionKey));
    return { x, y, reach: Math.min(reach, FURTHEST) };
  });
  spots.clear();
  const features = spreadOut(pixels).map(({ x, y }, index) => {
    const { id, type, name } = markers[index];
    const coordinates = map.unproject([x, y]).toArray();
    spots.set(id, coordinates);
    /** @type {import("geojson").Feature} */
    const feature = {
      type: "Feature",
      geometry: { type: "Point", coordinates },
      properties: { id, type, name },
    };
    return feature;
  });
  setFeatures("markers", features);
}
