// A client that openapi-typescript generates from the running server.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { scratchFolder, serve } from "../browser/harness.js";

const WORLD = {
  nodes: { INN: { E: "MILL" }, MILL: { W: "INN" } },
  coords: { INN: { r: 0, c: 0 }, MILL: { r: 0, c: 1 } },
};

/**
 * Each wrong request, and what the compiler must say of it.
 * @type {[string, RegExp][]}
 */
const WRONG = [
  ['api.POST("/api/world/operations/move", { body: { node: "INN" } })', /'cell' is missing/],
  ['api.POST("/api/world/operations/move")', /Expected 2 arguments/],
  ['api.POST("/api/world/operations/teleport", {})', /teleport/],
  [
    'api.POST("/api/world/operations/batch", { body: { steps: [{ pin: { node: 1 } }] } })',
    /'number'.*'string'/,
  ],
  ['api.POST("/api/world/operations/batch", { body: { steps: [{ teleport: {} }] } })', /teleport/],
  ['api.GET("/api/world/nodes/{code}", { params: { path: {} } })', /'code' is missing/],
  ['api.GET("/api/world/check", { params: { query: { perKind: null } } })', /'null'.*'number/],
];

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

test("a generated client", async (t) => {
  const folder = scratchFolder(t);
  const file = join(folder, "world.json");
  const saved = () => JSON.parse(readFileSync(file, "utf8"));
  writeFileSync(file, JSON.stringify(WORLD));
  const { url } = await serve(t, file, "--games", join(folder, "games.db"));

  const options = { cwd: folder, encoding: "utf8" };
  execFileSync(
    here("node_modules/.bin/openapi-typescript"),
    [`${url}api/openapi.json`, "-o", "api.ts"],
    options,
  );
  symlinkSync(here("../node_modules"), join(folder, "node_modules"));
  copyFileSync(here("build.ts"), join(folder, "build.ts"));
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  const wrong = ['declare const api: import("./build.js").Api;', ...WRONG.map(([request]) => request)];
  writeFileSync(join(folder, "wrong.ts"), wrong.join("\n"));
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const compiled = spawnSync(here("node_modules/.bin/tsc"), ["--pretty", "false"], options);
  const errors = compiled.stdout.split(/\n(?! )/).filter(Boolean);

  await t.test("type-checks, but for each wrong request", () => {
    assert.equal(errors.length, WRONG.length, compiled.stdout + compiled.stderr);
    WRONG.forEach(([, cause], index) => {
      assert(errors[index].startsWith(`wrong.ts(${index + 2},`), errors[index]);
      assert.match(errors[index], cause);
    });
  });

  const program = await import(pathToFileURL(join(folder, "build.js")).href);
  const api = program.connect(url);

  await t.test("makes an edit", async () => {
    assert.deepEqual(await program.edit(api), {
      written: true,
      stale: [409, true],
      column: 2,
      sacks: [1, 2],
    });
    assert.deepEqual(saved().coords.MILL, { r: 0, c: 2 });
  });

  await t.test("sends a batch, and learns which step of a bad one was refused", async () => {
    const { error, ...rest } = await program.batch(api);
    assert.deepEqual(rest, { status: 404, step: 3, written: true });
    assert.match(error, /^step 3 \(pin NOWHERE\): /);
    assert.deepEqual([saved().nodes.WELL.N, saved().nodes.WELL.label], ["YARD", "The Well"]);
  });

  await t.test("gets pictures and uploads a file", async () => {
    const expected = { drawn: [true, false], png: "image/png", to: ["MILL"], written: false };
    assert.deepEqual(await program.files(api), expected);
  });
});
