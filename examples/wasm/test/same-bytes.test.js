// The package against the binary, byte for byte. ALL_WORLDS=1 takes every real world instead of a sample.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary, folderOf, fromRoot, load } from "./installed.js";

const mesh = await load();
const SHARED = fromRoot("../shared");
const real = { skip: !existsSync(join(SHARED, "data")) && "../shared is not there" };
const archipelago = readFileSync(fromRoot("examples/worlds/archipelago.json"));

/** A diff of two whole files would bury the name of the one that differs. */
function assertHolds(folder, name, content) {
  const path = join(folder, name);
  const held = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  assert(held.equals(Buffer.from(content)), `${name} differs from the binary's`);
}

function succeeds(folder, ...words) {
  const { status, stdout, stderr } = binary(folder, ...words);
  assert(status === 0 || (status === 1 && !stderr.includes("error:")), stderr);
  return stdout;
}

/** Checks, draws and repairs a file, and then checks and draws the result. */
function compare(name, content, options = {}, flags = []) {
  const folder = folderOf({ [name]: content });
  const look = (world) => {
    assert.deepEqual(mesh.check(world), JSON.parse(succeeds(folder, "check", name, "--json")), name);
    succeeds(folder, "render", name, "-o", "map.svg");
    assertHolds(folder, "map.svg", mesh.render(world));
  };
  look({ name, content });
  const { written, changes, notes, ...report } = JSON.parse(
    succeeds(folder, "repair", name, "--execute", "--json", ...flags),
  );
  const repaired = mesh.repair({ name, content }, options);
  assertHolds(folder, name, repaired.content);
  assertHolds(folder, name.replace(/\.[^.]*$/, ".mesh.json"), repaired.sidecar ?? "");
  assert.deepEqual([repaired.changes.length, repaired.report.repair], [changes, report]);
  look(repaired);
}

/** Runs the steps one by one in the package and in the binary, and then draws the result. */
function compareSteps(content, steps) {
  const folder = folderOf({ "world.json": content });
  let world = { content };
  for (const [operation, ...words] of steps) {
    succeeds(folder, ...words);
    world = mesh.operate(world, operation);
    assertHolds(folder, "world.json", world.content);
  }
  succeeds(folder, "render", "-o", "map.svg");
  assertHolds(folder, "map.svg", mesh.render(world));
}

/** The rows of a table that has no quotes. */
function citiesIn(path) {
  const [header, ...rows] = readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const named = rows.map((row) => Object.fromEntries(header.map((column, at) => [column, row[at]])));
  return named.map(({ code, name, lat, lon }) => ({ code, name, lat: Number(lat), lon: Number(lon) }));
}

/** Makes a map's tables, and plays a turn on them. */
function compareGame(map, reply = undefined) {
  const { manifest, keys } = mesh.regions(readFileSync(map));
  const chosen = Object.keys(keys).filter((_, at, all) => at % Math.ceil(all.length / 40) === 0);
  const add = [...chosen, ...chosen].map((regionKey, at) => ({
    type: "city",
    name: `Town ${at}`,
    regionKey,
  }));
  const territoryChanges = chosen.map((regionKey) => ({ regionKey, toNationId: "aldmark" }));
  const turn = reply ?? JSON.stringify({ territoryChanges, markers: { add } });
  const state = readFileSync(fromRoot("examples/regions/state.json"));
  const folder = folderOf({ "state.json": state, "reply.txt": turn });
  const parsed = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  succeeds(folder, "centroids", map);
  assert.deepEqual(keys, parsed("region-keys.json"));
  assert.deepEqual(manifest, parsed("region-centroids.json"));

  const next = mesh.applyReply(state, manifest, turn);
  assert(next.markers.length > 0);
  assert.deepEqual(next, JSON.parse(succeeds(folder, "markers", "apply", "state.json", "reply.txt")));
  const orders = `March on ${keys[chosen[0]].name}, and then on Bavaria and Japan`;
  const flags = ["--centroids", folder, "--orders", orders, "--nation", "aldmark", "--scenario", "1066"];
  assert.deepEqual(
    mesh.prompt(next, keys, { orders, nation: "aldmark", scenario: "1066" }),
    JSON.parse(
      succeeds(folderOf({ "next.json": JSON.stringify(next) }), "markers", "prompt", "next.json", ...flags),
    ),
  );
}

for (const name of readdirSync(fromRoot("examples/worlds")).filter((name) => /^[^.]+\.json$/.test(name))) {
  test(`the example ${name}`, () => compare(name, readFileSync(fromRoot(`examples/worlds/${name}`))));
}

