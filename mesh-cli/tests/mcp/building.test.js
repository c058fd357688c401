import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { add, connect, copy, MESH, mesh, newWorld } from "./session.js";

/** Five stretches of a street, with a house on each. */
function street(name, dir) {
  return [1, 2, 3, 4, 5].flatMap((at) => [
    add(`${name}${at}`, at === 1 ? "GREEN" : `${name}${at - 1}`, dir, `${name} Street`),
    add(`${name}_HOUSE${at}`, `${name}${at}`, at % 2 ? "N" : "S", `${at} ${name} Street`),
  ]);
}

test("a client builds a village in two batches, has a bad one refused whole, gets a picture and undoes", async (t) => {
  const path = newWorld(t);
  const { call, refusal } = await connect(t, path);
  const states = [readFileSync(path)];
  let { revision } = await call("world");
  for (const steps of [street("High", "E"), street("Low", "W")]) {
    const preview = await call("batch", { steps, revision, preview: true });
    assert.deepEqual(
      [preview.written, preview.revision, readFileSync(path)],
      [false, revision, states.at(-1)],
    );
    const done = await call("batch", { steps, revision, title: "A street" });
    assert.deepEqual([done.written, done.changes], [true, preview.changes]);
    revision = done.revision;
    states.push(readFileSync(path));
  }
  const check = await call("check");
  assert.deepEqual([check.passes, check.counts.rooms, check.revision], [true, 21, revision]);
  assert.match(mesh("check", path), /is walkable/);
  assert.equal((await call("route", { from: "Low_HOUSE5", to: "High_HOUSE5" })).steps, 12);

  const good = add("POND", "GREEN", "N");
  const taken = await refusal("batch", { steps: [good, add("BARN", "GREEN", "E")] });
  assert.deepEqual([taken.step, /find_space/.test(taken.next)], [2, true]);
  const harmful = await refusal("batch", {
    steps: [good, { delete: { node: "High2" } }, add("WELL", "POND", "N")],
  });
  assert.match(harmful.error, /^step 2 \(delete High2\): this would add a fault/);
  const misspelt = await refusal("batch", { steps: [good, { add: { nod: "X" } }] });
  assert.match(misspelt.error, /^step 2: unknown field `nod`/);
  assert.equal(misspelt.step, 2);
  assert.match((await refusal("batch", { steps: Array(1001).fill(good) })).error, /at most 1000 steps/);
  assert.deepEqual(readFileSync(path), states[2]);

  const { image, nodes } = await call("picture", { around: "High3", radius: 1 });
  const png = Buffer.from(image.data, "base64");
  assert.deepEqual([image.mimeType, png.toString("latin1", 1, 4), nodes], ["image/png", "PNG", 4]);
  assert(Math.max(png.readUInt32BE(16), png.readUInt32BE(20)) <= 1568);

  assert.equal((await call("undo", { revision, preview: true })).written, false);
  const undone = await call("undo", { revision });
  assert.deepEqual([undone.undo, readFileSync(path)], ["batch: A street", states[1]]);
  await call("undo", { revision: undone.revision, redo: true });
  assert.deepEqual(readFileSync(path), states[2]);
  mesh("undo", path);
  mesh("undo", path);
  assert.deepEqual(readFileSync(path), states[0]);
});

test("each kind of step that the schema lists is one that a batch takes", async (t) => {
  const { call, tools } = await connect(t, newWorld(t));
  const steps = [
    add("A", "GREEN", "E"),
    add("B", "GREEN", "S"),
    add("C", "GREEN", "W"),
    { set: { node: "A", fields: { text: "Hens peck." } } },
    { connect: { from: "A", side: "S", to: "B", route: true } },
    { join: { from: "A", dir: "up", to: "C" } },
    { "smart-connect": { from: "B", to: "C" } },
    { disconnect: { from: "GREEN", to: "B" } },
    { move: { node: "A", cell: { r: -9, c: 30 } } },
    { "fix-broken": { node: "A" } },
    { delete: { node: "C" } },
  ];
  const rename = { rename: { node: "A", to: "YARD" } };
  const listed = tools.find(({ name }) => name === "batch").inputSchema.properties.steps.items.anyOf;
  assert.deepEqual(
    new Set([...steps, rename].flatMap(Object.keys)),
    new Set(listed.flatMap((step) => step.required)),
  );
  await call("batch", { steps, allowNewFaults: true });
  await call("batch", { steps: [rename] });
  assert.equal((await call("room", { code: "YARD" })).description, "Hens peck.");
});

