// The pieces that the panels are made of.

/** @import { Child } from "../../common/dom.js" */

import { RawJson } from "../../common/api.js";
import { button, fill, h, sentence } from "../../common/dom.js";
import { goTo } from "../looking.js";
import { complain, tell } from "../notices.js";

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
 * Runs some work, and shows on a line why it failed. If the line has left the page by then, the canvas says it.
 * @param {HTMLElement} line
 * @param {() => unknown} work
 */
export async function attempt(line, work) {
  line.textContent = "";
  try {
    await work();
  } catch (error) {
    tell("");
    line.textContent = sentence(error);
    if (!line.parentElement?.checkVisibility()) complain(error);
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
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    element.requestSubmit();
  };
  const element = h("form", { className: "stack", onsubmit, onkeydown }, ...children, problem);
  return element;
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
  });
}

/**
 * What a box holds as a field's value: JSON if it can be, and text otherwise.
 * @param {string} text
 */
export function typedValue(text) {
  try {
    return new RawJson(text);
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
    panel.querySelectorAll("button, input, select, textarea, summary")
  );
  [...controls].find((control) => name(control) === had)?.focus({ preventScroll: true });
}

/**
 * A part of a panel that is filled again only when what it shows has changed, so that no click on it is lost.
 * @param {string} className
 */
export function steadyPart(className = "stack") {
  const element = h("div", { className });
  let shown = "";
  /**
   * @param {unknown} facts
   * @param {() => (Child | Child[])[]} content
   */
  const show = (facts, content) => {
    if (JSON.stringify(facts) === shown) return;
    shown = JSON.stringify(facts);
    keepingFocus(element, () => fill(element, ...content()));
  };
  return { element, show };
}

const LISTED = 200;

/**
 * The entries of a list. Past the first few hundred, a button brings more.
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => HTMLElement} entry
 * @returns {HTMLElement[]}
 */
export function entries(items, entry, first = 0) {
  const end = first + LISTED;
  const more = button(
    `and ${(items.length - end).toLocaleString("en")} more`,
    () => {
      const next = entries(items, entry, end);
      more.replaceWith(...next);
      next[0].focus();
    },
    { className: "entry faint" },
  );
  return [
    ...items.slice(first, end).map((item, index) => entry(item, first + index)),
    ...(items.length > end ? [more] : []),
  ];
}

/**
 * Text as a search compares it, without case and accents.
 * @param {string} text
 */
export const folded = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}|[^\0-~]/gu, (letter) => PLAIN[letter] ?? letter.replace(/\p{M}/u, ""));

/** @type {Record<string, string>} Letters that Unicode does not take apart. */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };
