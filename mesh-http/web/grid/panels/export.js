// Saving the map as a picture, with the choices of `mesh render`. Under a plan, it is the plan's map.

import { address, send } from "../../common/api.js";
import { byId, h } from "../../common/dom.js";
import { ask } from "../notices.js";
import { state } from "../state.js";
import { field, form, input, row, submit } from "./parts.js";

/**
 * @param {string} name
 * @param {[string | number, string][]} choices Each value with its words.
 * @param {string} chosen
 */
const choice = (name, choices, chosen = "") =>
  h(
    "select",
    { name },
    choices.map(([value, words]) => h("option", { value, selected: value === chosen }, words)),
  );

export function askToExport() {
  const { world, scene, zone, ghost, status } = state;
  const { floors } = ghost?.scene ?? scene;
  const format = choice("", [
    ["svg", "SVG"],
    ["png", "PNG"],
  ]);
  const hide = h("textarea", { rows: 2, placeholder: "A room, a zone or a flag on each line" });
  const zones = choice(
    "zone",
    [["", "All"], ...world.zones.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]))],
    zone ?? "",
  );
  const levels = choice("level", [
    ["", "All"],
    ...floors.map((level) => /** @type {[number, string]} */ ([level, `${level}`])),
  ]);
  const view = choice("view", [
    ["", "As suits it"],
    ["rooms", "Rooms"],
    ["zones", "Zones"],
  ]);
  const fields = [
    field("Title", input({ name: "title" })),
    world.zones.length > 1 && row(field("Zone", zones), field("Draw", view)),
    row(field("Format", format), floors.length > 1 && field("Level", levels)),
    field("Hide", hide),
    row(submit("Save Picture")),
  ];
  const element = form(fields, async () => {
    const url = address(`${ghost?.path ?? "world"}/map.${format.value}`);
    for (const [name, value] of new FormData(element)) url.searchParams.append(name, String(value));
    for (const word of hide.value.split("\n")) url.searchParams.append("hide", word.trim());
    const href = URL.createObjectURL(await (await send("GET", url)).blob());
    h("a", { href, download: `${status?.file.replace(/\.[^.]*$/, "")}.${format.value}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    /** @type {HTMLDialogElement} */ (byId("dialog")).close();
  });
  ask(ghost ? "Export the plan's map" : "Export the map", element);
}
