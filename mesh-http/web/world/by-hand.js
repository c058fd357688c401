// The forms that add and remove a marker by hand.

import { byId } from "../common/dom.js";
import { change, field, offer, onSubmit, showError } from "./forms.js";
import { kindOf, legend, regionLabel, regionName } from "./game.js";
import { fold, suggest } from "./suggest.js";

/** @import { Refresh } from "./forms.js" */
/** @import { Game } from "./game.js" */

/** @type {Game | undefined} */
let shown;
const setSuggestions = suggest(field("add", "region"), byId("regions"));

/**
 * The key of the region that was typed: a whole label, a name that only one region has, or the key itself.
 * @param {Game} game
 * @param {string} typed
 */
function keyOf(game, typed) {
  const [keys, plain] = [[...game.regions.keys()], fold(typed)];
  const labelled = keys.find((key) => regionLabel(game, key) === typed);
  if (labelled !== undefined) return labelled;
  const found = keys.filter((key) =>
    [regionLabel(game, key), regionName(game, key)].map(fold).includes(plain),
  );
  if (found.length > 1)
    throw new Error(`${found.length} regions have that name, so choose one from the list`);
  if (found.length === 0 && !game.regions.has(typed)) throw new Error("no region has that name or key");
  return found[0] ?? typed;
}

/** @param {Game} game */
export function showByHand(game) {
  if (game.regions !== shown?.regions) {
    setSuggestions([...game.regions.keys()].map((key) => regionLabel(game, key)));
    field("add", "region").value = field("add", "name").value = field("remove", "marker").value = "";
    for (const form of ["add", "remove"]) showError(form);
  }
  shown = game;
  const markers = game.view.state.markers.map(({ id, name, type, regionKey }) => [
    id,
    `${name} (${kindOf(type).displayName} in ${regionLabel(game, regionKey)})`,
  ]);
  offer(field("remove", "marker"), [["", "Choose, or click the map"], ...markers]);
  byId("by-hand").hidden = false;
}

/**
 * Puts what was clicked on the map into the forms.
 * @param {{marker?: {id: string}, regionKey?: string}} target
 */
export function choose({ marker, regionKey }) {
  if (shown && regionKey !== undefined) field("add", "region").value = regionLabel(shown, regionKey);
  if (marker) field("remove", "marker").value = marker.id;
}

/** @param {Refresh} refresh */
export function connectByHand(refresh) {
  offer(
    field("add", "type"),
    legend.types.map((kind) => [kind.type, kind.displayName]),
  );
  const subject = () => shown?.view.name;
  /** @param {(game: Game) => unknown} markers */
  const edit = async (markers) => {
    if (!shown) throw new Error("no game is open");
    const { dropped } = await change(shown, "apply", { markers: markers(shown) }).finally(refresh);
    if (dropped.length > 0) throw new Error(legend.reasons[dropped[0].reason] ?? dropped[0].reason);
  };
  const add = async () => {
    const [type, name, region] = ["type", "name", "region"].map((part) => field("add", part).value.trim());
    await edit((game) => ({ add: [{ type, name, regionKey: keyOf(game, region) }] }));
    if (field("add", "name").value.trim() === name) field("add", "name").value = "";
  };
  onSubmit("add", "Adding…", add, subject);
  onSubmit("remove", "Removing…", () => edit(() => ({ remove: [field("remove", "marker").value] })), subject);
}
