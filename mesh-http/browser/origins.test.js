// A game's own page, on another origin or opened as a file, in a browser that enforces the rules.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { eventually, launchBrowser, mesh, scratchFolder, serve, start } from "./harness.js";

/** @import { TestContext } from "node:test" */

const WORLD = '{"nodes": {"INN": {}}, "coords": {"INN": {"r": 0, "c": 0}}}';
const PAGE = "<!doctype html><title>A game</title>";

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => {
  browser = await launchBrowser({ webgl: false });
});
after(() => browser.close());

/**
 * @param {TestContext} t
 * @param {string} name
 * @param {string} text
 */
function scratchFile(t, name, text) {
  const file = join(scratchFolder(t), name);
  writeFileSync(file, text);
  return file;
}

/**
 * Serves the game's page on a port of its own, and gives its origin.
 * @param {TestContext} t
 */
async function serveGame(t) {
  const server = createServer((_, reply) => reply.setHeader("Content-Type", "text/html").end(PAGE));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://localhost:${server.address().port}`;
}

/**
 * @param {TestContext} t
 * @param {string} address
 */
async function open(t, address) {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(address);
  return page;
}

/**
 * What a game does, within its page: it follows the world, edits it twice from one revision, and fetches a map.
 * @param {{ api: string, token?: string }} server
 */
async function play({ api, token }) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const events = new EventSource(`${api}/world/events${token ? `?token=${token}` : ""}`);
  const nextRevision = () =>
    new Promise((resolve, reject) => {
      events.onmessage = ({ data }) => resolve(JSON.parse(data).revision);
      events.onerror = () => reject(new Error("the stream failed"));
    });
  await nextRevision();
  const revision = (await fetch(`${api}/world`, { headers })).headers.get("ETag");
  const edit = () =>
    fetch(`${api}/node/INN`, {
      method: "PUT",
      headers: { ...headers, "Content-Type": "application/json", "If-Match": revision },
      body: JSON.stringify({ label: "The Inn" }),
    });
  const [heard, first] = await Promise.all([nextRevision(), edit()]);
  const second = await edit();
  const map = await fetch(`${api}/world/map.png`, { headers });
  return {
    statuses: [first.status, second.status, (await fetch(`${api}/world`)).status],
    heardOfTheEdit: `"${heard}"` === first.headers.get("ETag"),
    error: (await second.json()).error,
    map: [map.headers.get("Content-Disposition"), (await createImageBitmap(await map.blob())).width > 0],
  };
}

for (const [title, kind, token] of [
  ["a page of an allowed origin edits the world", "site", undefined],
  ["a page of an allowed origin sends the token", "site", "sesame"],
  ["a page that is opened as a file edits the world with the token", "file", "sesame"],
]) {
  test(title, async (t) => {
    const file = scratchFile(t, "world.json", WORLD);
    const address =
      kind === "site" ? await serveGame(t) : pathToFileURL(scratchFile(t, "game.html", PAGE)).href;
    const origins = ["https://game.example", kind === "site" ? `${address.toUpperCase()}/` : "null"];
    const flags = origins.flatMap((origin) => ["--allow-origin", origin]);
    const { url } = await serve(t, file, ...flags, ...(token ? ["--token", token] : []));

    const page = await open(t, address);
    assert.deepEqual(await page.evaluate(play, { api: new URL("/api", url).href, token }), {
      statuses: [200, 409, token ? 401 : 200],
      heardOfTheEdit: true,
      error: "the world has changed since that revision, so nothing was written",
      map: ['attachment; filename="world.png"', true],
    });
    assert.equal(JSON.parse(readFileSync(file, "utf8")).nodes.INN.label, "The Inn");
  });
}

test("any other page reads and changes nothing, and the terminal says what would admit it", async (t) => {
  const [file, other] = [scratchFile(t, "world.json", WORLD), await serveGame(t)];
  const server = start(t, "serve", file, "--port", "0", "--json", "--allow-origin", await serveGame(t));
  let said = "";
  server.stderr.on("data", (text) => {
    said += text;
  });
  const { url } = JSON.parse(await once(server.stdout, "data"));

  for (const address of [other, pathToFileURL(scratchFile(t, "game.html", PAGE)).href]) {
    const outcomes = await (await open(t, address)).evaluate(async (url) => {
      const body = JSON.stringify({ node: "INN", cell: { r: 1, c: 1 } });
      const asked = await Promise.allSettled([
        fetch(`${url}api/world`),
        fetch(`${url}api/node/INN`, { method: "DELETE" }),
        // This one needs no preflight, so it reaches the server.
        fetch(`${url}api/world/operations/move`, { method: "POST", body }),
      ]);
      return asked.map(({ status }) => status);
    }, url);
    assert.deepEqual(outcomes, ["rejected", "rejected", "rejected"]);
  }
  assert.equal(readFileSync(file, "utf8"), WORLD);
  await eventually(() =>
    assert.deepEqual(said.trimEnd().split("\n"), [
      `Refused a page from ${other}. If it is yours, serve with --allow-origin ${other}.`,
      "Refused a page from a file or a sandbox. If it is yours, serve with --allow-origin null and a token.",
    ]),
  );
});

test("a bad origin stops the server with its cause", (t) => {
  const file = scratchFile(t, "world.json", WORLD);
  for (const [origin, cause] of [
    ["*", /wildcard/],
    ["localhost:5173", /no scheme/],
    ["http://localhost:5173/game.html", /no path.*write http:\/\/localhost:5173$/m],
    ["null", /needs a token; set MESH_TOKEN or give --token/],
  ]) {
    assert.throws(
      () => mesh("serve", file, "--port", "0", "--token", "", "--allow-origin", origin),
      ({ status, stderr }) => status === 2 && cause.test(stderr),
      origin,
    );
  }
});
