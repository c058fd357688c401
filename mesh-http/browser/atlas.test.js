// The site that `mesh atlas` writes, opened from file:// unless a test says otherwise.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { eventually, launchBrowser, mesh, openPage, scratchFolder } from "./harness.js";

const GULLHAVEN = fileURLToPath(new URL("../../examples/worlds/gullhaven.json", import.meta.url));
const TBAMUD = fileURLToPath(new URL("../../../shared/data/maps/tbamud", import.meta.url));
const { nodes } = JSON.parse(readFileSync(GULLHAVEN, "utf8"));
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

let browser;
before(async () => {
  browser = await launchBrowser({ webgl: false });
});
after(() => browser.close());

/** Writes the atlas of a file, or of a world that is given as an object. */
function build(t, world, ...flags) {
  const folder = scratchFolder(t);
  const [site, file] = [join(folder, "site"), typeof world === "string" ? world : join(folder, "world.json")];
  if (file !== world) writeFileSync(file, JSON.stringify({ rules: { exits: "declared" }, ...world }));
  mesh("atlas", file, "-o", site, ...flags);
  return site;
}

async function open(t, site, hash = "", options = {}) {
  const page = await openPage(t, browser, pathToFileURL(join(site, "index.html")).href + hash, options);
  await settled(page);
  return page;
}

function settled(page) {
  return page.waitForFunction(() => document.body.dataset.shown === location.hash);
}

function showsHeading(page, text) {
  return eventually(async () => assert.equal(await page.locator("#detail h2").textContent(), text));
}

async function choose(page, box, query) {
  await page.getByRole("combobox", { name: box, exact: true }).fill(query);
  await page.getByRole("option").first().waitFor();
  await page.keyboard.press("Enter");
  await settled(page);
}

/** The speedwalk between two rooms, if there is one. */
async function plan(page, from, to, more = "") {
  await page.evaluate((hash) => location.assign(hash), `#from=${from}&to=${to}${more}`);
  await settled(page);
  return (await page.locator("output").allTextContents())[0];
}

/** The rooms that a speedwalk passes, over the exits of the world's own file. */
function replay(rooms, start, speedwalk) {
  const steps = [...speedwalk.matchAll(/(\d*)(?:([nesuwd])|\(([^)]+)\))/g)];
  assert.equal(steps.map(([step]) => step).join(""), speedwalk);
  const path = [start];
  for (const [, times, letter, word] of steps) {
    for (let step = 0; step < Number(times || 1); step++) {
      const room = rooms[path.at(-1)];
      path.push(room[(letter ?? word).toUpperCase()] ?? room[word]);
      assert(path.at(-1) in rooms, `${speedwalk} leaves the world after ${path}`);
    }
  }
  return path;
}

/** How many pixels of the map have the colour of a route. */
function routePixels(page) {
  return page.locator("#canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff2eb5f5).length;
  });
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("the front page has the zones, and needs no room to show them", async (t) => {
  const site = build(t, GULLHAVEN, "--title", "The Gull Coast");
  rmSync(join(site, "rooms.js"));
  const page = await open(t, site);
  assert.equal(await page.title(), "The Gull Coast");
  assert.equal(await page.getByRole("list", { name: "Joined by exits" }).getByRole("link").count(), 6);
  await page.getByRole("link", { name: "Alder Wood" }).click();
  await page.getByRole("alert").getByText("rooms.js could not be loaded").waitFor();
});

test("a search finds a room or a zone whatever its accents", async (t) => {
  const page = await open(t, build(t, GULLHAVEN));
  for (const [query, heading] of [
    ["st brigid", "Chapel of St Brígid"],
    ["ÁLDER WØØD", "Alder Wood"],
    ["smugglers run", "Smugglers' Run"],
    ["tunnel smugglers", "Low Tunnel"],
    ["inn", "The Wet Dog"],
  ]) {
    await choose(page, "Find a room or zone", query);
    await showsHeading(page, heading);
  }
  await page.locator("#find").fill("dragon");
  await page.getByText("Nothing matches.").waitFor();
});

test("an exit to another zone is a link that names it, and Back returns", async (t) => {
  const page = await open(t, build(t, GULLHAVEN), "#zone=Gullhaven");
  await page.locator("#links").getByRole("link", { name: "Alder Wood" }).click();
  await showsHeading(page, "North Road");
  assert.deepEqual(await page.locator("#trail a").allTextContents(), ["All zones", "Alder Wood"]);
  assert(page.url().endsWith("#room=ROAD"));
  await page.goBack();
  await showsHeading(page, "Gullhaven");
});

