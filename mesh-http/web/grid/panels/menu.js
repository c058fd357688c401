// A node's context menu.

import { button, byId, fill, h } from "../../common/dom.js";
import { pixelOf } from "../canvas/overlay.js";
import { fixBroken, makeHub, remove, startAdding, startLink, startRoute } from "../editing.js";
import { findOpenSlots, select, showDistrict } from "../looking.js";
import { placeNear } from "../notices.js";
import { COMPASS, SIDES } from "../scene.js";
import { hasOwnCells, isDeclared, state } from "../state.js";

const menu = byId("menu");

/**
 * @param {string} title
 * @param {string} key
 * @param {() => unknown} run
 */
function item(title, key, run) {
  const choose = () => {
    byId("canvas").focus();
    run();
  };
  return button([title, key && h("kbd", { "aria-hidden": true }, key)], choose, {
    className: "entry",
    role: "menuitem",
  });
}

/** @param {KeyboardEvent} event */
function navigate(event) {
  const items = [...menu.querySelectorAll("button")];
  const step = { ArrowDown: 1, ArrowUp: items.length - 1 }[event.key];
  if (event.key === "Escape") byId("canvas").focus();
  else if (step) items[(items.findIndex((item) => item.matches(":focus")) + step) % items.length].focus();
  else return;
  event.preventDefault();
}

/** @param {string} code */
export function openMenu(code) {
  if (state.ghost) return;
  select(code);
  fill(
    menu,
    hasOwnCells() && item("Fix Broken", "", () => fixBroken(code)),
    COMPASS.map((side) => item(`Add to the ${SIDES[side].word}`, side, () => startAdding(code, side))),
    isDeclared() && [
      item("Add above", "", () => startAdding(code, "U")),
      item("Add below", "", () => startAdding(code, "D")),
    ],
    item("Draw a link", "L", () => startLink(code)),
    item("Route to…", "T", () => startRoute(code)),
    item("Make Hub", "H", () => makeHub(code)),
    item("Find Open Slots", "O", () => findOpenSlots(code)),
    item("District", "D", () => showDistrict(code)),
    item("Delete", "Del", () => remove(code)),
  );
  menu.hidden = false;
  placeNear(menu, pixelOf(code) ?? { x: 0, y: 0 });
  menu.querySelector("button")?.focus();
}

menu.addEventListener("keydown", navigate);
menu.addEventListener("contextmenu", (event) => event.preventDefault());
// Some browsers give a button no focus when it is pressed, which would close the menu before the click.
menu.addEventListener("pointerdown", (event) => event.preventDefault());
menu.addEventListener("focusout", ({ relatedTarget }) => {
  if (!(relatedTarget instanceof Node && menu.contains(relatedTarget))) menu.hidden = true;
});
