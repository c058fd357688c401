// The World page on a map with namesakes, accents and a crowded province.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually, launchBrowser, mesh, openPage, scratchFolder, serve } from "./harness.js";
import { drawn, hover, pixelsOf, untilDrawn, untilText } from "./world.js";

/** Each region's key, country and name, then its west, south, east and north. */
const REGIONS = [
  ["pari", "France", "Paris", 2.25, 48.82, 2.42, 48.9],
  ["cote", "France", "Côte-d'Or", 4, 45, 8, 48],
  ["belg", "Belgium", "Limburg", 3, 50, 5.5, 52],
  ["neth", "Netherlands", "Limburg", 5.5, 50, 8, 52],
  ["faro", "Portugal", "Faro", -29, 27, -7, 38],
];
const MAP = JSON.stringify({
  type: "FeatureCollection",
  features: REGIONS.map(([key, admin, name, west, south, east, north]) => {
    const corners = [west, east, east, west, west].map((x, at) => [x, at === 2 || at === 3 ? north : south]);
    return {
      type: "Feature",
      properties: { key, admin, name },
      geometry: { type: "Polygon", coordinates: [corners] },
    };
  }),
});
const CROWD = [
  ["city", "Belleville"],
  ["capital", "Élysée"],
  ["army", "Garde"],
  ["factory", "Javel"],
].map(([type, name]) => ({ type, name, regionKey: "pari" }));

const browser = await launchBrowser();
after(() => browser.close());

/** The game `europe`, after a turn that adds these markers. */
async function openEurope(t, add, query = "") {
  const folder = scratchFolder(t);
  const [games, map, turn] = ["games.db", "map.json", "turn.json"].map((name) => join(folder, name));
  writeFileSync(map, MAP);
  writeFileSync(turn, JSON.stringify({ markers: { add } }));
  mesh("game", "new", "europe", map, "--key-property", "key", "--games", games);
  mesh("game", "apply", "europe", turn, "--games", games);
  const { url } = await serve(t, "--games", games);
  return openPage(t, browser, `${url}world/${query}`, { viewport: { width: 1100, height: 700 } });
}

const camera = (page) =>
  page.evaluate(async () => {
    const { map } = await import("./map.js");
    return { ...map.getCenter(), zoom: map.getZoom(), isStill: map.loaded() && !map.isMoving() };
  });

/** Waits until the map has come to rest over a region. */
function untilOver(page, key) {
  const [, , , west, south, east, north] = REGIONS.find(([own]) => own === key);
  return eventually(async () => {
    const { lng, lat, zoom, isStill } = await camera(page);
    assert(isStill && zoom >= 4 && west < lng && lng < east && south < lat && lat < north, `${lng} ${lat}`);
  });
}

test("the capital is on top from afar, and a dossier flies near enough to see all four markers", async (t) => {
  const page = await openEurope(t, CROWD);
  await untilDrawn(page, 4);
  await page.evaluate(async () => void (await import("./map.js")).map.jumpTo({ zoom: 1 }));
  await eventually(async () => {
    const icons = await drawn(page);
    const { x, y } = icons.find(({ name }) => name === "Élysée");
    assert(icons.every((icon) => Math.hypot(icon.x - x, icon.y - y) < 3));
    assert((await pixelsOf(page, { x: x - 7, y: y - 7, width: 14, height: 14 }, [255, 221, 85])) > 20);
  });
  const { x, y } = await hover(page, "Élysée");
  await page.mouse.click(x, y);

  await page.click("#dossier button:has-text('Garde')");
  await untilOver(page, "pari");
  await eventually(async () => {
    const icons = await drawn(page);
    const near = (a) => icons.filter((b) => Math.hypot(a.x - b.x, a.y - b.y) < 20).length;
    assert.deepEqual(icons.map(near), [1, 1, 1, 1]);
  });
  for (const { name } of CROWD) await hover(page, name);
});

test("namesakes show their country or region, and a row of the report flies to its place", async (t) => {
  const page = await openEurope(
    t,
    ["belg", "neth"].map((regionKey) => ({ type: "army", name: "Guard", regionKey })),
  );
  await untilDrawn(page, 2);
  assert.deepEqual((await page.locator("#remove option").allTextContents()).slice(1), [
    "Guard (Army in Limburg, Belgium)",
    "Guard (Army in Limburg, Netherlands)",
  ]);
  await page.click("#report button:has-text('Limburg, Netherlands')");
  await untilOver(page, "neth");

  await page.fill("#add [name=name]", "Hasselt");
  await page.fill("#add [name=region]", "limburg");
  assert.deepEqual(await page.locator("#regions > *").allTextContents(), [
    "Limburg, Belgium",
    "Limburg, Netherlands",
  ]);
  await page.click("#add [type=submit]");
  await untilText(page, "#add .error", /2 regions have that name/);
  await page.fill("#add [name=region]", "limb belg");
  await page.click("#regions > *");
  await page.click("#add [type=submit]");
  await untilText(page, "#report", /Hasselt in Limburg, Belgium/);
});

test("typing a region ignores accents", async (t) => {
  const page = await openEurope(t, []);
  await page.fill("#add [name=name]", "Dijon");
  await page.fill("#add [name=region]", "cote d'or");
  assert.deepEqual(await page.locator("#regions > *").allTextContents(), ["Côte-d'Or"]);
  await page.click("#add [type=submit]");
  await untilText(page, "#report", /Dijon in Côte-d'Or/);
});

test("an unknown game is an error, and a new game offers its nations", async (t) => {
  const page = await openEurope(t, [], "?game=asia");
  await untilText(page, "#trouble", /There is no game called "asia"/);
  assert.deepEqual([await page.inputValue("#games"), await page.isVisible("#orders")], ["", false]);

  await page.click("#start");
  await page.setInputFiles("#new-game [name=map]", {
    name: "map.json",
    mimeType: "text/plain",
    buffer: Buffer.from(MAP),
  });
  await eventually(async () =>
    assert.deepEqual(await page.locator("#new-game [name=player] option").allTextContents(), [
      "No nation",
      "Belgium",
      "France",
      "Netherlands",
      "Portugal",
    ]),
  );
  await page.selectOption("#new-game [name=player]", "France");
  await page.fill("#new-game [name=name]", "asia");
  await page.fill("#new-game [name=scenario]", "It is 1815.");
  await page.click("#new-game [type=submit]");
  await eventually(async () => assert.equal(await page.textContent("#scenario-text"), "It is 1815."));
  assert.deepEqual(
    [await page.inputValue("#orders select"), await page.textContent("#trouble")],
    ["france", ""],
  );
});