test("a click on a room shows its description and exits, after a drag and a zoom too", async (t) => {
  const page = await open(t, build(t, GULLHAVEN), "#room=LOFT");
  await page.getByRole("link", { name: "Level 1" }).waitFor();
  await page.getByRole("link", { name: "Level -1" }).click();
  await showsHeading(page, "Gullhaven");
  // The cellar is alone on its level, and so in the middle.
  const [x, y] = await middleOf(page.locator("#canvas"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 150, { steps: 4 });
  await page.mouse.up();
  const link = page.locator("#links a");
  const gap = async () => x + 200 - (await middleOf(link))[0];
  await eventually(async () => assert((await middleOf(link))[1] > y + 140));
  const before = await gap();
  await page.mouse.wheel(0, -300);
  await eventually(async () => assert((await gap()) > before + 20));
  await showsHeading(page, "Gullhaven");
  await page.mouse.click(x + 200, y + 150);
  await showsHeading(page, "Inn Cellar");
  const text = await page.locator("#detail").innerText();
  assert.match(text, /Barrels line every wall.*west\s+Low Tunnel\s+Smugglers' Run\s+locked door\s+Wet boot/s);
});

test("a route crosses zones, is drawn, and its speedwalk is copied and arrives", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await open(t, build(t, GULLHAVEN), "", { permissions });
  assert.equal(await routePixels(page), 0);
  await page.getByRole("button", { name: "Route", exact: true }).click();
  await choose(page, "From", "hermit");
  await choose(page, "To", "hollow oak");
  await page.getByRole("button", { name: "Copy", exact: true }).click();
  const speedwalk = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(speedwalk, "w2n1w6n(nw)n");
  assert.equal(replay(nodes, "CELL", speedwalk).at(-1), "OAK");
  assert((await routePixels(page)) > 500);
  await page.locator("#route h3").getByRole("link", { name: "Gullhaven" }).click();
  await showsHeading(page, "Gullhaven");
  assert((await routePixels(page)) > 500);
});

test("every route from the hub is as short as the one that `mesh worldmap` finds", async (t) => {
  const page = await open(t, build(t, GULLHAVEN));
  for (const to of Object.keys(nodes).filter((code) => !["CROSS", "STOCK"].includes(code))) {
    const path = replay(nodes, "CROSS", await plan(page, "CROSS", to));
    const found = mesh("worldmap", "--route", "CROSS", "--to", to, "--world", GULLHAVEN, "--json");
    const { hops } = JSON.parse(found).route;
    assert.deepEqual([path.at(-1), path.length - 1], [to, hops]);
  }
  assert.equal(await plan(page, "CROSS", "STOCK"), undefined);
  await page.getByText("No walk leads from Market Cross to Shop Storage.").waitFor();
});

test("a route avoids death traps, and locked doors if asked", async (t) => {
  const rooms = {
    A: { E: "PIT", N: "B", U: "C", "U.door": "locked" },
    PIT: { deathTrap: true, E: "Z" },
    B: { "enter boat": "D" },
    C: { S: "E" },
    D: { NE: "E" },
    E: { D: "Z" },
    Z: {},
  };
  const page = await open(
    t,
    build(t, { rules: { exits: "declared", portals: ["enter boat"] }, nodes: rooms }),
  );
  assert.equal(await plan(page, "A", "Z"), "usd");
  assert.equal(await plan(page, "A", "Z", "&locked=no"), "n(enter boat)(ne)d");
});

test("what is hidden is in no file, no search and no route", async (t) => {
  const whole = await open(t, build(t, GULLHAVEN));
  assert(replay(nodes, "CELLAR", await plan(whole, "CELLAR", "COVE")).includes("BEND"));

  const site = build(t, GULLHAVEN, "--hide", "BEND", "--hide", "death");
  for (const name of readdirSync(site))
    assert.doesNotMatch(readFileSync(join(site, name), "utf8"), /Dripping Bend|The Blowhole/, name);
  const page = await open(t, site, "#room=BEND");
  assert.equal(await page.getByRole("alert").textContent(), "This atlas has no room BEND.");
  const path = replay(nodes, "CELLAR", await plan(page, "CELLAR", "COVE"));
  assert(path.at(-1) === "COVE" && !path.includes("BEND"));
  await page.locator("#find").fill("dripping");
  await page.getByText("Nothing matches.").waitFor();
});

test("text stays text, without its colour codes, and any code has a link", async (t) => {
  const [markup, code] = ['</script></title><img src=x onerror="document.title=1">', "a&b=#1 %é"];
  const room = { zone: markup, label: `@R${markup}@n`, text: `@gGreen@n ${markup}`, N: "__proto__" };
  const rooms = { [code]: room, ["__proto__"]: { zone: "constructor", S: code } };
  const page = await open(t, build(t, { nodes: rooms }, "--title", markup));
  assert.equal(await page.locator("h1").textContent(), markup);
  await choose(page, "Find a room or zone", code);
  await page.reload();
  await showsHeading(page, markup);
  assert.equal(await page.locator(".prose").textContent(), `Green ${markup}`);
  await page.getByRole("link", { name: /^north/ }).click();
  await showsHeading(page, "__proto__");
  assert.equal(await page.locator("img").count(), 0);
});

test("the keyboard searches, walks, changes level and leaves", async (t) => {
  const page = await open(t, build(t, GULLHAVEN));
  await page.keyboard.press("/");
  await page.keyboard.type("mill");
  await eventually(async () =>
    assert.match(await page.getByRole("option").first().innerText(), /Water Mill/),
  );
  for (const [key, heading] of [
    ["ArrowDown", "All zones"],
    ["Enter", "Mill Farms"],
    ["Escape", "All zones"],
  ]) {
    await page.keyboard.press(key);
    await showsHeading(page, heading);
  }
  await choose(page, "Find a room or zone", "high street");
  for (const [key, heading] of [
    ["ArrowUp", "North Gate"],
    ["PageUp", "Watch Room"],
    ["PageDown", "North Gate"],
    ["ArrowUp", "North Road"],
    ["Escape", "Alder Wood"],
  ]) {
    await page.keyboard.press(key);
    await showsHeading(page, heading);
  }
});

test("on a phone nothing overflows, a tap chooses a room and a pinch zooms", async (t) => {
  const page = await open(t, build(t, GULLHAVEN), "#zone=Gullhaven&level=-1", PHONE);
  const [x, y] = await middleOf(page.locator("#canvas"));
  await page.touchscreen.tap(x, y);
  await showsHeading(page, "Inn Cellar");
  assert.deepEqual(await page.evaluate(() => [innerWidth, document.documentElement.scrollWidth]), [390, 390]);
  const heading = await page.locator("#detail h2").boundingBox();
  assert(heading.y > y && heading.y + heading.height < 760);

  const [before] = await middleOf(page.locator("#links a"));
  const session = await page.context().newCDPSession(page);
  for (const [type, spread] of [
    ["touchStart", 100],
    ["touchMove", 60],
  ]) {
    const touchPoints = [-1, 1].map((sign) => ({ x, y: y + sign * spread }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await eventually(async () => assert((await middleOf(page.locator("#links a")))[0] > before + 15));
});

test("it works in a subfolder of a plain web host", async (t) => {
  const site = build(t, GULLHAVEN);
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const file = join(site, path === "/maps/" ? "index.html" : basename(path));
    const isThere = path.startsWith("/maps/") && existsSync(file);
    const type = { html: "text/html", css: "text/css", js: "text/javascript" }[file.split(".").at(-1)];
    response.writeHead(isThere ? 200 : 404, { "content-type": type ?? "image/svg+xml" });
    response.end(isThere ? readFileSync(file) : "");
  }).listen(0, "127.0.0.1");
  t.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  const page = await openPage(t, browser, `http://127.0.0.1:${server.address().port}/maps/#room=CHAPEL`);
  await showsHeading(page, "Chapel of St Brígid");
});

const skip = !existsSync(TBAMUD) && "needs ../shared";
test("in tbaMUD every zone opens, and speedwalks arrive over its own files", { skip }, async (t) => {
  const rooms = {};
  for (const name of readdirSync(TBAMUD).filter((name) => name.endsWith(".wld"))) {
    const records = readFileSync(join(TBAMUD, name), "latin1").split(/^#(?=\d+\r?\n[^\n]*~)/m);
    for (const record of records.slice(1)) {
      const exits = record.matchAll(/^D([0-5])\r?\n[^~]*~\r?\n[^~]*~\r?\n-?\d+ -?\d+ (-?\d+)/gm);
      rooms[Number.parseInt(record, 10)] = Object.fromEntries(
        [...exits].map(([, way, to]) => ["NESWUD"[way], to]),
      );
    }
  }
  const page = await open(t, build(t, TBAMUD, "--hide", "death", "--hide", "storeroom"));
  const zones = await page.locator("#detail .rows a").evaluateAll((links) => links.map((link) => link.hash));
  assert(zones.length > 180);
  for (const hash of zones) {
    await page.evaluate((hash) => location.assign(hash), hash);
    await settled(page);
  }
  let arrived = 0;
  for (const to of Object.keys(rooms).filter((_, at) => at % 150 === 7)) {
    const speedwalk = await plan(page, "3001", to);
    if (speedwalk) assert.equal(replay(rooms, "3001", speedwalk).at(-1), to);
    if (speedwalk) arrived++;
  }
  assert(arrived >= 10, `${arrived} routes`);
});
