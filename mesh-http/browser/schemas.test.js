// The published schemas, against an independent validator and the real program.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import Ajv from "ajv/dist/2020.js";
import { mesh, scratchFolder, serve } from "./harness.js";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
const validator = () => new Ajv({ strict: false, validateFormats: false });
const isWorld = validator().compile(read("../../docs/world.schema.json"));

test("the world's schema and the reader agree on what is a world", (t) => {
  const file = join(scratchFolder(t), "world.json");
  const nodes = { A: { E: "B" }, B: { west: "A" } };
  const good = [
    read("../../examples/worlds/archipelago.json"),
    {
      nodes: { 1: { n: 2, S: null, E: "", gold: [1] }, 2: {} },
      hub: 1,
      coords: { 1: { r: -3, c: 4 }, 2: null },
    },
    { nodes, formatVersion: 1, hub: null, rules: null, coords: null, pins: null, quests: null, mine: 1 },
    {
      nodes,
      rules: { exits: "declared", maxGap: 1000, pinSlack: 0, size: 1, entries: ["B"], portals: ["warp"] },
    },
    {
      nodes,
      bends: { A: { E: [{ r: 0, c: 2 }] } },
      waivers: [{ node: "A", side: "E", reason: "a trapdoor" }],
    },
  ];
  const bad = [
    {},
    { nodes: [] },
    { nodes: { "": {} } },
    { nodes: { A: 1 } },
    { nodes: { A: { N: {} } } },
    { nodes: { A: { north: [] } } },
    { nodes, formatVersion: 2 },
    ...[{ exits: "guess" }, { maxGap: 0 }, { maxGap: 1001 }, { pinSlack: -1 }, { entries: "A" }].map(
      (rules) => ({ nodes, rules }),
    ),
    ...[{ r: 1 }, { r: 0.5, c: 0 }, { r: 1e9, c: 0 }, [0, 0]].map((A) => ({ nodes, coords: { A } })),
    { nodes, bends: { A: { E: [{}] } } },
    { nodes, waivers: [{ side: "E" }] },
  ];
  for (const world of [...good, ...bad]) {
    writeFileSync(file, JSON.stringify(world));
    const [expected, text] = [good.includes(world), JSON.stringify(world).slice(0, 200)];
    assert.equal(isWorld(world), expected, text);
    (expected ? assert.doesNotThrow : assert.throws)(
      () => mesh("list", "node", "--world", file),
      undefined,
      text,
    );
  }
});

test("replies, and the repaired file, fit their schemas", async (t) => {
  const { url, world } = await serve(t, "--demo");
  const document = await (await fetch(`${url}api/openapi.json`)).json();
  const ajv = validator().addSchema(document, "api");
  const { hub } = await (await fetch(`${url}api/world`)).json();
  const reads = Object.keys(document.paths).filter((path) => document.paths[path].get);
  const requests = [
    ...reads.map((path) => ["get", path]),
    ["post", "/api/world/operations/repair"],
    ["post", "/api/graph/rip-and-connect"],
  ];

  let checked = 0;
  for (const [method, path] of requests) {
    if (!document.paths[path][method].responses[200]?.content["application/json"]) continue;
    const address = path.slice(1).replace("{code}", hub).replace("{side}", "N");
    const reply = await fetch(url + address, { method });
    const pointer = [
      "paths",
      path,
      method,
      "responses",
      reply.ok ? "200" : "default",
      "content",
      "application/json",
      "schema",
    ];
    const fits = ajv.getSchema(
      `api#/${pointer.map((key) => encodeURIComponent(key.replaceAll("/", "~1"))).join("/")}`,
    );
    assert(fits(await reply.json()), `${path}: ${ajv.errorsText(fits.errors)}`);
    checked += reply.ok;
  }
  assert(checked > 18, `only ${checked} replies were successes`);
  assert(isWorld(JSON.parse(readFileSync(world, "utf8"))));
});
