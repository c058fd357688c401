// The hops, terrains and battles of the route that is highlighted.

import { byId, count, fill, h } from "../../common/dom.js";
import { state, watch } from "../state.js";
import { nodeEntry } from "./parts.js";

export function startRoute() {
  const panel = byId("route");
  watch(["route"], () => {
    panel.hidden = !state.route;
    if (!state.route) return;
    const { from, to, found, hops, path, terrains, battles } = state.route;
    if (!found) {
      const why = `No sound links or portals lead from ${from} to ${to}.`;
      return fill(panel, h("h2", {}, "No route"), h("p", { className: "error" }, why));
    }
    const stops = path.filter((hop) => !hop.junction || hop.battle);
    const battle = () => h("span", { className: "bad" }, " battle");
    fill(
      panel,
      h("h2", {}, `${count(hops, "hop")}, ${count(battles.length, "battle")}`),
      terrains.length > 0 &&
        h(
          "p",
          { className: "faint" },
          `Terrains: ${terrains.map(([name, nodes]) => `${nodes} ${name}`).join(", ")}`,
        ),
      h(
        "div",
        { className: "list" },
        stops.map((hop) => nodeEntry(hop.code, hop.label, Boolean(hop.battle) && battle())),
      ),
    );
  });
}
