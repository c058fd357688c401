// What the forms share. The server decides what is valid.

import { request } from "../common/api.js";
import { byId, fill, h, sentence } from "../common/dom.js";
import { gamePath } from "./game.js";

/** @import { Game } from "./game.js" */

/** @typedef {(name?: string) => Promise<void>} Refresh Shows the latest turn of a game, or of the one on show. */

/**
 * @param {string} form
 * @param {string} name
 */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (byId(form).querySelector(`[name="${name}"]`));
}

/** @param {string} form */
export function submitOf(form) {
  return /** @type {HTMLButtonElement} */ (byId(form).querySelector("[type=submit]"));
}

/**
 * @param {string} form
 * @param {unknown} [cause] With none, the form's error is cleared.
 */
export function showError(form, cause) {
  fill(/** @type {Element} */ (byId(form).querySelector(".error")), cause ? sentence(cause) : undefined);
}

/**
 * Refills a list, and keeps its choice if that is still there.
 * @param {HTMLInputElement} select
 * @param {string[][]} options Each value with its text.
 */
export function offer(select, options, chosen = select.value) {
  fill(
    select,
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}

/**
 * A form keeps what was typed until its request has succeeded.
 * @param {string} id
 * @param {string} busy What its button says meanwhile.
 * @param {() => Promise<void>} send
 * @param {() => unknown} subject What the form is about. An error is not shown once that has changed.
 */
export function onSubmit(id, busy, send, subject = () => id) {
  const submit = submitOf(id);
  const idle = submit.textContent;
  byId(id).onsubmit = async (event) => {
    event.preventDefault();
    showError(id);
    Object.assign(submit, { disabled: true, textContent: busy });
    const sentFor = subject();
    await send().catch((cause) => subject() === sentFor && showError(id, cause));
    Object.assign(submit, { disabled: false, textContent: idle });
  };
}

/**
 * Changes a game from the state that is on show, and from no later one.
 * @param {Game} game
 * @param {"turn" | "apply" | "undo"} route
 * @param {unknown} [body]
 */
export async function change({ view }, route, body) {
  const revision = String(view.state.version);
  return (await request("POST", `${gamePath(view.name)}/${route}`, { body, revision })).value;
}

// A quick turn is over before the second click of a double click, which would play another.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target instanceof Element && event.target.closest("aside button")))
      return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
