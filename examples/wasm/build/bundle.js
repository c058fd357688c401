// Writes the package's entries and the page into `dist`.

import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
function bundle(entry, options) {
  return buildSync({ entryPoints: [entry], bundle: true, target: "es2022", ...options, write: false })
    .outputFiles[0].text;
}

/**
 * Makes a text something that the sources can import.
 * @param {string} file
 * @param {string} name
 * @param {string} text
 */
function embed(file, name, text) {
  writeFileSync(`generated/${file}.js`, `export const ${name} = ${JSON.stringify(text)};\n`);
  writeFileSync(`generated/${file}.d.ts`, `export const ${name}: string;\n`);
}

const wasm = readFileSync("generated/mesh_wasm_bg.wasm");
writeFileSync("dist/worldmesh.wasm", wasm);
embed("gzipped", "GZIPPED", gzipSync(wasm, { level: 9 }).toString("base64"));
writeFileSync("dist/web.js", bundle("js/web.js", { format: "esm" }));
writeFileSync("dist/node.js", bundle("js/node.js", { format: "esm", platform: "node" }));
writeFileSync("dist/worldmesh.js", bundle("js/embedded.js", { globalName: "Worldmesh", minify: true }));
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, `dist/${licence}`);

// A page that is opened as a file can start a worker only from a text that it holds.
embed("worker", "WORKER", bundle("page/worker.js", { minify: true }));
embed("example", "EXAMPLE", readFileSync("../worlds/archipelago.json", "utf8"));
const parts = {
  style: bundle("page/page.css", { minify: true }),
  script: bundle("page/page.js", { minify: true }),
};
let page = readFileSync("page/index.html", "utf8");
for (const [tag, text] of Object.entries(parts)) {
  const hash = createHash("sha256").update(text).digest("base64");
  page = page
    .replace(`${tag.toUpperCase()}_HASH`, `'sha256-${hash}'`)
    .replace(`<${tag}></${tag}>`, () => `<${tag}>${text}</${tag}>`);
}
writeFileSync("dist/repair.html", page);
