// Plans and reports say all that is done.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { openEditor, valley, worldOf } from "./editor.js";

const stateOf = (page, key) => page.evaluate(async (key) => (await import("./state.js")).state[key], key);

async function exported({ page, press }) {
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save Picture")]);
  return readFileSync(await download.path());
}

test("a plan lists shortcuts first and all else after, and counts as its exported map does", async (t) => {
  const world = worldOf(
    "A 0 0, B 0 3, C 3 3, END 3 0, FORK 0 -2, FAR 0 -19, CAVE",
    "A E B, B S C, C W END, A W FORK, FORK W FAR",
  );
  Object.assign(world.nodes.END, { N: "A", S: "GONE" });
  [world.nodes.FORK.junction, world.coords.GHOST] = [true, { r: 9, c: 9 }];
  const editor = await openEditor(t, world);
  const { page, press, sees, saved } = editor;
  await press("Repair");
  await sees("in valley.json", "#plan");
  const titles = await page.locator("#plan summary").allInnerTexts();
  assert.deepEqual(titles.slice(0, 5), [
    "1 shortcut",
    "1 bridge to review",
    "1 link made two-way",
    "1 link to missing nodes set aside",
    "Coordinates dropped for 1 code with no node",
  ]);
  const after = (name) => page.locator("#plan tr", { hasText: name }).locator("td").last().innerText();
  await press("Export");
  assert.match(
    String(await exported(editor)),
    new RegExp(`${await after("places")} places\\W+${await after("junctions")} junction`),
  );

  await page.keyboard.type("/cave\n");
  assert.deepEqual([await stateOf(page, "lit"), await stateOf(page, "tab")], [["CAVE"], "Grid"]);
  await page.keyboard.press("Escape");
  await page.locator("#plan").waitFor({ state: "hidden" });
  assert.deepEqual([await stateOf(page, "ghost"), saved()], [null, world]);
});

test("a bridge names its ends, lights up, and can be refused or pointed elsewhere", async (t) => {
  const world = worldOf("A 0 0, B 0 6, C 6 6, CAVE", "A E B, B S C", { rules: { maxGap: 6 } });
  world.nodes.CAVE.label = "The Cave";
  const { page, press, sees, saved, expectSaved } = await openEditor(t, world);
  const bridge = page.locator("#plan .bridge .entry");
  await press("Repair");
  await bridge.click();
  const [words, [host, ...rest]] = [await bridge.innerText(), await stateOf(page, "lit")];
  assert.match(words, new RegExp(`^1\\. The ${host}, \\w+ side → The Cave, \\w+ side\\s+because`));
  assert.equal(rest.at(-1), "CAVE");

  await press("Refuse: bridge 1");
  await bridge.filter({ hasNotText: `The ${host},` }).waitFor();
  const near = host === "A" ? "B" : "A";
  await press("Point elsewhere: bridge 1");
  await page.keyboard.type(`/${near}\n`);
  await sees(`because you chose ${near}`, "#plan");
  assert.deepEqual(saved(), world);
  await press("Accept");
  await expectSaved(({ nodes }) => assert(Object.values(nodes.CAVE).includes(near)));
  assert.match(JSON.stringify(saved()), new RegExp(`"near":"${near}","not":\\["${host}"\\]`));
});

test("a tool says what it left undone, and Rip and Connect has no limit of its own", async (t) => {
  const world = worldOf("A 0 0, B 0 2", "A E B");
  for (let number = 0; number < 60; number++) world.nodes[`S${number}`] = {};
  const { page, press, sees, useTool } = await openEditor(t, world);
  await useTool("Rip and Connect", { Limit: "3" }, "Execute");
  for (const words of ["It stopped at the limit of 3", "3 bridges to review", "in valley.json"])
    await sees(words, "#plan");
  await page.reload();
  await useTool("Rip and Connect", {}, "Execute");
  await sees("✓ Walkable", "#health");

  await press("Geo-seed");
  const buffer = Buffer.from("code,lat,lon\nA,50,4\nB,48,9\nATLANTIS,30,-30\n");
  await page
    .getByLabel("Spreadsheet of code")
    .setInputFiles({ name: "cities.csv", mimeType: "text/csv", buffer });
  await press("Pin Cities");
  await sees("ATLANTIS", "#plan");
});

test("an export takes a title, hides what it is told to, and says why it cannot", async (t) => {
  const editor = await openEditor(t, valley());
  const { page, press, sees } = editor;
  await press("Export");
  await page.getByLabel("Title").fill("The Vale");
  await page.getByLabel("Hide").fill("NO_SUCH_ROOM");
  await press("Save Picture");
  await sees("NO_SUCH_ROOM", "dialog .error");
  await page.getByLabel("Hide").fill("TOWER\n");
  const svg = String(await exported(editor));
  assert.deepEqual(
    ["The Vale", "Mill", "Tower"].map((words) => svg.includes(words)),
    [true, true, false],
  );

  await press("Export");
  await page.getByLabel("Format").selectOption("png");
  assert.equal((await exported(editor)).subarray(1, 4).toString(), "PNG");
});
