// Shows a repair. A user's text is only ever set as text, and the maps are images, in which nothing runs.

/** @import { Repaired } from "./worker.js" */

import { health, outcome, reviews } from "./words.js";

/** How many lines of one list are shown. */
const SHOWN = 500;

/** @type {string[]} */
const addresses = [];

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {BlobPart} content
 * @param {string} type
 */
function address(content, type) {
  const url = URL.createObjectURL(new Blob([content], { type }));
  addresses.push(url);
  return url;
}

/**
 * Shows a message in place of any repair.
 * @param {{ status?: string, error?: string }} message
 */
export function showMessage({ status = "", error = "" }) {
  for (const url of addresses.splice(0)) URL.revokeObjectURL(url);
  find("#status").textContent = status;
  find("#error").textContent = error;
  find("#saves").replaceChildren();
  find("#result").hidden = true;
  find("#welcome").hidden = false;
}

/**
 * @param {string} name
 * @param {Repaired} repaired
 */
export function showRepair(name, repaired) {
  showMessage({ status: `${name}: ${outcome(repaired)}` });
  for (const when of /** @type {const} */ (["before", "after"])) {
    find(`#${when} span`).textContent = health(repaired.report[when], repaired.report.repair?.exits);
    find(`#${when} img`).setAttribute("src", address(repaired[when], "image/svg+xml"));
    find(`#${when} button`).ariaPressed = "false";
  }
  if (!repaired.isSame) offer(name, repaired.content);
  if (repaired.changes > 0 && repaired.sidecar && repaired.sidecarName)
    offer(repaired.sidecarName, repaired.sidecar);
  find("#lists").replaceChildren(
    ...reviews(repaired).flatMap(([title, lines]) => (lines.length > 0 ? list(title, lines) : [])),
  );
  find("#welcome").hidden = true;
  find("#result").hidden = false;
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function offer(name, content) {
  const link = { download: name, href: address(content, "application/octet-stream") };
  find("#saves").append(Object.assign(element("a", `Save ${name}`), link));
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
function list(title, lines) {
  const shown = lines.length > SHOWN ? [...lines.slice(0, SHOWN), `and ${lines.length - SHOWN} more`] : lines;
  const items = shown.map((line) => element("li", line));
  return element("details", element("summary", `${title} (${lines.length})`), element("ul", ...items));
}

/**
 * Shows a map at its own size around the point that was clicked, or whole again.
 * @param {HTMLElement} frame
 * @param {MouseEvent} click
 */
export function zoom(frame, { clientX, clientY }) {
  const { left, top, width, height } = frame.getBoundingClientRect();
  frame.ariaPressed = String(frame.ariaPressed === "false");
  frame.scrollTo(
    ((clientX - left) / width) * frame.scrollWidth - width / 2,
    ((clientY - top) / height) * frame.scrollHeight - height / 2,
  );
}
