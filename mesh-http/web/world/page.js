// Keeps the page on one game and one turn, and follows the server's changes.

import { ApiError, address, follow, get } from "../common/api.js";
import { byId, count, fill, h, sentence } from "../common/dom.js";
import { choose, connectByHand, showByHand } from "./by-hand.js";
import { change } from "./forms.js";
import { gamePath, lastTurn, load, ownerOf } from "./game.js";
import { at, draw, flyTo, map } from "./map.js";
import { connectNewGame } from "./new-game.js";
import { connectOrders, restoreOrders, showOrders } from "./orders.js";
import { showDossier, showLegend, showTooltip } from "./panels.js";
import { showReport } from "./report.js";

const games = /** @type {HTMLSelectElement} */ (byId("games"));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));

/** @type {{name: string | null, turn?: number}} With no turn, the page follows the latest. */
let wanted = { name: new URLSearchParams(location.search).get("game") || null };
/** @type {import("./game.js").Game | undefined} */
let game;
/** @type {string | null | undefined} The nation whose dossier is open. */
let focus;
let loads = 0;
let lastLoad = Promise.resolve();

/**
 * Resolves once the page shows what was asked for, or whatever was asked for after it.
 * @param {typeof wanted} next
 */
async function open(next) {
  wanted = next;
  if (next.name === null) return;
  lastLoad = loadAndShow(next.name, next.turn);
  let awaited;
  while (awaited !== lastLoad) {
    awaited = lastLoad;
    await awaited;
  }
}

/**
 * @param {string} name
 * @param {number | undefined} turn
 */
async function loadAndShow(name, turn) {
  const number = ++loads;
  try {
    const loaded = await load(name, turn, game);
    // A drag of the slider sends many requests, and their answers come in any order.
    if (number !== loads) return;
    if (loaded.regions !== game?.regions) focus = undefined;
    game = loaded;
    fill(byId("trouble"));
    show(loaded);
  } catch (error) {
    if (number !== loads) return;
    // The turn that is on show may have been taken back.
    if (error instanceof ApiError && error.status === 404 && turn !== undefined) return void open({ name });
    fill(byId("trouble"), sentence(error));
    if (game?.view.name !== name) document.body.dataset.game = "missing";
  }
}

/** @param {import("./game.js").Game} game */
function show(game) {
  const { name, state, rules } = game.view;
  const last = lastTurn(game.view);
  games.value = name;
  delete document.body.dataset.game;
  history.replaceState(null, "", `?${new URLSearchParams({ game: name })}`);
  const nations = count(Object.keys(state.nations).length, "nation");
  fill(
    byId("totals"),
    `${count(game.regions.size, "region")} · ${nations} · ${state.markers.length} of ${rules.cap} markers`,
  );
  Object.assign(byId("export"), {
    hidden: false,
    href: address(`${gamePath(name)}/export`, { turn: state.turn }),
  });
  byId("timeline").hidden = false;
  byId("tooltip").hidden = true;
  Object.assign(slider, { max: last, value: state.turn, disabled: last === 0 });
  Object.assign(byId("latest"), { disabled: state.turn === last });
  fill(byId("turn"), `Turn ${state.turn} of ${last}`);
  showLegend(state);
  showReport(game, { visit: flyTo, focus: focusOn, takeBack: () => takeBack(game) });
  showOrders(game);
  showByHand(game);
  for (const fields of document.querySelectorAll("fieldset")) fields.disabled = state.turn < last;
  focusOn(focus);
}

/** @param {import("./game.js").Game} game */
async function takeBack(game) {
  try {
    restoreOrders(game.view.name, (await change(game, "undo")).orders);
    await refresh();
  } catch (error) {
    await refresh();
    if (wanted.name === game.view.name) fill(byId("trouble"), sentence(error));
  }
}

/** @type {import("./forms.js").Refresh} */
function refresh(name) {
  return open({ name: name ?? wanted.name });
}

/** @param {typeof focus} nation */
function focusOn(nation) {
  focus = nation;
  if (!game) return;
  draw(game, focus);
  showDossier(game, focus, { close: () => focusOn(undefined), visit: flyTo });
}

/** @param {{name: string, version: number}[] | null} list */
function onGames(list) {
  if (!list) return fill(byId("trouble"), "The server cannot read the file of games.");
  fill(
    games,
    list.map(({ name }) => h("option", { value: name }, name)),
  );
  games.hidden = list.length === 0;
  if (list.length === 0) byId("new-game").hidden = false;
  open(wanted.name === null ? { name: list[0]?.name ?? null } : wanted);
  games.value = wanted.name ?? "";
}

map.on("mousemove", ({ point }) => {
  const target = at(point);
  map.getCanvas().style.cursor = target.marker ? "pointer" : "";
  if (game) showTooltip(game, target, point);
});
for (const event of ["mouseout", "movestart"])
  map.on(event, () => Object.assign(byId("tooltip"), { hidden: true }));
map.on("click", ({ point }) => {
  const target = at(point);
  choose(target);
  focusOn(game && target.regionKey !== undefined ? ownerOf(game.view.state, target.regionKey) : undefined);
  if (focus !== undefined) byId("dossier").scrollIntoView({ block: "nearest" });
});

games.onchange = () => open({ name: games.value });
slider.oninput = () =>
  open({ name: wanted.name, turn: slider.value === slider.max ? undefined : slider.valueAsNumber });
byId("latest").onclick = () => open({ name: wanted.name });
byId("start").onclick = () => byId("new-game").toggleAttribute("hidden");
for (const connect of [connectOrders, connectByHand, connectNewGame]) connect(refresh);
showLegend(undefined);
follow("game-events", onGames, () =>
  fill(byId("trouble"), "The server does not answer, so the map may be out of date."),
);

const [model, pages] = await Promise.all([get("model"), get("pages")]);
const stubWords =
  "No model is set up, so a stub plays empty turns. Set MESH_LLM_URL and MESH_LLM_MODEL, and serve again.";
fill(byId("model"), model.name === "stub" ? stubWords : `${model.name} decides each turn.`);
byId("grid").hidden = !pages.includes("grid");
