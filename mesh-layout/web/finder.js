// A search box with its list of matches.

/** @import { Room, Zone } from "./types" */

import { loadRooms } from "./data.js";
import { count, fill, h, report } from "./dom.js";
import { prepareSearch, search } from "./search.js";

/**
 * @param {{ id: string, label: string, roomsOnly: boolean }} kind
 * @param {(found: Room | Zone) => void} choose
 */
export function finder({ id, label, roomsOnly }, choose) {
  /** @type {(Room | Zone)[]} */
  let matches = [];
  let active = 0;
  const list = h("ul", {
    id: `${id}-matches`,
    role: "listbox",
    "aria-label": label,
    hidden: true,
    tabIndex: -1,
  });
  const input = h("input", {
    id,
    type: "search",
    placeholder: label,
    autocomplete: "off",
    spellcheck: false,
    role: "combobox",
    "aria-label": label,
    "aria-controls": list.id,
    "aria-expanded": false,
  });

  /** @param {boolean} isOpen */
  const open = (isOpen) => {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", String(isOpen));
  };
  /** @param {number} at */
  const activate = (at) => {
    list.children[active]?.setAttribute("aria-selected", "false");
    active = at;
    list.children[at]?.setAttribute("aria-selected", "true");
    input.setAttribute("aria-activedescendant", `${id}-${at}`);
  };
  /** @param {Room | Zone} found */
  const pick = (found) => {
    input.blur();
    choose(found);
  };
  /** @param {Room | Zone} found @param {number} at */
  const option = (found, at) => {
    const [name, where] =
      "code" in found
        ? [found.title, `${found.zone.name} · ${found.code}`]
        : [found.name, `Zone of ${count(found.size, "room")}`];
    const properties = { id: `${id}-${at}`, role: "option", onclick: () => pick(found) };
    return h("li", properties, h("span", {}, name), h("small", {}, where));
  };
  const prepare = () => loadRooms().then(prepareSearch, report);
  const update = async () => {
    await prepare();
    matches = search(input.value, roomsOnly);
    fill(
      list,
      matches.map(option),
      matches.length === 0 && h("li", { className: "faint" }, "Nothing matches."),
    );
    open(input.value.trim() !== "" && document.activeElement === input);
    if (matches.length > 0) activate(0);
    list.scrollTop = 0;
  };

  input.oninput = update;
  input.onfocus = () => {
    input.select();
    prepare();
  };
  input.onblur = () => open(false);
  input.onkeydown = async ({ key, isComposing }) => {
    if (key === "Escape") open(false);
    if (key !== "Enter" || isComposing) return;
    if (list.hidden) await update();
    if (matches[active]) pick(matches[active]);
  };
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || list.hidden || matches.length === 0) return;
    event.preventDefault();
    activate((active + step + matches.length) % matches.length);
    list.children[active].scrollIntoView({ block: "nearest" });
  });
  // A press on a match must not take the focus, or the list would close before the click.
  list.onmousedown = (event) => event.preventDefault();
  return { input, element: h("div", { className: "finder" }, input, list) };
}
