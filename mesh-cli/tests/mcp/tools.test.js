import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { add, connect, copy, fromRoot, MESH, newWorld, scratch } from "./session.js";

const WRITERS = ["batch", "repair", "undo"];

test("the list of tools is under 20 KB, says which write, and has no argument for a path", async (t) => {
  const { tools } = await connect(t, newWorld(t));
  const bytes = Buffer.byteLength(JSON.stringify({ tools }));
  t.diagnostic(`${tools.length} tools in ${bytes} bytes`);
  assert(bytes < 20_000);
  for (const { name, description, annotations, inputSchema } of tools) {
    const writes = WRITERS.includes(name);
    assert.deepEqual([annotations.readOnlyHint, annotations.destructiveHint], [!writes, writes], name);
    assert(description.length > 60 && inputSchema.additionalProperties === false, name);
    assert(
      Object.values(inputSchema.properties).every((argument) => argument.type && argument.description),
      name,
    );
    assert(!writes || ("preview" in inputSchema.properties && "revision" in inputSchema.properties), name);
    assert.doesNotMatch(JSON.stringify(inputSchema), /"(path|file|folder|\$ref)":/);
  }
});

test("--read-only neither lists nor runs a tool that writes", async (t) => {
  const path = newWorld(t);
  const bytes = readFileSync(path);
  const [{ client, tools }, all] = [await connect(t, path, "--read-only"), await connect(t, path)];
  assert.deepEqual(
    tools,
    all.tools.filter(({ name }) => !WRITERS.includes(name)),
  );
  await assert.rejects(
    client.callTool({ name: "batch", arguments: { steps: [add("A", "GREEN", "N")] } }),
    /no such tool/,
  );
  assert.deepEqual(readFileSync(path), bytes);
});

test("a wrong argument and a damaged file are errors that the session outlives", async (t) => {
  const path = newWorld(t);
  const { call, refusal } = await connect(t, path);
  assert.match((await refusal("room", { code: "GREN" })).error, /GREEN/);
  assert.match((await refusal("room", { code: 3 })).error, /^code: /);
  assert.match((await refusal("room", {})).error, /missing field `code`/);
  assert.match((await refusal("zone", { zone: "moor" })).next, /world/);
  await refusal("room", { code: "x".repeat(100_000) });
  await refusal("picture", { zones: true, around: "GREEN" });
  const bytes = readFileSync(path);
  writeFileSync(path, '{\n"nodes": {');
  assert.match((await refusal("world", {})).error, /world\.json.*2/);
  writeFileSync(path, bytes);
  assert.equal((await call("world")).counts.rooms, 1);
});

test("a world that cannot be read stops the command, with nothing on standard output", (t) => {
  const { status, stdout, stderr } = spawnSync(MESH, ["mcp", scratch(t, "none.json")], { encoding: "utf8" });
  assert.deepEqual([status, stdout, stderr.includes("none.json")], [2, "", true]);
  assert.equal(spawnSync(MESH, ["mcp", newWorld(t)], { input: "" }).status, 0);
});

test("pages hold every room once, however long the texts are", async (t) => {
  const path = scratch(t, "long.json");
  const room = (at) => ({
    label: "Hall ".repeat(at),
    text: "Echo. ".repeat(9000),
    E: `R${at + 1}`,
    W: `R${at - 1}`,
  });
  const nodes = Object.fromEntries(Array.from({ length: 130 }, (_, at) => [`R${at}`, room(130 - at)]));
  writeFileSync(path, JSON.stringify({ rules: { exits: "declared" }, nodes }));
  const { call } = await connect(t, path);
  const codes = [];
  for (let offset = 0; offset !== undefined; ) {
    const { rooms } = await call("search", { description: "echo. echo", offset });
    codes.push(...rooms.items.map(({ code }) => code));
    offset = rooms.nextOffset;
  }
  assert.deepEqual(codes, Object.keys(nodes));
  assert.match((await call("room", { code: "R9", radius: 99 })).description, /cut: 50000 more characters/);
});

const TBAMUD = "../shared/data/maps/tbamud";
const skip = !existsSync(fromRoot(TBAMUD)) && "../shared is missing";

test("every reply on tbaMUD is short", { skip }, async (t) => {
  const { call } = await connect(t, copy(t, TBAMUD));
  const world = await call("world");
  assert(world.counts.rooms > 12_000 && world.zones.nextOffset > 0);
  assert((await call("search")).rooms.total > 12_000);
  assert(
    (await call("search", { title: "temple", zone: "30" })).rooms.items.some(({ code }) => code === "3001"),
  );
  assert((await call("zone", { zone: "30" })).exitsOut.length > 0);
  assert.match((await call("room", { code: "3001", radius: 50 })).description, /temple/i);
  assert((await call("check")).findings.nextOffset > 0);
  assert((await call("route", { from: "3001", to: "6001" })).found);
  const [space] = (await call("find_space", { near: "3001" })).rooms.items;
  assert(
    (await call("batch", { steps: [add("@shrine", space.code, space.free[0])], preview: true })).names[
      "@shrine"
    ],
  );
  assert((await call("picture", { around: "3001", radius: 3 })).image.data.length < 1_000_000);
});
