// What only a real process shows: many clients, a kill, a token in a browser, and the demo.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import test from "node:test";
import { launchBrowser, mesh, openPage, scratchFolder, serve, start } from "./harness.js";

const CLIENTS = 16;

async function serveOneNode(t, ...words) {
  const file = join(scratchFolder(t), "world.json");
  writeFileSync(file, '{"nodes": {"INN": {}}}');
  return {
    file,
    ...(await serve(t, file, ...words)),
    fields: () => JSON.parse(readFileSync(file, "utf8")).nodes.INN,
  };
}

const setField = (url, key) =>
  fetch(`${url}api/node/INN`, { method: "PUT", body: JSON.stringify({ [key]: true }) });
const together = (client) => Promise.all(Array.from({ length: CLIENTS }, (_, number) => client(number)));

test("sixteen clients on two servers, and the command line, lose no edit", async (t) => {
  const { file, url, fields } = await serveOneNode(t);
  const urls = [url, (await serve(t, file)).url];
  await together(async (client) => {
    for (let edit = 0; edit < 10; edit++) {
      assert.equal((await setField(urls[client % 2], `k${client}-${edit}`)).status, 200);
      if (client === 0) mesh("set", "INN", `cli${edit}=1`, "--world", file);
    }
  });
  assert.equal(Object.keys(fields()).length, CLIENTS * 10 + 10);
});

test("after a kill, every acknowledged edit is in the file and the last can be undone", async (t) => {
  for (const acknowledgements of [5, 23, 60]) {
    const { file, url, server, fields } = await serveOneNode(t);
    const acknowledged = [];
    await together(async (client) => {
      for (let edit = 0; (await setField(url, `k${client}-${edit}`).catch(() => null))?.ok; edit++) {
        if (acknowledged.push(`k${client}-${edit}`) === acknowledgements) server.kill("SIGKILL");
      }
    });
    const saved = fields();
    assert(acknowledged.length >= acknowledgements);
    assert.deepEqual(
      acknowledged.filter((key) => !saved[key]),
      [],
    );
    mesh("undo", "--world", file);
    assert.equal(Object.keys(fields()).length, Object.keys(saved).length - 1);
  }
});

test("the address that is printed lets a browser in, and leaves no token in its address bar", async (t) => {
  const { url } = await serveOneNode(t, "--token", "a b+c/=");
  assert.equal((await fetch(new URL("/api/world", url))).status, 401);
  const browser = await launchBrowser({ webgl: false });
  const page = await openPage(t, browser, url);
  t.after(() => browser.close());
  await page.getByText("1/1 reachable").waitFor();
  assert.equal(new URL(page.url()).search, "");
});

test("the demo is a scratch copy, which goes when the server ends", async (t) => {
  const { url, world, server } = await serve(t, "--demo");
  assert.equal((await (await fetch(`${url}api/world`)).json()).summary.places, 228);
  assert(existsSync(world));
  server.kill("SIGINT");
  assert.deepEqual(await once(server, "exit"), [0, null]);
  assert(!existsSync(world));
});

test("a command says that it waits for a repair, which ends when its client goes", async (t) => {
  const { file, url } = await serveOneNode(t);
  const size = 30_000;
  // Links that agree with no grid, which take minutes to repair.
  const nodes = Array.from({ length: size }, (_, at) => [
    `R${at}`,
    { E: `R${(at + 1) % size}`, S: `R${(at * 7 + 3) % size}` },
  ]);
  const text = JSON.stringify({ nodes: Object.fromEntries(nodes) });
  writeFileSync(file, text);
  const client = new AbortController();
  const repair = fetch(`${url}api/world/operations/repair`, { method: "POST", signal: client.signal }).catch(
    () => "gone",
  );
  let waiting;
  // A command that gets in before the repair has nothing to wait for.
  while (!waiting) {
    const command = start(t, "set", "R0", "gold=1", "--world", file);
    const [said] = await Promise.race([once(command.stderr, "data"), once(command, "exit")]);
    if (/Waiting for another edit of .*world.json/.test(said)) waiting = command;
  }
  client.abort();
  assert.deepEqual([await once(waiting, "exit"), await repair], [[0, null], "gone"]);
  const saved = JSON.parse(readFileSync(file, "utf8"));
  assert.deepEqual([saved.nodes.R0.gold, saved.coords], [1, undefined]);
});

test("a request that is half sent is ended", async (t) => {
  const { url } = await serveOneNode(t);
  const head = "POST /api/world/undo HTTP/1.1\r\nHost: localhost\r\n";
  const replies = [head, `${head}Content-Length: 9\r\n\r\n{`].map(async (half) => {
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    socket.write(half);
    return (await socket.toArray()).join("").split("\r\n")[0];
  });
  assert.deepEqual(await Promise.all(replies), ["", "HTTP/1.1 408 Request Timeout"]);
});
