// What has been typed and not saved. A draft knows what it began from, and outlives a live update, a change of
// selection and a reload.

/** @import { Way } from "./types.js" */

import { state, update } from "./state.js";

/**
 * @typedef {object} Draft
 * @property {string} node
 * @property {string} box Its name among those of the node.
 * @property {string} title
 * @property {string} text
 * @property {string | null} base What was stored when the typing began.
 * @property {boolean} [isJson] For a field, whether the text is JSON.
 * @property {Way} [adding] For the Add form, its direction from the node.
 */

/** @type {Draft[]} */
let drafts = [];

const storageKey = () => `drafts of ${state.status?.file}`;

/** @param {Draft[]} next */
function keep(next) {
  drafts = next;
  try {
    sessionStorage.setItem(storageKey(), JSON.stringify(drafts));
  } catch {
    // The warning before the page is left still protects them.
  }
  update({ drafted: state.drafted + 1 });
}

export const allDrafts = () => drafts;

/**
 * @param {string} node
 * @param {string} box
 */
export const draftOf = (node, box) => drafts.find((draft) => draft.node === node && draft.box === box);

/** @param {Draft} draft */
export function setDraft(draft) {
  const old = draftOf(draft.node, draft.box);
  keep(old ? drafts.with(drafts.indexOf(old), draft) : [...drafts, draft]);
}

/** @param {(Draft | undefined)[]} gone */
export function discard(...gone) {
  if (gone.some(Boolean)) keep(drafts.filter((draft) => !gone.includes(draft)));
}

/**
 * Lets Esc in a box discard its draft, if it has one.
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control
 * @param {() => Draft | undefined} draft
 */
export function discardOnEscape(control, draft) {
  /** @type {HTMLElement} */ (control).addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !draft()) return;
    event.preventDefault();
    discard(draft());
  });
}

/**
 * Gives a box a value. If it has that already it is not touched, and otherwise its caret stays where it was.
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control
 * @param {string} text
 */
export function showValue(control, text) {
  if (control.value === text) return;
  const caret = control instanceof HTMLTextAreaElement && control.selectionStart;
  control.value = text;
  if (control instanceof HTMLTextAreaElement && caret !== false) control.setSelectionRange(caret, caret);
}

/** It needs the name of the world's file. */
export function restoreDrafts() {
  addEventListener("beforeunload", (event) => drafts.length > 0 && event.preventDefault());
  try {
    keep(JSON.parse(sessionStorage.getItem(storageKey()) ?? "[]"));
  } catch {
    // The browser allows this page no storage.
  }
}
