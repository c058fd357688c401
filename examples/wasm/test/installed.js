// The packed package, installed in an empty folder, and the binary that it is compared with.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** @param {string} path A path from the root of the repository. */
export function fromRoot(path) {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

export const MESH = process.env.MESH_BIN ?? fromRoot("target/debug/mesh");
export const { version } = JSON.parse(readFileSync(fromRoot("examples/wasm/package.json"), "utf8"));

const scratch = mkdtempSync(join(tmpdir(), "mesh-wasm-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/**
 * A new folder with these files.
 * @param {Record<string, string | Uint8Array>} files
 */
export function folderOf(files) {
  const folder = mkdtempSync(join(scratch, "folder-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Where the package is installed. */
export const home = folderOf({ "package.json": "{}", "entry.mjs": 'export * from "worldmesh";' });
const packed = fromRoot(`examples/wasm/worldmesh-${version}.tgz`);
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", packed], { cwd: home });

/** @type {typeof import("../js/web.js")} */
export const { load, MeshError } = await import(pathToFileURL(join(home, "entry.mjs")).href);

/**
 * Runs the binary in a folder.
 * @param {string} cwd
 * @param {string[]} words
 */
export function binary(cwd, ...words) {
  const done = spawnSync(MESH, words, { cwd, encoding: "utf8", maxBuffer: 1 << 30 });
  if (done.error) throw done.error;
  return done;
}
