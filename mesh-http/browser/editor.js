// The grid editor as a user handles it, on a small world of our own.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { eventually, launchBrowser, openPage, scratchFolder, serve } from "./harness.js";

const OPPOSITE = { N: "S", E: "W", S: "N", W: "E" };

/** A world from `CODE row column` for each place, and `A SIDE B` for each two-way link. */
export function worldOf(places, links, more = {}) {
  const [nodes, coords] = [{}, {}];
  for (const [code, r, c] of places.split(", ").map((place) => place.split(" "))) {
    nodes[code] = { name: "meadow", label: `The ${code[0]}${code.slice(1).toLowerCase()}`, act: 2 };
    if (r) coords[code] = { r: Number(r), c: Number(c) };
  }
  for (const [from, side, to] of links.split(", ").map((link) => link.split(" "))) {
    nodes[from][side] = to;
    nodes[to][OPPOSITE[side]] = from;
  }
  return { nodes, coords, ...more };
}

/** PORT and PEAK are off their lines, FAR is too far, two islands are cut off, and LOST has no cell. */
export function valley() {
  const world = worldOf(
    "INN 0 0, MILL 0 3, TOWER -3 0, GATE 0 -3, PORT 2 6, PEAK -6 2, FAR 0 -14, ISLE 9 12, COVE 9 14, LOST",
    "INN E MILL, INN N TOWER, INN W GATE, MILL E PORT, TOWER N PEAK, GATE W FAR, ISLE E COVE",
    { quests: { ledger: { title: "The wet ledger", activateNode: "LOST", waypointNode: "MILL" } } },
  );
  Object.assign(world.nodes.TOWER, { name: "crag", battle: { foe: "harpy" } });
  return world;
}

const browser = await launchBrowser({ webgl: false });
after(() => browser.close());

export async function openEditor(test, world = valley(), name = "valley.json") {
  const file = join(scratchFolder(test), name);
  writeFileSync(file, typeof world === "string" ? world : JSON.stringify(world, null, 2));
  return openFile(test, file);
}

export async function openFile(test, file, options) {
  const { url, server } = await serve(test, file);
  return openTab(test, { file, url, server }, options);
}

/** Opens a page on the server of another editor. */
export async function openTab(test, { file, url, server }, options) {
  const page = await openPage(test, browser, url, options);
  await page.locator("#health meter").waitFor();

  const drawn = () => page.locator("#canvas[aria-busy=false]").waitFor();
  const editor = {
    page,
    file,
    url,
    server,
    caughtUp: () => page.evaluate(async () => (await import("./sync.js")).refresh()),
    saved: () => JSON.parse(readFileSync(file, "utf8")),
    /** Waits until an assertion holds for the file, and the page has caught up with it. */
    async expectSaved(check) {
      await eventually(() => check(editor.saved()));
      await editor.caughtUp();
    },
    sees: (text, within = "body") => page.locator(within).getByText(text).first().waitFor(),
    press: (name, within = "body") => page.locator(within).getByRole("button", { name, exact: true }).click(),
    camera: () =>
      page.evaluate(async () => ({ ...(await import("./canvas/camera.js")).camera, moved: null })),

    /** The pixel of the page at which a cell is drawn. */
    async pixel(r, c) {
      await drawn();
      const [{ x, y, scale, width, height }, box] = [
        await editor.camera(),
        await page.locator("#canvas").boundingBox(),
      ];
      return [box.x + width / 2 + (c - x) * scale, box.y + height / 2 + (r - y) * scale];
    },
    pixelOf: (code) => editor.pixel(editor.saved().coords[code].r, editor.saved().coords[code].c),
    async click(code, options) {
      await page.mouse.click(...(await editor.pixelOf(code)), options);
      await page.locator("#detail code").first().getByText(code, { exact: true }).waitFor();
    },
    async drag(from, to, key) {
      await page.mouse.move(...from);
      await page.mouse.down();
      if (key) await page.keyboard.down(key);
      await page.mouse.move(...to, { steps: 4 });
      await page.mouse.up();
      if (key) await page.keyboard.up(key);
    },

    /** The name of the strongest colour that the canvas shows within `reach` pixels of a cell. */
    async colour(r, c, reach = 1) {
      const [[x, y], box] = [await editor.pixel(r, c), await page.locator("#canvas").boundingBox()];
      const square = [x - box.x - reach, y - box.y - reach, 2 * reach + 1, 2 * reach + 1].map(Math.round);
      const bytes = await page.evaluate(
        (square) => [
          ...document
            .getElementById("canvas")
            .getContext("2d")
            .getImageData(...square).data,
        ],
        square,
      );
      const pixels = Array.from({ length: bytes.length / 4 }, (_, at) => bytes.slice(4 * at, 4 * at + 3));
      const vividness = (rgb) => Math.max(...rgb) - Math.min(...rgb);
      const rgb = pixels.reduce((best, rgb) => (vividness(rgb) > vividness(best) ? rgb : best));
      return vividness(rgb) < 45 ? "dim" : nameOfHue(rgb);
    },
    /** Selects a node by the keyboard. */
    async find(words, code = words) {
      await page.locator("#search").fill(words);
      await page.keyboard.press("Enter");
      await page.locator("#detail code").first().getByText(code, { exact: true }).waitFor();
    },
    async openTool(title) {
      const tool = page.locator(`form[aria-label="${title}"]`);
      if ((await tool.count()) === 0) await editor.press(title, "#tools");
      return tool;
    },
    async useTool(title, values, action) {
      const tool = await editor.openTool(title);
      for (const [label, value] of Object.entries(values))
        await tool.getByLabel(label, { exact: true }).fill(value);
      await tool.getByRole("button", { name: action }).click();
      return tool;
    },
  };
  return editor;
}

function nameOfHue([red, green, blue]) {
  const hue =
    ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  const names = {
    15: "red",
    38: "orange",
    70: "yellow",
    160: "green",
    195: "teal",
    250: "blue",
    320: "violet",
  };
  return Object.entries(names).find(([limit]) => hue < limit)?.[1] ?? "red";
}
