// The line at the top of the canvas that says what mode the editor is in.

/** @import { Child } from "../../common/dom.js" */

import { button, byId, count, fill, h, sentence } from "../../common/dom.js";
import { showDistrict } from "../looking.js";
import { isDeclared, state, update, watch } from "../state.js";
import { input } from "./parts.js";

const radius = input({ type: "range", min: 5, max: 50, "aria-label": "Radius" });
radius.oninput = () => state.district && showDistrict(state.district.code, radius.valueAsNumber);
const [districtWords, leave] = [h("span"), button("Leave", () => update({ district: null }))];

/** @param {import("../state.js").Aim} aim */
function aimWords({ from, to, preview, purpose }) {
  if (preview?.verdict === "direct") return `✓ ${from} to ${to} is one straight link.`;
  if (preview?.verdict === "road")
    return `↳ ${from} to ${to} needs ${count(preview.junctions.length, isDeclared() ? "bend" : "junction")}.`;
  if (preview) return `✕ ${sentence(preview.reason)}`;
  if (to !== undefined) return `${purpose}: ${state.world.label(to)}. Enter or a click chooses it.`;
  return `${purpose}: choose a node with the pointer, the arrow keys or a search. Esc cancels.`;
}

/** @returns {Child[]} */
function content() {
  const { aim, walking, district, ghost, tab, scene, graph } = state;
  if (aim) return [aimWords(aim)];
  if (walking) return ["Walking: the arrow keys move as the game would. Esc stops."];
  if (tab === "Map") {
    const part =
      graph.codes.length < scene.codes.length &&
      ` These are the ${count(graph.codes.length, "node")} nearest to ${graph.codes[0]}.`;
    return [`Nodes are placed by their links here, not at their cells.${part || ""}`];
  }
  if (ghost?.shown === "Ghost") return ["Outlines are where nodes would go. Thick yellow roads are bridges."];
  if (district) {
    radius.valueAsNumber = district.radius;
    fill(
      districtWords,
      `District of ${scene.label(district.code)}, ${count(district.radius, "cell")} around`,
    );
    return [districtWords, radius, leave];
  }
  if (scene.isBlank && !ghost) return ["No node has a cell yet. Repair lays them out."];
  const zone = state.world.zones.find(({ id }) => id === state.zone);
  if (!zone || ghost) return [];
  return [
    h("strong", {}, zone.name),
    scene.data.sketched && h("span", { className: "faint" }, "laid out by its exits"),
  ];
}

export function startBanner() {
  const banner = byId("banner");
  watch(["aim", "walking", "district", "ghost", "tab", "scene", "graph"], () => {
    const children = content();
    // Replacing the slider would end a drag on it.
    if (children[0] !== banner.firstChild) fill(banner, children);
    banner.hidden = children.length === 0;
  });
}
