import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, worldOf } from "./editor.js";

const pressed = (page) => page.locator("#filters [aria-pressed=true]").textContent();

test("with nothing selected, B and S filter, R refreshes, and F, + and - move the view", async (t) => {
  const { page, sees, camera } = await openEditor(t);
  for (const [key, filter] of Object.entries({ b: "Broken", B: "All", s: "Stray", S: "All" })) {
    await page.keyboard.press(key);
    assert.equal(await pressed(page), filter);
  }
  await page.keyboard.press("r");
  await sees("Refreshed.");

  const { scale } = await camera();
  await page.keyboard.press("+");
  assert((await camera()).scale > scale);
  await page.keyboard.press("f");
  assert.equal((await camera()).scale, scale);
  await page.keyboard.press("-");
  assert((await camera()).scale < scale);
  await page.keyboard.press("?");
  await sees("Go for a walk", "dialog");
});

test("with a node selected, N, E, S and W add a place on that side", async (t) => {
  const { page, click, sees, expectSaved } = await openEditor(
    t,
    worldOf("HOME 0 0, A 9 9, B 9 11, C -9 -9", "A E B"),
  );
  for (const [side, word] of Object.entries({ N: "north", E: "east", S: "south", W: "west" })) {
    await click("HOME");
    await page.keyboard.press(side.toLowerCase());
    await sees(`Add ${word} of The Home`);
    await page.keyboard.type(word);
    await page.keyboard.press("Enter");
    await page.locator("#detail h2").getByText(word).waitFor();
  }
  assert.equal(await pressed(page), "All");
  await expectSaved(({ nodes, coords }) => {
    assert.deepEqual(
      [nodes.HOME.N, nodes.HOME.E, nodes.HOME.S, nodes[nodes.HOME.W].W],
      ["NORT", "EAST", "SOUT", "WEST"],
    );
    assert.deepEqual(coords.SOUT, { r: 1, c: 0 });
  });
});

test("Delete asks first, Esc deselects, and Ctrl+Z and Ctrl+Y undo and redo", async (t) => {
  const { page, click, press, saved, expectSaved } = await openEditor(t);
  const before = saved();
  await click("COVE");
  await page.keyboard.press("Delete");
  await press("Cancel", "dialog");
  await page.keyboard.press("Escape");
  await page.locator("#detail").waitFor({ state: "hidden" });
  assert.deepEqual(saved(), before);

  await click("COVE");
  await page.keyboard.press("Delete");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Enter");
  const isGone = ({ nodes }) => assert.equal(nodes.COVE, undefined);
  await expectSaved(isGone);
  for (const redo of ["Control+y", "Control+Shift+z"]) {
    await page.keyboard.press("Control+z");
    await expectSaved((world) => assert.deepEqual(world, before));
    await page.keyboard.press(redo);
    await expectSaved(isGone);
  }
});

test("with two nodes clicked, R shows the route with its terrains and battles", async (t) => {
  const { page, click, sees, colour } = await openEditor(t);
  await click("MILL");
  await click("TOWER");
  await page.keyboard.press("r");
  await sees("2 hops, 1 battle", "#route");
  await sees("Terrains: 2 meadow, 1 crag", "#route");
  assert.deepEqual([await colour(0, -3, 0), await colour(0, 1.5, 0)], ["dim", "teal"]);
});

test("the keyboard alone finds a node, moves it and opens its menu, slots and district", async (t) => {
  const { page, sees, expectSaved } = await openEditor(t);
  await page.keyboard.press("/");
  await page.keyboard.type("the is");
  await page.keyboard.press("Enter");
  await sees("The Isle", "#detail h2");
  await page.keyboard.press("ArrowRight");
  await sees("The Cove", "#detail h2");
  for (const arrow of ["Right", "Right", "Down"]) await page.keyboard.press(`Shift+Arrow${arrow}`);
  await expectSaved(({ coords }) => assert.deepEqual(coords.COVE, { r: 10, c: 16 }));

  await page.keyboard.press("o");
  await sees("Attach directly");
  await page.keyboard.press("d");
  await sees("District of The Cove, 25 cells around", "#banner");
  for (const key of ["Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await sees("Add north of The Cove");
  await page.keyboard.press("Escape");
  await page.keyboard.press("m");
  await sees("placed by their links", "#banner");
});

test("in a walk, the arrows go where the probe does and not where the links say", async (t) => {
  const { page, sees, colour } = await openEditor(
    t,
    worldOf("HOME 0 0, BARN 0 3, PIT 2 3, HILL -9 0", "HOME E BARN, HOME N HILL"),
  );
  assert.equal(await colour(1, 3, 3), "violet");
  await page.keyboard.press("g");
  await page.keyboard.press("ArrowUp");
  await sees("The link north names HILL, but a step finds nothing.", "#bubble");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await sees("No link leads south, but the step finds PIT.", "#notice");
  await sees("The Pit", "#detail h2");
});
