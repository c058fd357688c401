// The report of a turn.

import { button, byId, fill, h, sentence } from "../common/dom.js";
import { lastTurn, legend, nationOf, regionLabel } from "./game.js";
import { markerWords } from "./panels.js";

/** @import { Game } from "./game.js" */
/** @import { Marker, Mention, TurnRecord } from "./types.js" */

/**
 * @typedef {object} Actions
 * @property {(place: {marker?: Marker, regionKey: string}) => void} visit
 * @property {(nation: string) => void} focus
 * @property {() => void} takeBack
 */

/**
 * @param {Game} game
 * @param {Actions} actions
 */
export function showReport(game, actions) {
  const { state, history } = game.view;
  const record = history.find(({ turn }) => turn === state.turn);
  byId("report").hidden = !record || record.source.kind === "start";
  if (!record) return;
  const name = (/** @type {string | null} */ id) => (id === null ? "nobody" : nationOf(state, id).name);
  /** @type {(content: (Node | string)[], place: Parameters<Actions["visit"]>[0]) => HTMLElement} */
  const row = (content, place) =>
    h(
      "li",
      {},
      button(content, () => actions.visit(place), { className: "quiet line" }),
    );
  const change = (/** @type {string} */ sign, /** @type {Marker} */ marker) =>
    row([h("code", {}, sign), ...markerWords(game, marker, `, for ${name(marker.ownerNationId)}`)], {
      marker,
      regionKey: marker.regionKey,
    });
  const changes = [
    ...record.transfers.map(({ regionKey, from, to }) =>
      row([`${regionLabel(game, regionKey)} passes from ${name(from)} to ${name(to)}.`], { regionKey }),
    ),
    ...record.removed.map((marker) => change("−", marker)),
    ...record.added.map((marker) => change("+", marker)),
    ...record.dropped.map(({ entry, reason }) =>
      h(
        "li",
        { className: "dropped" },
        `Dropped: ${sentence(legend.reasons[reason] ?? reason)} `,
        h("code", {}, entry),
      ),
    ),
  ];
  const { text, nation } = record.orders;
  fill(
    byId("report"),
    h("div", { className: "row" }, h("h2", {}, `Turn ${record.turn}`), sourceTag(record)),
    text !== "" && h("blockquote", {}, text, nation !== null && h("cite", {}, `Orders from ${name(nation)}`)),
    text !== "" && record.places && placesLine(record.places, actions),
    record.account !== "" && h("p", { className: "account" }, record.account),
    changes.length > 0 ? h("ul", { className: "list" }, changes) : h("p", {}, "The map is unchanged."),
    record.turn === lastTurn(game.view) &&
      button("Take back this turn", actions.takeBack, { id: "take-back" }),
  );
}

/** @param {TurnRecord} record */
function sourceTag({ source }) {
  if (source.kind === "scripted") return h("span", { className: "tag scripted" }, "Scripted, with no model");
  return h("span", { className: "tag" }, source.kind === "model" ? `Decided by ${source.name}` : "By hand");
}

/**
 * @param {Mention[]} places
 * @param {Actions} actions
 */
function placesLine(places, { visit, focus }) {
  const chips = places.map(({ words, kind, id, name, within, regionKey }) =>
    button(
      within ? `${name} (${within})` : name,
      () => (regionKey === null ? focus(id) : visit({ regionKey })),
      {
        className: "tag",
        title: `For “${words}”`,
        disabled: kind === "country",
      },
    ),
  );
  const words = places.length > 0 ? "Taken to mean:" : "No place was recognised in the orders.";
  return h("p", { className: "places row faint" }, words, chips);
}
