// What the page says about a game: the legend, the tooltip and a nation's dossier.

import { button, byId, count, fill, h } from "../common/dom.js";
import { kindOf, legend, nationOf, ownerOf, regionLabel } from "./game.js";
import { icon } from "./icons.js";

/** @import { Game } from "./game.js" */
/** @import { GameState, Marker } from "./types.js" */

const MOST_REGIONS = 24;
/** From the pointer to the tooltip, in pixels. */
const TOOLTIP_GAP = 14;

/** @param {GameState | undefined} state */
export function showLegend(state) {
  const rows = legend.types.map((kind) => {
    const number = state?.markers.filter((marker) => marker.type === kind.type).length;
    return h(
      "li",
      { className: "line" },
      icon(kind),
      kind.displayName,
      h("span", { className: "faint" }, number || ""),
    );
  });
  fill(byId("legend"), rows);
}

/**
 * @param {Game} game
 * @param {{marker?: Marker, regionKey?: string}} target
 * @param {{x: number, y: number}} pointer
 */
export function showTooltip(game, { marker, regionKey }, { x, y }) {
  const tooltip = byId("tooltip");
  tooltip.hidden = regionKey === undefined;
  if (regionKey === undefined) return;
  const { state } = game.view;
  const kind = marker && kindOf(marker.type);
  fill(
    tooltip,
    kind &&
      h(
        "p",
        { className: "line faint" },
        icon(kind),
        `${kind.displayName} in ${regionLabel(game, regionKey)}`,
      ),
    h("p", {}, h("strong", {}, marker?.name ?? regionLabel(game, regionKey))),
    nationLine("p", state, ownerOf(state, regionKey)),
  );
  const { clientWidth, clientHeight } = byId("stage");
  const beside = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) =>
    `${at + TOOLTIP_GAP + size > room ? Math.max(0, at - TOOLTIP_GAP - size) : at + TOOLTIP_GAP}px`;
  tooltip.style.left = beside(x, tooltip.offsetWidth, clientWidth);
  tooltip.style.top = beside(y, tooltip.offsetHeight, clientHeight);
}

/**
 * @param {Game} game
 * @param {string | null | undefined} id A nation, null for the land of none, or undefined for no dossier.
 * @param {{close: () => void, visit: (place: {marker: Marker, regionKey: string}) => void}} actions
 */
export function showDossier(game, id, { close, visit }) {
  byId("dossier").hidden = id === undefined;
  if (id === undefined) return;
  const { state, history } = game.view;
  const keys = [...game.regions.keys()].filter((key) => ownerOf(state, key) === id);
  const names = keys.map((key) => regionLabel(game, key)).sort((a, b) => a.localeCompare(b));
  const markers = state.markers.filter((marker) => marker.ownerNationId === id);
  const transfers = history.filter(({ turn }) => turn <= state.turn).flatMap((record) => record.transfers);
  const [gained, lost] = [
    transfers.filter(({ to }) => to === id),
    transfers.filter(({ from }) => from === id),
  ];
  const more = names.length > MOST_REGIONS ? `, and ${names.length - MOST_REGIONS} more` : "";
  const row = (/** @type {Marker} */ marker) =>
    h(
      "li",
      {},
      button(markerWords(game, marker), () => visit({ marker, regionKey: marker.regionKey }), {
        className: "quiet line",
      }),
    );
  fill(
    byId("dossier"),
    h(
      "div",
      { className: "row" },
      h("h2", {}, "Dossier"),
      button("Close", close, { className: "quiet push faint" }),
    ),
    nationLine("h3", state, id),
    h(
      "p",
      {},
      `${count(keys.length, "region")} (${gained.length} gained, ${lost.length} lost), ${count(markers.length, "marker")}`,
    ),
    h("ul", { className: "list" }, markers.map(row)),
    h("p", { className: "faint" }, names.slice(0, MOST_REGIONS).join(" · "), more),
  );
}

/**
 * @param {Game} game
 * @param {Marker} marker
 */
export function markerWords(game, marker, more = "") {
  const kind = kindOf(marker.type);
  const place = h("span", { className: "faint" }, `in ${regionLabel(game, marker.regionKey)}${more}`);
  return [icon(kind), h("span", { title: kind.displayName }, h("bdi", {}, marker.name), " ", place)];
}

/**
 * @param {"p" | "h3"} tag
 * @param {GameState} state
 * @param {string | null} id
 */
function nationLine(tag, state, id) {
  const { name, color } = nationOf(state, id);
  const swatch = h("span", { className: "swatch" });
  swatch.style.backgroundColor = color;
  return h(tag, { className: "line" }, swatch, name);
}