test("a repair with options", () =>
  compare("world.json", archipelago, { fresh: true, seed: 7, effort: "fast" }, [
    "--fresh",
    "--seed=7",
    "--effort=fast",
  ]));

const SAMPLES = {
  "mill.wld": "mill.wld",
  "cp1251.wld": "cp1251.wld",
  "mill.are": "mill.are",
  "mill.csv": "mill.csv",
  "cp1252.csv": "cp1252-semicolon.csv",
  "mill.html": "mill.html.txt",
  "mill.json": "mill.mudlet.txt",
  "mill.trizbort": "mill.trizbort",
  "mill/rooms.yml": "rooms.yml",
};
for (const [name, sample] of Object.entries(SAMPLES)) {
  test(`the sample ${name}`, () =>
    compare(name, readFileSync(fromRoot(`mesh-core/tests/formats/samples/${sample}`))));
}

test("operations on a broken world", () =>
  compareSteps(archipelago, [
    [{ "rip-and-connect": {} }, "rip-and-connect", "--execute"],
    [{ "fix-all-broken": {} }, "fix-all-broken", "--execute"],
    [{ layout: {} }, "layout", "--execute"],
  ]));

test("roads between cities", () => {
  const cities = citiesIn(fromRoot("examples/regions/europe-cities.csv")).map((city) => ({
    ...city,
    code: city.name,
  }));
  const rows = cities.map(({ code, name, lat, lon }) => `${code},${name},${lat},${lon}\n`);
  const table = join(folderOf({ "cities.csv": `code,name,lat,lon\n${rows.join("")}` }), "cities.csv");
  compareSteps('{"nodes": {}}', [
    [{ "geo-seed": { cities, create: true } }, "geo-seed", table, "--create", "--execute"],
    [{ highway: { network: true } }, "highway", "--network", "--execute"],
    [{ "smart-connect": { from: "Paris", to: "Rome" } }, "smart-connect", "Paris", "Rome", "--execute"],
    [{ move: { node: "Paris", cell: { r: 1, c: 1 } } }, "move", "Paris", "1", "1"],
  ]);
});

test("a batch", () => {
  const steps = [
    { add: { node: "YARD", from: "INN", dir: "E", fields: { label: "The Yard", gold: 3 } } },
    { add: { node: "WELL", from: "YARD", dir: "S" } },
    { add: { node: "FARM", from: "WELL", dir: "S" } },
    { move: { node: "FARM", cell: { r: 9, c: 9 } } },
  ];
  const file = join(folderOf({ "steps.json": JSON.stringify(steps) }), "steps.json");
  compareSteps('{"nodes": {"INN": {}}, "coords": {"INN": {"r": 1, "c": 1}}}', [
    [{ batch: { steps, thenRepair: true } }, "batch", file, "--then-repair"],
  ]);
});

test("the example game", () =>
  compareGame(
    fromRoot("examples/regions/four-realms.geojson"),
    readFileSync(fromRoot("examples/regions/reply.txt")),
  ));

for (const name of ["world.json", "world-pinned.json"]) {
  test(`codex's ${name}`, real, () => compare(name, readFileSync(join(SHARED, "data/codex", name))));
}

test("codex's cities, on the land", real, () => {
  const [table, map] = ["codex/cities.csv", "regions/countries.geojson"].map((name) =>
    join(SHARED, "data", name),
  );
  const land = JSON.parse(readFileSync(map, "utf8")).features.flatMap(
    ({ geometry: { type, coordinates } }) => (type === "Polygon" ? [coordinates] : coordinates),
  );
  compareSteps(readFileSync(join(SHARED, "data/codex/world.json")), [
    [{ "geo-seed": { cities: citiesIn(table), land } }, "geo-seed", table, "--land", map, "--execute"],
    [{ "rip-and-connect": {} }, "rip-and-connect", "--execute"],
  ]);
});

for (const kind of ["json", "tbamud", "rom", "trizbort", "mudlet"]) {
  const all = process.env.ALL_WORLDS === "1";
  const folder = join(SHARED, "data/maps", kind);
  test(`real maps: ${kind}`, {
    skip: real.skip || (kind === "mudlet" && !all && "it takes long"),
  }, async (t) => {
    const names = readdirSync(folder).filter((name) => !name.endsWith(".txt"));
    for (const name of names.sort().filter((_, at) => all || at % 20 === 0)) {
      await t.test(name, () => compare(name, readFileSync(join(folder, name))));
    }
  });
}

for (const map of [
  "admin1-small.geojson",
  "countries.geojson",
  "countries-50m.topo.json",
  "admin1.geojson",
]) {
  const path = join(SHARED, "data/regions", map);
  test(`a game on ${map}`, real, () => compareGame(path));
}
