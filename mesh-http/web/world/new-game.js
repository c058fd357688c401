// The form that starts a game.

import { address, request } from "../common/api.js";
import { byId, fill, h } from "../common/dom.js";
import { field, offer, onSubmit, showError } from "./forms.js";
import { gamePath } from "./game.js";

const part = (/** @type {string} */ name) => field("new-game", name);
const given = (/** @type {string} */ name) => part(name).value.trim() || undefined;
const reading = () => ({ nationsFrom: given("nationsFrom"), planar: String(part("planar").checked) });
let surveys = 0;

/** Asks the server which nations the map would give. */
async function offerNations() {
  const [number, body, chosen] = [++surveys, part("map").files?.[0], part("player").value];
  offer(part("player"), [["", body ? "Reading the map…" : "Choose a map first"]]);
  showError("new-game");
  if (!body) return;
  try {
    /** @type {{properties: string[], nations: Record<string, string>}} */
    const { properties, nations } = (await request("POST", address("nations", reading()), { body })).value;
    if (number !== surveys) return;
    fill(
      byId("properties"),
      properties.map((value) => h("option", { value })),
    );
    const choices = Object.entries(nations).sort(([, a], [, b]) => a.localeCompare(b));
    const none = choices.length > 0 ? "No nation" : `Take nations from ${properties.join(", ")}`;
    offer(part("player"), [["", none], ...choices], chosen);
  } catch (cause) {
    if (number !== surveys) return;
    offer(part("player"), [["", "No nation"]]);
    showError("new-game", cause);
  }
}

/** @param {import("./forms.js").Refresh} refresh */
export function connectNewGame(refresh) {
  for (const name of ["map", "nationsFrom", "planar"]) part(name).onchange = offerNations;
  offerNations();
  onSubmit("new-game", "Reading the map…", async () => {
    const [name, scenario] = [given("name") ?? "", given("scenario")];
    const url = address(gamePath(name), { ...reading(), player: given("player") });
    await request("POST", url, { body: part("map").files?.[0] });
    // A scenario may be too long for an address.
    if (scenario) await request("PUT", `${gamePath(name)}/scenario`, { body: { scenario } });
    byId("new-game").hidden = true;
    await refresh(name);
  });
}
