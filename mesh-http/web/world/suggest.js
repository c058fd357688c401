// A list of suggestions for a text field. A datalist would not do, because the browser's matching minds accents.

import { fill, h } from "../common/dom.js";

const MOST_SHOWN = 8;
/** @type {Record<string, string>} The letters that are not a plain letter with a mark. */
const LETTERS = {
  æ: "ae",
  đ: "d",
  ð: "d",
  ə: "a",
  ħ: "h",
  ı: "i",
  ł: "l",
  ø: "o",
  œ: "oe",
  ß: "ss",
  þ: "th",
};

/**
 * A text without its case, accents and punctuation.
 * @param {string} text
 */
export function fold(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return bare
    .replace(/\P{ASCII}/gu, (letter) => LETTERS[letter] ?? letter)
    .replace(/[\p{P}\s]+/gu, " ")
    .trim();
}

/**
 * Makes a field a combobox, and gives the function that sets its choices.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} list
 */
export function suggest(input, list) {
  /** @type {{label: string, plain: string}[]} */
  let choices = [];
  /** @type {string[]} */
  let offered = [];
  let active = -1;

  /** @param {string[]} labels */
  const show = (labels, index = -1) => {
    [offered, active] = [labels, index];
    const option = (/** @type {string} */ label, /** @type {number} */ at) =>
      h(
        "div",
        {
          id: `${list.id}-${at}`,
          role: "option",
          "aria-selected": at === active,
          onclick: () => take(label),
        },
        label,
      );
    fill(list, labels.map(option));
    list.hidden = labels.length === 0;
    input.setAttribute("aria-expanded", String(!list.hidden));
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${list.id}-${active}`);
  };
  /** @param {string} label */
  const take = (label) => {
    input.value = label;
    show([]);
  };

  input.oninput = () => {
    const typed = fold(input.value);
    const words = typed.split(" ");
    const found = choices.filter(({ plain }) => typed !== "" && words.every((word) => plain.includes(word)));
    found.sort((a, b) => Number(b.plain.startsWith(typed)) - Number(a.plain.startsWith(typed)));
    show(found.slice(0, MOST_SHOWN).map(({ label }) => label));
  };
  input.onkeydown = (event) => {
    if (offered.length === 0) return;
    if (event.key === "ArrowDown") show(offered, (active + 1) % offered.length);
    else if (event.key === "ArrowUp") show(offered, (active < 1 ? offered.length : active) - 1);
    else if (event.key === "Enter" && active >= 0) take(offered[active]);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  };
  input.onblur = () => show([]);
  input.form?.addEventListener("submit", () => show([]));
  // The field keeps the focus, or the list would close before the click.
  list.onmousedown = (event) => event.preventDefault();

  return (/** @type {string[]} */ labels) => {
    choices = labels.map((label) => ({ label, plain: fold(label) }));
    choices.sort((a, b) => a.plain.localeCompare(b.plain));
  };
}
