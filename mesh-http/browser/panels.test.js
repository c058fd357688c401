import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { openEditor, valley, worldOf } from "./editor.js";
import { mesh } from "./harness.js";

test("the detail panel edits fields, the cell, the pin and links", async (t) => {
  const { page, click, press, sees, expectSaved } = await openEditor(t);
  await click("TOWER");
  await page.getByLabel("Field battle").fill("{foe");
  await press("Save fields");
  await sees("Battle holds JSON, and this is none", "#detail");
  for (const [box, text] of Object.entries({
    "Field battle": '{"foe": "roc"}',
    "Field label": "12",
    "New field": "gold",
    "New value": "12",
  })) {
    await page.getByLabel(box).fill(text);
  }
  await press("Save fields");
  await expectSaved(({ nodes }) => assert.equal(nodes.TOWER.gold, 12));
  await press("Remove act");
  await press("Disconnect north");
  await press("Pin");
  await expectSaved(({ nodes, pins }) => {
    assert.deepEqual(nodes.TOWER, { name: "crag", label: "12", S: "INN", battle: { foe: "roc" }, gold: 12 });
    assert.deepEqual(pins, { TOWER: { r: -3, c: 0 } });
  });
  await sees("Pinned near row -3");
  await page.locator("#detail").getByLabel("Row").fill("-2");
  await press("Move");
  await expectSaved(({ coords }) => assert.deepEqual(coords.TOWER, { r: -2, c: 0 }));
});

test("a repair is a ghost until it is accepted", async (t) => {
  const { page, file, press, sees, saved } = await openEditor(t);
  const before = saved();
  await press("Repair");
  await sees("2 bridges to review", "#plan");
  await press("Reject");
  await page.locator("#plan").waitFor({ state: "hidden" });
  assert.deepEqual(saved(), before);

  await press("Repair");
  await sees("2 bridges to review", "#plan");
  mesh("set", "INN", "gold=1", "--world", file);
  await sees("the plan was dropped");

  await press("Repair");
  await press("Accept");
  await sees("✓ Walkable", "#health");
  assert.equal(JSON.parse(mesh("check", file, "--json")).walkable, true);
  assert.equal(saved().nodes.INN.gold, 1);
});

test("the tools build a highway, link two nodes and pin cities, and say why they cannot", async (t) => {
  const world = worldOf("A 0 0, B 12 20, C -9 9, D -9 11", "C E D");
  const { page, useTool, expectSaved, saved, colour, press } = await openEditor(t, world);
  const refused = await useTool("Highway Builder", { From: "A", To: "NOWHERE" }, "Build Highway");
  await refused.getByText('No node has the code "NOWHERE"').waitFor();

  await useTool("Highway Builder", { To: "B", Step: "2", "Road name, if any": "Salt Road" }, "Preview");
  await page.getByRole("button", { name: "Accept" }).waitFor();
  assert.deepEqual([await colour(0, 5), saved()], ["teal", world]);
  await press("Accept");
  await expectSaved(({ nodes }) =>
    assert.equal(Object.values(nodes).filter((node) => node.road === "Salt Road").length, 15),
  );

  await useTool("Link", { From: "A", To: "C" }, "Connect");
  await expectSaved(({ nodes }) => assert(nodes.A.N));

  await press("Geo-seed");
  const buffer = Buffer.from("code;lat;lon\r\nA;50,5;4\r\nB;48;9\r\n");
  await page
    .getByLabel("Spreadsheet of code")
    .setInputFiles({ name: "cities.csv", mimeType: "text/csv", buffer });
  await press("Pin Cities");
  await expectSaved(({ pins }) => assert(pins.A.r < pins.B.r && pins.A.c < pins.B.c));
});