test("a person's edit is neither written over nor undone by a model that has not seen it", async (t) => {
  const path = newWorld(t);
  const { call, refusal } = await connect(t, path);
  const { revision } = await call("batch", { steps: [add("POND", "GREEN", "N")] });
  mesh("--world", path, "set", "POND", "label=Mill Pond");
  const bytes = readFileSync(path);
  for (const [name, args] of [["batch", { steps: [{ delete: { node: "POND" } }] }], ["repair"], ["undo"]]) {
    assert.match((await refusal(name, { ...args, revision })).error, /has changed since/);
  }
  assert.deepEqual(readFileSync(path), bytes);
  assert.equal((await call("history")).steps.items[0].title, "set POND label");
  assert.equal((await call("room", { code: "POND" })).room.label, "Mill Pond");
});

test("an open editor hears of a model's write", async (t) => {
  const path = newWorld(t);
  const server = spawn(MESH, ["serve", path, "--port", "0", "--json"]);
  t.after(() => server.kill());
  const [announced] = await once(createInterface(server.stdout), "line");
  const events = await fetch(`${JSON.parse(announced).url}api/world/events`, {
    signal: AbortSignal.timeout(30_000),
  });
  const { revision } = await (await connect(t, path)).call("batch", { steps: [add("POND", "GREEN", "N")] });
  let heard = "";
  for await (const text of events.body.pipeThrough(new TextDecoderStream())) {
    heard += text;
    if (heard.includes(revision)) break;
  }
  assert(heard.includes(revision), heard);
});

test("a broken world is previewed, repaired and checked", async (t) => {
  const path = copy(t, "examples/worlds/ferry.json");
  const { call } = await connect(t, path);
  const { findings, revision } = await call("check");
  assert(findings.items.some(({ room, kind, fix }) => room === "MILL" && kind === "broken" && fix));
  assert.equal((await call("route", { from: "INN", to: "SHRINE" })).found, false);
  assert.equal((await call("repair", { preview: true })).revision, revision);
  assert.deepEqual((await call("repair", { revision, effort: "fast", keep: ["INN"] })).after.faults, {});
  assert.equal((await call("check")).passes, true);
});

test("in a MUD's own file, names become numbers and a deleted room's number is not reused at once", async (t) => {
  const path = copy(t, "mesh-core/tests/formats/samples/mill.wld");
  const { call, refusal } = await connect(t, path);
  const { start } = await call("world");
  const [space] = (await call("find_space", { near: start.code })).rooms.items;
  const { names } = await call("batch", {
    steps: [add("@hut", space.code, space.free[0]), add("@loft", "@hut", "up", "Hay Loft")],
  });
  assert(readFileSync(path, "utf8").includes(`#${names["@loft"]}\nHay Loft~`));
  assert.equal((await call("room", { code: names["@hut"] })).room.exits.U, names["@loft"]);

  const cut = await refusal("batch", { steps: [{ disconnect: { from: names["@hut"], to: "up" } }] });
  assert.match(cut.error, new RegExp(`cannot get to ${names["@loft"]}`));
  const again = [{ delete: { node: names["@loft"] } }, add(names["@loft"], names["@hut"], "down")];
  assert.match((await refusal("batch", { steps: again })).error, /^step 2.*was deleted in this batch/);
  const tilde = [add("@cellar", names["@hut"], "down"), { set: { node: "@cellar", fields: { text: "~" } } }];
  assert.equal((await refusal("batch", { steps: tilde })).step, 2);
});
