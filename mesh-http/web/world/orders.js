// The form of orders, and the turn that is pending. Each game has its own.

import { request } from "../common/api.js";
import { byId, fill } from "../common/dom.js";
import { change, field, offer, showError, submitOf } from "./forms.js";
import { gamePath, nationChoices } from "./game.js";

/** @import { Refresh } from "./forms.js" */
/** @import { Game } from "./game.js" */
/** @import { Orders } from "./types.js" */

/**
 * What was typed for a game. `sentAt` is the version that it was sent for, until its outcome is known.
 * @typedef {{text: string, nation?: string | null, sentAt?: number}} Draft
 */

const [text, nation] = [field("orders", "orders"), field("orders", "nation")];
/** @type {Game | undefined} */
let shown;
/** @type {Set<string>} The games whose turn this page is waiting for. */
const waiting = new Set();
/** @type {Map<string, unknown>} Why a game's last request failed. */
const errors = new Map();
/** @type {Map<string, Draft>} */
const drafts = new Map();

/**
 * The tab's storage keeps a draft through a reload, if the browser allows it.
 * @param {string} name
 * @returns {Draft | undefined}
 */
function draftOf(name) {
  try {
    return drafts.get(name) ?? JSON.parse(sessionStorage.getItem(`orders ${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {Draft} draft
 */
function keep(name, draft) {
  drafts.set(name, draft);
  try {
    sessionStorage.setItem(`orders ${name}`, JSON.stringify(draft));
  } catch {}
}

/**
 * Offers orders again, unless others have been typed.
 * @param {string} name
 * @param {Orders} orders
 */
export function restoreOrders(name, orders) {
  if (orders.text !== "" && !draftOf(name)?.text) keep(name, orders);
}

/** @param {Game} game */
export function showOrders(game) {
  const { name, player, state, history, unplayed, scenario } = game.view;
  if (game.regions !== shown?.regions) {
    offer(nation, player ? nationChoices(state) : [["", "No nation"], ...nationChoices(state)]);
  }
  shown = game;

  let draft = draftOf(name) ?? { text: "" };
  const isPlayed = history.some(
    ({ version, source, orders }) =>
      version > (draft.sentAt ?? Infinity) && source.kind === "model" && orders.text === draft.text,
  );
  if (isPlayed) {
    draft = { text: "", nation: draft.nation };
    keep(name, draft);
  }
  const isPending = !isPlayed && (waiting.has(name) || unplayed?.error === null);
  // Another page may have given the orders.
  const isTheirs = unplayed && !isPlayed && (unplayed.error === null || !draftOf(name));
  const orders = isTheirs ? unplayed.orders : draft;
  if (text.value !== orders.text) text.value = orders.text;
  nation.value = orders.nation ?? player ?? "";
  text.readOnly = nation.disabled = isPending;
  Object.assign(submitOf("orders"), {
    disabled: isPending,
    textContent: isPending ? "Waiting for the model…" : "Play the turn",
  });
  byId("cancel").hidden = !isPending;
  const failure = unplayed?.error && `the game is unchanged: ${unplayed.error}`;
  showError("orders", isPending ? undefined : (errors.get(name) ?? failure));
  byId("scenario").hidden = scenario === "";
  fill(byId("scenario-text"), scenario);
  byId("orders").hidden = false;
}

/** @param {Refresh} refresh */
export function connectOrders(refresh) {
  const typed = () => ({ text: text.value, nation: nation.value || null });
  byId("orders").oninput = () => shown && keep(shown.view.name, typed());

  byId("orders").onsubmit = async (event) => {
    event.preventDefault();
    if (!shown || waiting.has(shown.view.name)) return;
    const [game, { name, state }, orders] = [shown, shown.view, typed()];
    keep(name, { ...orders, sentAt: state.version });
    waiting.add(name);
    errors.delete(name);
    showOrders(game);
    await change(game, "turn", { orders: orders.text, nation: orders.nation }).catch((cause) => {
      // The server itself keeps the failure of a model, for every page.
      if (cause.status !== 502 && draftOf(name)?.sentAt !== undefined) errors.set(name, cause);
    });
    // The page catches up first, so that the next turn names the right version without a live event.
    await refresh();
    waiting.delete(name);
    showOrders(shown);
  };

  byId("cancel").onclick = async () => {
    if (!shown) return;
    const { name } = shown.view;
    const [draft, orders] = [draftOf(name), typed()];
    keep(name, orders);
    try {
      const { value } = await request("DELETE", `${gamePath(name)}/turn`);
      // The turn was over before the cancel came.
      if (!value.unplayed && draft) keep(name, draft);
    } catch (cause) {
      errors.set(name, cause);
    }
    await refresh();
  };
}
