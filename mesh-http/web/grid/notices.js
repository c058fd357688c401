// Telling the user what happened, and asking before what is drastic.

/** @import { Outcome, Point } from "./types.js" */
/** @import { Child } from "../common/dom.js" */

import { button, byId, count, fill, h, sentence } from "../common/dom.js";
import { camera } from "./canvas/camera.js";
import { isUnmapped } from "./state.js";

const SHOWN_MS = 6000;
const MS_PER_LETTER = 60;

let noticeTimer = 0;

/**
 * @param {string} text Nothing hides the notice.
 * @param {number} shownMs
 */
export function tell(text, shownMs = Math.max(SHOWN_MS, text.length * MS_PER_LETTER)) {
  const notice = Object.assign(byId("notice"), { hidden: !text, textContent: text });
  clearTimeout(noticeTimer);
  if (shownMs < Infinity) noticeTimer = setTimeout(() => Object.assign(notice, { hidden: true }), shownMs);
}

/**
 * Puts a floating element by a pixel of the canvas, and keeps it clear of the controls at the edges.
 * @param {HTMLElement} element
 * @param {Point} at
 */
export function placeNear(element, at) {
  const [top, bottom] = [byId("top").offsetHeight + 6, byId("controls").offsetTop - 6];
  element.style.left = `${Math.max(6, Math.min(at.x + 10, camera.width - element.offsetWidth - 6))}px`;
  element.style.top = `${Math.max(top, Math.min(at.y + 14, bottom - element.offsetHeight))}px`;
}

/**
 * Shows an error on the canvas, by what failed, until the user dismisses it or tries something else.
 * @param {unknown} error
 * @param {Point} at
 */
export function complain(error, at = { x: camera.width / 2 - 150, y: 0 }) {
  tell("");
  const dismiss = button("✕", clearComplaint, { className: "quiet", "aria-label": "Dismiss" });
  fill(byId("bubble"), h("span", {}, sentence(error)), dismiss);
  placeNear(byId("bubble"), at);
}

export function clearComplaint() {
  fill(byId("bubble"));
}

/** @param {import("./types.js").Summary} summary */
export const faultsOf = (summary) => Object.values(summary.faults).reduce((sum, faults) => sum + faults, 0);

/** @param {string[]} files */
export const listed = (files) =>
  files.length > 3
    ? `${files[0]} and ${count(files.length - 1, "other file")}`
    : new Intl.ListFormat("en").format(files);

/**
 * What a saved operation did, in a sentence or two.
 * @param {Outcome} outcome
 */
export function describe({
  operation,
  changes,
  before,
  after,
  newFaults,
  broke,
  autoJunctions,
  notes,
  files = [],
}) {
  if (changes.length === 0) return ["Nothing to change.", ...notes].join(" ");
  if (files.length === 0) return "Nothing was written: the file's format keeps no such difference.";
  // In a game with no coordinates every link counts as broken.
  const mended = isUnmapped() ? 0 : faultsOf(before) + newFaults - faultsOf(after);
  const cutOff = after.nodes - after.reachable - (before.nodes - before.reachable);
  const sentences = [
    `Saved “${operation}” in ${listed(files)}.`,
    autoJunctions.length > 0 && `It goes through the new junction ${autoJunctions[0]}.`,
    mended > 0 && `${count(mended, "fault")} mended.`,
    newFaults > 0 && `${count(newFaults, "new fault")}: ${broke[0].cause}.`,
    newFaults === 0 && cutOff > 0 && `${count(cutOff, "more node")} cannot be reached.`,
    ...notes.slice(0, 3),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * Shows a dialog with an optional button to agree, and says whether that was pressed.
 * @param {string} title
 * @param {Child} content
 * @param {string} [agree]
 * @returns {Promise<boolean>}
 */
export function ask(title, content, agree) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const choices = [
    agree && button(agree, () => dialog.close("agree"), { className: "primary" }),
    button(agree ? "Cancel" : "Close", () => dialog.close()),
  ];
  fill(
    dialog,
    h("div", { className: "stack" }, h("h2", {}, title), content, h("div", { className: "row" }, choices)),
  );
  Object.assign(dialog, { returnValue: "", ariaLabel: title }).showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "agree");
  });
}
