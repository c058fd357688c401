// What a program that installs the package relies on.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary, fromRoot, home, load, MeshError, version } from "./installed.js";

const mesh = await load();
const installed = join(home, "node_modules/worldmesh");
const TRIANGLE = '{"nodes": {"A": {"E": "B", "S": "C"}, "B": {"S": "C"}, "C": {"W": "A"}}}';
const sample = (name) => readFileSync(fromRoot(`mesh-core/tests/formats/samples/${name}`));

function refuses(call, message, position = {}) {
  assert.throws(call, MeshError);
  assert.throws(call, { name: "MeshError", message, line: undefined, ...position });
}

test("it has the binary's version, and the licences", () => {
  assert.equal(binary(home, "--version").stdout.trim(), `mesh ${version}`);
  assert.match(readFileSync(join(installed, "dist/LICENSE-MIT"), "utf8"), /Permission is hereby granted/);
});

test("text gives text, with its mark and its line ends", () => {
  const repaired = mesh.repair(`\ufeff${TRIANGLE.replace("{", '{\r\n"título": "é",')}\r\n`);
  assert(repaired.content.startsWith('\ufeff{\r\n"título": "é",') && repaired.content.endsWith("\r\n"));
  assert.equal(repaired.report.repair.junctionsAdded, 1);
  assert.deepEqual([mesh.check(TRIANGLE).walkable, mesh.check(repaired).walkable], [false, true]);
});

test("bytes keep their encoding, and a zone keeps its coordinates in a sidecar", () => {
  const content = sample("cp1251.wld");
  const repaired = mesh.repair({ name: "zones/7.wld", content });
  assert.deepEqual(repaired.content, new Uint8Array(content));
  assert.equal(repaired.sidecarName, "7.mesh.json");
  assert.deepEqual(mesh.repair(repaired).changes, []);
  assert.deepEqual(mesh.check(repaired).encodings, ["windows-1251"]);
  assert.deepEqual(mesh.check({ content, encoding: "koi8-r" }).encodings, ["KOI8-R"]);
});

test("bad text throws with its line", () => {
  const world = '{"nodes": {\n  "A": {},\n  "B": {"E": }\n}}';
  for (const call of [mesh.check, mesh.repair, mesh.render, (text) => mesh.operate(text, { layout: {} })]) {
    refuses(() => call(world), /^line 3, column 14/, { line: 3, column: 14 });
  }
  refuses(() => mesh.check(""), /the file is empty/, { line: 1 });
  refuses(() => mesh.check("Dear diary"), /no map that Worldmesh reads/, { line: 1 });
  refuses(() => mesh.check(`{"nodes": {}, "x": ${"[".repeat(100_000)}`), /nested/, { line: 1 });
  refuses(() => mesh.check({ content: sample("mill.wld"), sidecar: '{\n"coords": 3}' }), /sidecar/, {
    line: 2,
  });
  refuses(() => mesh.prompt('{\n"version": "one"}', {}), /not a game state/, { line: 2 });
  refuses(() => mesh.regions('{"type": "FeatureCollection",\n"features": [}'), /^line 2/, { line: 2 });
});

test("a batch that the format cannot hold throws with its step", () => {
  const steps = ["Mill", "a ~ b", "Mill"].map((text, at) => ({ set: { node: `1${at}`, fields: { text } } }));
  refuses(
    () => mesh.operate(sample("mill.wld"), { batch: { steps } }),
    /^step 2 \(set 11 text\): .*cannot hold/,
  );
});

test("a bad object throws with its member", () => {
  refuses(() => mesh.repair(TRIANGLE, { effort: "most" }), /^in the options, at effort: .*`best`$/);
  refuses(() => mesh.operate(TRIANGLE, { move: { node: "A", cell: { r: "1" } } }), /at move\.cell\.r/);
  refuses(() => mesh.operate(TRIANGLE), /^in the operation/);
  refuses(() => mesh.render(TRIANGLE, { level: 4 }), /no room is on level 4/);
  for (const world of [undefined, null, 7, JSON.parse(TRIANGLE)]) {
    assert.throws(() => mesh.check(world), { name: "TypeError", message: /a string or a Uint8Array/ });
  }
});

test("a batch that fails names its step", () => {
  const steps = [{ add: { node: "D" } }, { delete: { node: "NOWHERE" } }];
  refuses(() => mesh.operate(TRIANGLE, { batch: { steps } }), /step 2.*NOWHERE/);
});

test("a room stays while an area's reset names it", () => {
  const content = sample("mill.are").toString().replace("#RESETS\n", "#RESETS\nM 0 1 1 12\n");
  const line = content.split("\n").indexOf("M 0 1 1 12") + 1;
  refuses(() => mesh.operate(content, { delete: { node: "12" } }), /names the room 12/, { line });
  const batch = { steps: [{ delete: { node: "12" } }] };
  refuses(() => mesh.operate(content, { batch }), /^step 1 \(delete 12\): .*names the room 12/, { line });
});

test("many errors leave it working", () => {
  for (let count = 0; count < 20_000; count++)
    assert.throws(() => mesh.operate(TRIANGLE, { pin: { node: "Z" } }), MeshError);
  assert.equal(mesh.repair(TRIANGLE).report.repair.optimal, true);
});

test("a corridor of 50,000 rooms needs no deep stack", () => {
  const nodes = Array.from({ length: 50_000 }, (_, at) => [`R${at}`, at > 0 ? { W: `R${at - 1}` } : {}]);
  assert.equal(mesh.check(mesh.repair(JSON.stringify({ nodes: Object.fromEntries(nodes) }))).walkable, true);
});

test("a turn keeps the game's own fields, and says what it dropped", () => {
  const map = JSON.parse(readFileSync(fromRoot("examples/regions/four-realms.geojson"), "utf8"));
  const { manifest } = mesh.regions(map);
  const state = { version: 0, turn: 0, nations: {}, owners: {}, weather: ["rain"] };
  const reply = { markers: { add: [{ type: "port", name: "Atlantis", regionKey: "none" }] } };
  const next = mesh.applyReply(state, manifest, reply);
  assert.deepEqual(
    [next.turn, next.weather, next.droppedOperations[0].reason],
    [1, ["rain"], "unknownRegion"],
  );
  refuses(() => mesh.applyReply(state, manifest, reply, { strict: true }), /no region has that key/);
  refuses(() => mesh.applyReply(state, manifest, "I would rather not."), /I would rather not/);
});

test("its types take right calls and refuse wrong ones", () => {
  copyFileSync(new URL("typed.mts", import.meta.url), join(home, "typed.mts"));
  const tsc = fromRoot("examples/wasm/node_modules/.bin/tsc");
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  const { status, stdout } = spawnSync(tsc, [...flags, "typed.mts"], { cwd: home, encoding: "utf8" });
  assert.equal(status, 0, stdout);
  for (const file of readdirSync(installed, { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
    const code = readFileSync(join(installed, file), "utf8").replace(/\/\*.*?\*\//gs, "");
    assert.doesNotMatch(code, /\bany\b/, file);
  }
});
