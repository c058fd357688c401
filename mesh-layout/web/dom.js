// Building the page from elements and text nodes. Nothing here parses markup, so a world's text stays text.

/** @typedef {Node | string | false | undefined} Child */

/**
 * Makes an element. A property with a hyphen, and `role`, are set as attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {...(Child | Child[])} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (/-|^role$/.test(name)) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) if (child) element.append(child);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * A button that copies a text. Where the page may not write to the clipboard, it offers the text instead.
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => fill(button, label), 1500);
    } catch {
      prompt("Copy this:", text());
    }
  };
  const button = h("button", { type: "button", onclick }, label);
  return button;
}

/** @param {unknown} problem An error or a sentence. An empty one clears the last. */
export function report(problem) {
  byId("problem").textContent = problem instanceof Error ? problem.message : String(problem);
}
