import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, worldOf } from "./editor.js";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const box = (west, east) => ({
  type: "Polygon",
  coordinates: [
    [
      [west, -9],
      [east, -9],
      [east, 9],
      [west, 9],
      [west, -9],
    ],
  ],
});

test("cities, land and a network of roads come from the tools, and the sea is drawn", async (t) => {
  const { page, press, sees, useTool, expectSaved, saved, pixel } = await openEditor(
    t,
    worldOf("A 0 0, B 0 3", "A E B"),
  );
  await press("Geo-seed");
  await page
    .getByLabel("Spreadsheet of code")
    .setInputFiles(file("cities.csv", "code,lat,lon\nA,0,0\nFAR,0,8\n"));
  await page.getByLabel("Add missing cities").check();
  await press("Pin Cities");
  await expectSaved(({ pins }) => assert(pins.A.c < pins.FAR.c));

  await press("Land");
  await page
    .getByLabel("GeoJSON or TopoJSON map")
    .setInputFiles(file("far.json", JSON.stringify(box(50, 60))));
  await press("Use Land");
  await sees("misses every city");
  await page
    .getByLabel("GeoJSON or TopoJSON map")
    .setInputFiles(file("land.json", JSON.stringify([box(-3, 2), box(6, 11)])));
  await press("Use Land");
  await expectSaved(({ geoProjection }) => assert(geoProjection.land));

  await useTool("Road Network", {}, "Preview");
  await sees("1 road", "#plan");
  await press("Accept");
  await expectSaved(({ nodes }) => assert(Object.values(nodes).some((node) => node.name === "sea")));
  await page.keyboard.press("f");
  const [{ r, c }, corner] = [saved().pins.A, await page.locator("#canvas").boundingBox()];
  const blueness = async (column) => {
    const [x, y] = await pixel(r + 7.5, column);
    const read = ([x, y]) => [
      ...document.getElementById("canvas").getContext("2d").getImageData(x, y, 1, 1).data,
    ];
    const [red, , blue] = await page.evaluate(read, [x - corner.x, y - corner.y]);
    return blue - red;
  };
  assert((await blueness(c + 41.5)) > (await blueness(c + 6.5)) + 15);
});

test("a plan lists its shortcuts, a rule prevents them, and a bridge can be moved", async (t) => {
  const world = worldOf("A 0 0, B 0 3, C 3 3, END 3 0, CAVE", "A E B, B S C, C W END");
  world.nodes.END.N = "A";
  const { page, press, sees, useTool, expectSaved } = await openEditor(t, world);
  await press("Repair");
  await sees("The End: 1 link from the hub, was 3", "#plan");
  await press("Reject");

  await press("One-way Links");
  await page.locator('form[aria-label="One-way Links"] select').selectOption("portal");
  await press("Set Rule");
  await expectSaved(({ rules }) => assert.equal(rules.oneWay, "portal"));
  await press("Repair");
  await press("Accept");
  await expectSaved(({ nodes }) => assert.equal(nodes.END.portal, "A"));

  await useTool("Bridge", { Stray: "CAVE", Place: "B" }, "Choose");
  await expectSaved(({ nodes }) => assert(Object.values(nodes.CAVE).includes("B")));
});
