// The layers of the map: the choropleth of owners, and above it the markers.

/** @import { ExpressionSpecification, StyleSpecification } from "maplibre-gl" */
/** @import { Kind } from "./types.js" */

const SEA = "#070c13";

/**
 * It names no glyph server, so the browser's own fonts draw the labels and nothing is fetched.
 * @param {Kind[]} kinds
 * @returns {StyleSpecification}
 */
export function style(kinds) {
  const colors = kinds.flatMap((kind) => [kind.type, kind.color]);
  const byType = /** @type {ExpressionSpecification} */ (
    /** @type {unknown} */ (["match", ["get", "type"], ...colors, "#fff"])
  );
  /** @type {ExpressionSpecification} */
  const isFocused = ["boolean", ["feature-state", "focused"], false];
  /** @type {ExpressionSpecification} */
  const color = ["to-color", ["feature-state", "color"], SEA];
  /** @type {ExpressionSpecification} */
  const isCapital = ["==", ["get", "type"], "capital"];
  return {
    version: 8,
    sources: {
      regions: { type: "geojson", data: { type: "FeatureCollection", features: [] }, promoteId: "regionKey" },
      markers: { type: "geojson", data: { type: "FeatureCollection", features: [] } },
    },
    layers: [
      { id: "sea", type: "background", paint: { "background-color": SEA } },
      {
        id: "owners",
        type: "fill",
        source: "regions",
        paint: {
          "fill-color": color,
          "fill-opacity": ["case", isFocused, 0.7, 0.5],
          "fill-antialias": false,
        },
      },
      {
        id: "borders",
        type: "line",
        source: "regions",
        layout: { "line-join": "round" },
        paint: {
          "line-color": ["case", isFocused, "#dff4ff", color],
          "line-opacity": ["case", isFocused, 0.45, 0.7],
          "line-width": ["interpolate", ["linear"], ["zoom"], 1, 0.2, 5, 1],
        },
      },
      // The icons are placed first because they are on top, so no label covers one.
      {
        id: "labels",
        type: "symbol",
        source: "markers",
        layout: {
          "symbol-sort-key": ["case", isCapital, 0, 1],
          "text-field": ["get", "name"],
          "text-font": ["Segoe UI", "Helvetica Neue", "Roboto", "Liberation Sans", "Arial"],
          "text-size": ["interpolate", ["linear"], ["zoom"], 1, 9.5, 3, 11.5],
          "text-variable-anchor": [
            "top",
            "bottom",
            "left",
            "right",
            "top-left",
            "top-right",
            "bottom-left",
            "bottom-right",
          ],
          "text-radial-offset": 1.25,
          "text-padding": 0,
        },
        paint: { "text-color": "#eef3f9", "text-halo-color": SEA, "text-halo-width": 1.3 },
      },
      {
        id: "markers",
        type: "symbol",
        source: "markers",
        layout: {
          "icon-image": ["get", "type"],
          "icon-size": ["interpolate", ["linear"], ["zoom"], 1, 0.7, 3, 1],
          "icon-allow-overlap": true,
          "icon-padding": -3,
          // Where icons may overlap, the higher key is drawn on top.
          "symbol-sort-key": ["case", isCapital, 1, 0],
        },
        paint: { "icon-color": byType, "icon-halo-color": SEA, "icon-halo-width": 2.5 },
      },
    ],
  };
}
