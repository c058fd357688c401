// The World page.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually, launchBrowser, mesh, openPage, scratchFolder, serve } from "./harness.js";
import { drawn, hover, MAP, pixelsOf, untilDrawn, untilText } from "./world.js";

const MARKUP = '<img src=x onerror="window.ran=1">';

const browser = await launchBrowser();
after(() => browser.close());

async function openWorld(t, ...words) {
  const { url } = await serve(t, ...words);
  return openPage(t, browser, new URL("world/", url).href, { viewport: { width: 1100, height: 700 } });
}

test("the demo draws markers in their colours, with a tooltip, a dossier and past turns", async (t) => {
  const page = await openWorld(t, "--demo");
  await untilDrawn(page, 15);
  assert.equal(await page.locator("#legend li").count(), 8);
  await untilText(page, "#report", /Scripted/);
  for (const [name, color] of [
    ["Aldcrown", [255, 221, 85]],
    ["First Host", [255, 107, 107]],
  ]) {
    const { x, y } = (await drawn(page)).find((marker) => marker.name === name);
    const [icon, label] = [
      { x: x - 9, y: y - 9, width: 18, height: 18 },
      { x: x - 30, y: y + 10, width: 60, height: 18 },
    ];
    await eventually(async () => assert((await pixelsOf(page, icon, color)) > 40, name));
    await eventually(async () => assert((await pixelsOf(page, label, [238, 243, 249])) > 20, name));
  }

  const { x, y } = await hover(page, "First Host");
  await untilText(page, "#tooltip", /^Army in Greyfen\s+First Host\s+Aldmark$/);
  await page.mouse.click(x, y);
  await untilText(page, "#dossier", /Aldmark\s+6 regions \(1 gained, 0 lost\), 4 markers.*First Host/s);
  await hover(page, "Free Assembly");
  await untilText(page, "#tooltip", /No owner$/);

  await page.fill("#slider", "1");
  await untilDrawn(page, 6);
  await untilText(page, "#dossier", /5 regions \(0 gained/);
  assert(await page.isDisabled("#orders textarea"));
  await page.click("#latest");
  await untilDrawn(page, 15);
});

test("orders play a turn, and markers are added and removed by hand", async (t) => {
  const page = await openWorld(t, "--demo");
  await page.fill("#orders textarea", "Rest");
  await page.click("#orders [type=submit]");
  await untilText(page, "#report", /Turn 5\s+Decided by stub\s+Rest/i);

  await page.fill("#add [name=name]", "Tooth Town");
  await page.fill("#add [name=region]", "Atlantis");
  await page.click("#add [type=submit]");
  await untilText(page, "#add .error", /No region has that name or key/);
  await page.fill("#add [name=region]", "the teeth");
  await page.click("#add [type=submit]");
  await untilDrawn(page, 16);

  const { x, y } = await hover(page, "Tooth Town");
  await page.mouse.click(x, y);
  await page.click("#remove [type=submit]");
  await untilDrawn(page, 15);
  assert(!(await drawn(page)).some(({ name }) => name === "Tooth Town"));
});

test("a form can be sent again at once, even when live events lag", async (t) => {
  const page = await openWorld(t, "--demo");
  await untilText(page, "#turn", /Turn 4 of 4/i);
  // A hidden page stops following events.
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const add = async (name, region) => {
    await page.fill("#add [name=name]", name);
    await page.fill("#add [name=region]", region);
    await page.click("#add [type=submit]");
    await page.waitForSelector("#add [type=submit]:enabled");
    return [await page.textContent("#add .error"), await page.textContent("#turn")];
  };

  assert.deepEqual(await add("Tooth Town", "the teeth"), ["", "Turn 5 of 5"]);
  assert.match((await add("Tooth Town", "the teeth")).join(" "), /already.* Turn 5 of 5$/);
  assert.deepEqual(await add("Fang", "Atlantis"), ["No region has that name or key.", "Turn 5 of 5"]);
  assert.deepEqual(await add("Fang", "the teeth"), ["", "Turn 6 of 6"]);

  const elsewhere = await fetch(
    new URL(`../api/games/${await page.inputValue("#games")}/apply`, page.url()),
    {
      method: "POST",
      body: JSON.stringify({ territoryChanges: [] }),
    },
  );
  assert.equal(elsewhere.status, 200);
  const [refusal, turn] = await add("Molar", "the teeth");
  assert.notEqual(refusal, "");
  assert.equal(turn, "Turn 7 of 7");
  assert.deepEqual(await add("Molar", "the teeth"), ["", "Turn 8 of 8"]);
});

test("a turn played elsewhere appears at once, and markup in names stays text", async (t) => {
  const folder = scratchFolder(t);
  const [games, map, turn] = ["games.db", "map.json", "turn.json"].map((name) => join(folder, name));
  writeFileSync(map, readFileSync(MAP, "utf8").replaceAll('"Brenmoor"', JSON.stringify(`${MARKUP}ia`)));
  mesh("game", "new", "isle", map, "--nations-from", "realm", "--games", games);
  const page = await openWorld(t, "--games", games);
  await untilText(page, "#turn", /Turn 0 of 0/i);

  const add = [{ type: "city", name: MARKUP, regionKey: "alff" }, { type: MARKUP }];
  writeFileSync(
    turn,
    JSON.stringify({ territoryChanges: [{ regionKey: "kddd", toNationId: null }], markers: { add } }),
  );
  const paint = () =>
    page.evaluate(
      async () => (await import("./map.js")).map.getFeatureState({ source: "regions", id: "kddd" }).color,
    );
  const before = await paint();
  mesh("game", "apply", "isle", turn, "--games", games);
  const { x, y } = await hover(page, MARKUP);
  assert.notEqual(await paint(), before);
  await page.mouse.click(x, y);
  for (const part of ["#tooltip", "#dossier", "#report", "#remove"]) {
    await eventually(async () => assert((await page.textContent(part)).includes(MARKUP), part));
  }
  assert.equal(await page.innerText("#dossier h3"), `${MARKUP}ia`);
  assert.deepEqual(
    await page.evaluate(() => [document.querySelectorAll("main img").length, "ran" in window]),
    [0, false],
  );
});

test("an empty file offers a new game, whose map may be flat", async (t) => {
  const folder = scratchFolder(t);
  const page = await openWorld(t, "--games", join(folder, "games.db"));
  const flat = readFileSync(MAP, "utf8").replace(/-?\d+\.\d+/g, (number) => String(number * -100));
  await page.setInputFiles("#new-game [name=map]", {
    name: "flat.json",
    mimeType: "text/plain",
    buffer: Buffer.from(flat),
  });
  await page.fill("#new-game [name=name]", "flat");
  await page.fill("#new-game [name=nationsFrom]", "realm");
  await page.click("#new-game [type=submit]");
  await untilText(page, "#new-game .error", /is not \[longitude, latitude\]/);
  await page.check("#new-game [name=planar]");
  await page.click("#new-game [type=submit]");

  await page.fill("#add [name=name]", "Flatby");
  await page.fill("#add [name=region]", "Greyfen");
  await page.click("#add [type=submit]");
  const { x, y } = await hover(page, "Flatby");
  await page.mouse.move(x, y - 20);
  await untilText(page, "#tooltip", /^Greyfen\s+Brenmoor$/);
});
