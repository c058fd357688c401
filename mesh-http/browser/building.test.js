// Building a world in the page, by the keyboard too.

import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, valley, worldOf } from "./editor.js";
import { mesh } from "./harness.js";

const isWalkable = (file) => JSON.parse(mesh("check", file, "--json")).walkable;

for (const exits of ["probe", "declared"]) {
  test(`the fourth room of a square can be linked to its neighbour, under ${exits} rules`, async (t) => {
    const world = worldOf("A 0 0, B 0 2, C 2 0", "A E B, A S C", { rules: { exits } });
    const { page, file, click, press, expectSaved } = await openEditor(t, world);
    await click("B");
    await page.keyboard.type("sYard");
    await page.getByLabel("Also link west to The C").check();
    await press("Create & Connect");
    await expectSaved(({ nodes, coords }) =>
      assert.deepEqual([nodes.B.S, nodes.C.E, coords.YARD], ["YARD", "YARD", { r: 2, c: 2 }]),
    );
    assert(isWalkable(file));
  });
}

test("where there is no room, the form makes some, with a preview", async (t) => {
  // A is the mouth of a ring that is one cell wide, and every cell south of it is in sight of a full side.
  const world = worldOf(
    "A 0 0, B 0 1, C 0 2, D 1 2, E 2 2, F 2 1, G 2 0, H 1 0",
    "A E B, B E C, C S D, D S E, E W F, F W G, G N H, H N A",
    { rules: { maxGap: 1 } },
  );
  const { page, file, click, press, sees, saved, expectSaved } = await openEditor(t, world);
  await click("B");
  await page.keyboard.type("sWell");
  await sees("No room for", "#add");
  await press("Make room…");
  await sees("Nothing is saved until you accept", "#plan");
  assert.deepEqual(saved(), world);
  await press("Accept");
  await expectSaved(({ nodes }) =>
    assert.deepEqual([nodes.B.S, nodes.WELL.label, nodes.WELL.E], ["WELL", "Well", undefined]),
  );
  assert(isWalkable(file));
  await page.getByLabel("Unsaved").waitFor({ state: "hidden" });
});

test("the keyboard finishes a link, by the arrows or by a search", async (t) => {
  const { page, find, sees, expectSaved } = await openEditor(
    t,
    worldOf("A 0 0, B 0 3, C 9 9, D 9 11", "C E D"),
  );
  await find("A");
  await page.keyboard.press("l");
  await page.keyboard.press("ArrowRight");
  await sees("A to B is one straight link", "#banner");
  await page.keyboard.press("Enter");
  await expectSaved(({ nodes }) => assert.equal(nodes.A.E, "B"));
  await page.keyboard.type("l/the c\n");
  await expectSaved(({ nodes }) => assert(nodes.A.S && (nodes.C.N || nodes.C.W)));
});

test("the keyboard chooses a route's ends, and a walk then starts at its start", async (t) => {
  const { page, find, click, sees } = await openEditor(t);
  await find("TOWER");
  await page.keyboard.type("t/mill\n");
  await sees("2 hops", "#route");
  await click("GATE");
  await click("MILL");
  await page.keyboard.press("r");
  await sees("2 hops, 0 battles", "#route");
  await page.keyboard.press("g");
  await sees("The Gate", "#detail h2");
  await page.keyboard.press("ArrowRight");
  await sees("You walk east to The Inn");
});

test("a search ignores accents, and H sets the hub", async (t) => {
  const world = valley();
  [world.nodes.MILL.label, world.nodes.PORT.label] = ["Málaga", "Tromso"];
  const { page, find, sees, expectSaved } = await openEditor(t, world);
  await find("tromsø", "PORT");
  await find("malaga", "MILL");
  await page.keyboard.press("h");
  await expectSaved(({ hub }) => assert.equal(hub, "MILL"));
  await sees("· hub", "#detail");
});