test("a fault flies to its node, and a node without a cell opens on the Map tab", async (t) => {
  const { page, sees, camera } = await openEditor(t);
  await page.getByRole("button", { name: /^FAR links east/ }).click();
  await sees("The Far", "#detail h2");
  assert.deepEqual([(await camera()).x, (await camera()).y], [-14, 0]);
  await page.getByLabel("Not on Grid").getByText("The Lost").click();
  await sees("The Lost", "#detail h2");
  assert.equal(await page.locator("#tabs [aria-pressed=true]").textContent(), "Map");
});

test("the page follows the command line and a text editor, and shares their history", async (t) => {
  const { page, file, click, sees, press, expectSaved } = await openEditor(t);
  await click("INN");
  await page.getByLabel("Field label").fill("Half typed");
  mesh("move", "PORT", "0", "6", "--world", file);
  await sees("4 broken links", "#health");
  await press("Undo");
  await expectSaved(({ coords }) => assert.deepEqual(coords.PORT, { r: 2, c: 6 }));
  mesh("redo", "--world", file);
  await sees("4 broken links", "#health");
  assert.equal(await page.getByLabel("Field label").inputValue(), "Half typed");

  const text = readFileSync(file, "utf8");
  writeFileSync(file, text.slice(0, 200));
  await sees(/cannot be read.*line \d+/, "#trouble");
  writeFileSync(file, text.replace("The Inn", "The Pub"));
  await sees("The Pub", "#detail h2");
  await page.locator("#trouble").waitFor({ state: "hidden" });
});

test("a change in the middle of a load leaves no part of the page behind", async (t) => {
  const { page, file, sees } = await openEditor(t);
  // The other parts are answered before the move, and the scene after it.
  const others = ["/api/world", "/api/world/check", "/api/world/history"].map((path) =>
    page.waitForResponse((response) => new URL(response.url()).pathname === path),
  );
  const moveFirst = async (route) => {
    await Promise.all(others);
    mesh("move", "PORT", "0", "6", "--world", file);
    await route.continue();
  };
  await page.route("**/api/world/scene", moveFirst, { times: 1 });
  await page.evaluate(async () => (await import("./sync.js")).refresh());
  await sees("4 broken links", "#health");
});

test("the page says so when the server is gone", async (t) => {
  const { server, sees } = await openEditor(t);
  server.kill();
  await sees("does not answer", "#trouble");
});

test("labels and codes stay text, on the page and in the exported map", async (t) => {
  const [world, label, code] = [valley(), '<img src=x onerror="document.title=1">', "a/b?c#d%"];
  world.nodes[code] = { label };
  const { page, sees, press } = await openEditor(t, world);
  await page.locator("#search").fill("onerror");
  await sees(label, "#matches");
  await page.keyboard.press("Enter");
  await sees(label, "#detail h2");
  assert.equal(await page.locator("main img, search img").count(), 0);

  await press("Export");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save Picture")]);
  assert.equal(download.suggestedFilename(), "valley.svg");
  assert.match(readFileSync(await download.path(), "utf8"), /<svg.*&lt;img src/s);
});

test("declared rules are drawn with levels, corners and one-way exits", async (t) => {
  const { page, colour, sees } = await openEditor(t, {
    rules: { exits: "declared" },
    nodes: { TOP: { E: "PIT", U: "LOFT" }, PIT: {}, LOFT: { D: "TOP" }, CELL: {} },
    coords: { CELL: { r: 6, c: 0 }, TOP: { r: 0, c: 0 }, PIT: { r: 6, c: 6 }, LOFT: { r: 0, c: 0, z: 1 } },
    bends: { TOP: { E: [{ r: 0, c: 6 }] } },
  });
  await sees("One-way exit", "#legend");
  assert.deepEqual([await colour(0, 3), await colour(3, 6), await colour(3, 3)], ["blue", "blue", "dim"]);
  await page.keyboard.press("s");
  assert.deepEqual([await colour(6, 0, 0), await colour(6, 6, 0)], ["green", "dim"]);
  await page.keyboard.press("s");
  await page.getByLabel("Level").selectOption("1");
  assert.deepEqual([await colour(0, 0), await colour(0, 3)], ["green", "dim"]);
});
