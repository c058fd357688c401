// The page, and the package's two entries for browsers, in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, openPage } from "../../../mesh-http/browser/harness.js";
import { binary, folderOf, fromRoot, home } from "./installed.js";

const browser = await launchBrowser({ webgl: false });
after(() => browser.close());

const dist = join(home, "node_modules/worldmesh/dist");
const EXAMPLE = fromRoot("examples/worlds/archipelago.json");
const example = readFileSync(EXAMPLE, "utf8");

/** The files that the binary leaves after it repairs one. */
function repaired(name, content) {
  const folder = folderOf({ [name]: content });
  assert.equal(binary(folder, "repair", name, "--execute").status, 0);
  return (file) => readFileSync(join(folder, file));
}

/** The page alone in a folder, opened as a file. */
function open(t) {
  const folder = folderOf({ "repair.html": readFileSync(fromRoot("examples/wasm/dist/repair.html")) });
  return openPage(t, browser, pathToFileURL(join(folder, "repair.html")).href, { offline: true });
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

async function save(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: `Save ${name}` }).click(),
  ]);
  assert.equal(download.suggestedFilename(), name);
  return readFileSync(await download.path());
}

test("a dropped world is drawn before and after, and saved as the binary writes it", async (t) => {
  const page = await open(t);
  await drop(page, { "isles.json": example });
  assert((await save(page, "isles.json")).equals(repaired("isles.json", example)("isles.json")));
  assert.match(await page.textContent("#before figcaption"), /\d+ faults, 36 of 228 nodes reachable/);
  assert.match(await page.textContent("#after figcaption"), /Walkable/);
  for (const image of await page.locator("img").all()) {
    assert((await image.evaluate((map) => map.decode().then(() => map.naturalWidth))) > 500);
  }
});

test("a chosen zone gets a sidecar, with which there is nothing more to change", async (t) => {
  const [page, path] = [await open(t), fromRoot("mesh-core/tests/formats/samples/mill.wld")];
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByText("Choose a file").click(),
  ]);
  await chooser.setFiles(path);
  const sidecar = await save(page, "mill.mesh.json");
  assert.equal(await page.getByRole("link").count(), 1);
  assert(sidecar.equals(repaired("mill.wld", readFileSync(path))("mill.mesh.json")));
  await drop(page, { "mill.mesh.json": sidecar.toString(), "mill.wld": readFileSync(path, "utf8") });
  await page.getByText("mill.wld: nothing to change.").waitFor();
  assert.equal(await page.getByRole("link").count(), 0);
});

test("a bad file takes the last repair away, and shows its line", async (t) => {
  const page = await open(t);
  await page.getByText("Try an example").click();
  await page.getByRole("link").waitFor();
  await drop(page, { "bad.json": '{"nodes": {\n"A": oops}}' });
  await page.getByRole("alert").getByText("bad.json: line 2, column 6").waitFor();
  assert.deepEqual([await page.getByRole("link").count(), await page.isVisible("#result")], [0, false]);
  await drop(page, { "a.json": "{}", "b.json": "{}" });
  await page.getByRole("alert").getByText("Give one world's file").waitFor();
});

test("a user's text stays text", async (t) => {
  const [page, markup] = [await open(t), "<i>&amp;</i>"];
  await drop(page, {
    "<i>.json": JSON.stringify({ nodes: { A: { label: markup }, [markup]: { E: "<i>" } } }),
  });
  await page.getByRole("link", { name: "Save <i>.json" }).waitFor();
  assert((await page.textContent("#lists")).includes(markup));
  assert.equal(await page.locator("i").count(), 0);
  await page.locator("#after img").evaluate((map) => map.decode());
});

test("a game in one HTML file can hold the whole script", async (t) => {
  const script = readFileSync(join(dist, "worldmesh.js"), "utf8");
  const folder = folderOf({ "game.html": `<!doctype html><script>${script}</script>` });
  const page = await openPage(t, browser, pathToFileURL(join(folder, "game.html")).href, { offline: true });
  const text = await page.evaluate(async (world) => (await Worldmesh.load()).repair(world).content, example);
  assert(text === repaired("world.json", example)("world.json").toString());
});

test("a served page imports the module with no bundler", async (t) => {
  const types = { "/web.js": "text/javascript", "/worldmesh.wasm": "application/wasm" };
  const server = createServer(({ url }, response) => {
    response.setHeader("content-type", types[url] ?? "text/html");
    response.end(url in types ? readFileSync(join(dist, url)) : "<!doctype html>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const page = await openPage(t, browser, `http://127.0.0.1:${server.address().port}/`);
  const reachable = await page.evaluate(async (world) => {
    const { load } = await import("/web.js");
    return (await load()).check(world).summary.reachable;
  }, example);
  assert.equal(reachable, 36);
});
