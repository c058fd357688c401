// The pieces that the panels are made of.

/** @import { Child } from "../../common/dom.js" */

import { button, h, sentence } from "../../common/dom.js";
import { goTo } from "../looking.js";

/**
 * An input under its title.
 * @param {string} title
 * @param {HTMLElement} input
 */
export function field(title, input) {
  return h("label", { className: "field" }, h("span", {}, title), input);
}

/** @param {Record<string, unknown>} properties */
export function input(properties = {}) {
  return h("input", { autocomplete: "off", spellcheck: false, ...properties });
}

/** @param {Record<string, unknown>} properties */
export const numberInput = (properties = {}) => input({ type: "number", ...properties });

/** @param {string} title */
export function checkbox(title) {
  const box = input({ type: "checkbox" });
  return { box, label: h("label", { className: "row" }, box, title) };
}

/** @param {HTMLInputElement} box */
export const numberIn = (box) => (box.value === "" ? undefined : box.valueAsNumber);

/** @param {(Child | Child[])[]} children */
export const row = (...children) => h("div", { className: "row" }, ...children);

/** @param {string} title */
export const submit = (title) => h("button", { className: "primary" }, title);

export const errorLine = () => h("p", { className: "error", role: "alert" });

/**
 * Runs some work, and shows on a line why it failed.
 * @param {HTMLElement} line
 * @param {() => unknown} work
 */
export async function attempt(line, work) {
  line.textContent = "";
  try {
    await work();
  } catch (error) {
    line.textContent = sentence(error);
    line.scrollIntoView({ block: "nearest" });
  }
}

/**
 * A form that shows its own errors.
 * @param {(Child | Child[])[]} children
 * @param {(submitter: HTMLElement | null) => unknown} send
 */
export function form(children, send, problem = errorLine()) {
  let isSending = false;
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    await attempt(problem, () => send(event.submitter));
    isSending = false;
  };
  return h("form", { className: "stack", onsubmit }, ...children, problem);
}

/**
 * A line of a list that flies to a node.
 * @param {string} code
 * @param {string} label
 * @param {Child} [more]
 */
export function nodeEntry(code, label, more) {
  return button([label, " ", label !== code && h("code", {}, code), more], () => goTo(code), {
    className: "entry",
    title: label,
  });
}

/**
 * What a box holds as a field's value: JSON if it can be, and text otherwise.
 * @param {string} text
 * @returns {unknown}
 */
export function typedValue(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * Runs `render` and then gives the focus back to the control that had it, if that is there again.
 * @param {HTMLElement} panel
 * @param {() => void} render
 */
export function keepingFocus(panel, render) {
  /** @param {Element} control */
  const name = (control) => control.ariaLabel ?? control.closest("label, button, summary")?.textContent;
  const focused = document.activeElement;
  const had = focused && panel.contains(focused) ? name(focused) : undefined;
  render();
  if (had === undefined) return;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (
    panel.querySelectorAll("button, input, textarea, summary")
  );
  [...controls].find((control) => name(control) === had)?.focus({ preventScroll: true });
}
