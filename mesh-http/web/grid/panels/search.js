// Finding a node by its code or label.

import { byId, fill, h } from "../../common/dom.js";
import { finishAiming } from "../aiming.js";
import { goTo } from "../looking.js";
import { MARK } from "../scene.js";
import { state } from "../state.js";
import { folded, nodeEntry } from "./parts.js";

const SHOWN = 12;

const searched = () => state.ghost?.scene ?? state.world;

/** @type {WeakMap<string[], string[]>} */
const foldedNames = new WeakMap();

/** @param {string[]} names */
function allFolded(names) {
  const known = foldedNames.get(names) ?? names.map(folded);
  foldedNames.set(names, known);
  return known;
}

/**
 * The best matches: a whole name, then a beginning, then any part, and junctions last.
 * @param {string} query
 */
function matches(query) {
  const scene = searched();
  const [codes, labels, { marks }] = [allFolded(scene.codes), allFolded(scene.labels), scene];
  /** @param {string} name */
  const distance = (name) => {
    const at = name.indexOf(query);
    return at < 0 ? Infinity : Math.min(at, 1) + Number(name.length > query.length);
  };
  const ranks = codes.map((code, node) =>
    Math.min(distance(code), distance(labels[node]) + (marks[node] & MARK.junction ? 3 : 0.5)),
  );
  return scene
    .where((node) => ranks[node] < Infinity)
    .sort((a, b) => ranks[a] - ranks[b])
    .slice(0, SHOWN);
}

export function startSearch() {
  const [box, list] = [/** @type {HTMLInputElement} */ (byId("search")), byId("matches")];
  /** @type {string[]} */
  let found = [];
  let active = 0;

  const show = () => {
    const entries = found.map((code, index) => {
      const zone = state.world.zones.length > 1 && state.world.zone(code);
      const role = {
        id: `match-${index}`,
        role: "option",
        ariaSelected: String(index === active),
        tabIndex: -1,
      };
      return Object.assign(
        nodeEntry(code, searched().label(code), zone && h("span", { className: "faint" }, ` · ${zone.name}`)),
        role,
        { onclick: () => choose(code) },
      );
    });
    fill(
      list,
      entries.length > 0 ? entries : h("p", { className: "entry faint" }, "No code or label has that in it."),
    );
    list.hidden = box.value.trim() === "" || document.activeElement !== box;
    box.ariaExpanded = String(!list.hidden);
    box.setAttribute("aria-activedescendant", `match-${active}`);
  };
  /** @param {string} code */
  const choose = (code) => {
    box.value = "";
    byId("canvas").focus();
    if (state.aim) finishAiming(code);
    else goTo(code);
  };

  box.oninput = () => {
    const query = folded(box.value.trim());
    [found, active] = [query ? matches(query).map((node) => searched().codes[node]) : [], 0];
    show();
  };
  box.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (found.length === 0 || (step === undefined && event.key !== "Enter")) return;
    event.preventDefault();
    if (step === undefined) return choose(found[active]);
    active = (active + step) % found.length;
    show();
  };
  Object.assign(box, { onfocus: box.oninput, onblur: show });
  // The list closes when the box loses the focus, which would come before the click.
  list.onpointerdown = (event) => event.preventDefault();
}
