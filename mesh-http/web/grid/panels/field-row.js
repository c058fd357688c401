// One field of a node: its box, its draft, and the choice when the file and the draft have both changed.

import { RawJson } from "../../common/api.js";
import { button, fill, h } from "../../common/dom.js";
import { discard, discardOnEscape, draftOf, setDraft, showValue } from "../drafts.js";
import { row, steadyPart } from "./parts.js";

const LETTERS_A_LINE = 34;
const MOST_LINES = 12;

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} title
 * @property {string[]} [choices] The only values that it can have.
 * @property {boolean} [isShort] Whether Enter saves, and adds no line.
 * @property {boolean} [emptyIsNone] Whether emptying the box removes the field.
 * @property {() => void} [remove] For a field of the game's own, which can also change its type.
 */

/**
 * A stored value as its box shows it. A box has no carriage returns.
 * @param {string | null} raw
 */
function shown(raw) {
  const isJson = raw !== null && !raw.startsWith('"');
  /** @type {string} */
  const text = isJson ? raw : JSON.parse(raw ?? '""');
  return { isJson, text: text.replace(/\r\n?/g, "\n") };
}

/**
 * @param {string} node
 * @param {Field} field
 */
export function fieldRow(node, { key, title, choices, isShort, emptyIsNone, remove }) {
  const [name, label] = [`field ${key}`, { "aria-label": `Field ${key}` }];
  const box = choices ? h("select", label) : h("textarea", label);
  const type = h(
    "select",
    { className: "quiet faint", "aria-label": `Type of ${key}` },
    h("option", {}, "text"),
    h("option", {}, "JSON"),
  );
  const [mark, conflict] = [h("span", { className: "warn" }), steadyPart("callout stack")];
  const drop =
    remove &&
    button("✕", remove, { className: "quiet faint", "aria-label": `Remove ${key}`, title: "Remove" });
  const head = row(
    h("span", { className: "faint" }, title),
    mark,
    remove && h("span", { className: "push" }, type, drop),
  );
  const element = h("div", { className: "stored" }, head, box, conflict.element);
  /** @type {string | null} */
  let stored = null;

  const draft = () => draftOf(node, name);
  /** @param {{text: string, isJson?: boolean}} typed */
  const isStored = ({ text, isJson }) => text === shown(stored).text && isJson === shown(stored).isJson;
  const isInConflict = () => draft() !== undefined && draft()?.base !== stored;

  const onInput = () => {
    const typed = { text: box.value, isJson: type.value === "JSON" };
    if (isStored(typed)) discard(draft());
    else setDraft({ node, box: name, title, base: stored, ...draft(), ...typed });
  };
  Object.assign(box, { oninput: onInput });
  type.oninput = onInput;
  /** @type {HTMLElement} */ (box).onkeydown = (event) => {
    if (
      !isShort ||
      event.key !== "Enter" ||
      event.shiftKey ||
      event.ctrlKey ||
      event.metaKey ||
      event.isComposing
    )
      return;
    event.preventDefault();
    box.form?.requestSubmit();
  };
  discardOnEscape(box, draft);

  /** @param {boolean} isMine */
  const settle = (isMine) => {
    const own = draft();
    if (own && isMine) setDraft({ ...own, base: stored });
    else discard(own);
    box.focus();
  };

  /** @param {string | null} raw What the file holds now. */
  const show = (raw = stored) => {
    stored = raw;
    const own = draft();
    if (own && isStored(own)) return discard(own);
    const { text, isJson } = own ?? shown(stored);
    if (box instanceof HTMLTextAreaElement) {
      const lines = text
        .split("\n")
        .reduce((sum, line) => sum + Math.ceil((line.length || 1) / LETTERS_A_LINE), 0);
      box.rows = Math.min(lines, MOST_LINES);
    } else if (![...box.options].some((option) => option.value === text)) {
      const values = new Set([...(choices ?? []), text]);
      fill(
        box,
        [...values].map((value) => h("option", { value }, value || "none")),
      );
    }
    showValue(box, text);
    type.value = isJson ? "JSON" : "text";
    box.classList.toggle("unsaved", own !== undefined);
    fill(mark, own && "unsaved");
    conflict.show([isInConflict(), stored], () =>
      isInConflict()
        ? [
            h(
              "p",
              { role: "alert" },
              `While you typed, this was ${stored === null ? "removed." : "changed to:"}`,
            ),
            stored !== null && h("p", { className: "prose" }, shown(stored).text),
            row(
              button("Keep mine", () => settle(true)),
              button("Take theirs", () => settle(false)),
            ),
          ]
        : [],
    );
  };

  /** What a save would send, if anything. */
  const change = () => {
    const own = draft();
    if (!own) return;
    if (isInConflict()) throw new Error(`choose whose ${title} to keep`);
    const hadReturns = /\r\n|\\r\\n/.test(own.base ?? "");
    const text = hadReturns ? own.text.replaceAll("\n", "\r\n") : own.text;
    const raw = emptyIsNone && text === "" ? "null" : own.isJson ? text : JSON.stringify(text);
    const value = parsed(title, raw);
    const saved = () => {
      stored = value.text === "null" ? null : value.text;
      const now = draft();
      // The user may have typed on meanwhile.
      if (now && now.text !== own.text) setDraft({ ...now, base: stored });
      else discard(now);
    };
    return { key, value, expected: new RawJson(own.base ?? "null"), saved };
  };
  return { element, show, change, isInConflict };
}

/**
 * @param {string} title
 * @param {string} text
 */
function parsed(title, text) {
  try {
    return new RawJson(text);
  } catch (error) {
    throw new Error(`${title} holds JSON, and this is none: ${/** @type {Error} */ (error).message}`);
  }
}
