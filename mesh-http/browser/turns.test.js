// The World page while a model decides a turn. The test plays the model.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { eventually, launchBrowser, mesh, openPage, scratchFolder, serveWith } from "./harness.js";
import { MAP, untilDrawn, untilText } from "./world.js";

const CONQUEST = {
  account: "The fen falls in a day.",
  territoryChanges: [{ regionKey: "alff", toNationId: "aldmark" }],
  markers: { add: [{ type: "army", name: "Fen Host", regionKey: "alff" }], remove: [] },
};

const browser = await launchBrowser();
after(() => browser.close());

/** An endpoint on loopback that holds each request until the test answers it. */
async function heldModel(t) {
  const requests = [];
  const server = createServer(async (request, response) =>
    requests.push({ body: await json(request), response }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const asked = (number) => eventually(() => requests[number - 1] ?? assert.fail(`no request ${number}`));
  const answer = async (number, reply) => {
    const message = { content: JSON.stringify(reply) };
    const { response } = await asked(number);
    await once(response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }] })), "finish");
  };
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests, asked, answer };
}

/** The games `east` and `west`, with the first on show. */
async function openGames(t) {
  const [games, model] = [join(scratchFolder(t), "games.db"), await heldModel(t)];
  for (const name of ["east", "west"])
    mesh("game", "new", name, MAP, "--nations-from", "realm", "--player", "Aldmark", "--games", games);
  const { url } = await serveWith(t, { MESH_LLM_URL: model.url, MESH_LLM_MODEL: "held" }, "--games", games);
  const page = await openPage(t, browser, `${url}world/`, { viewport: { width: 1100, height: 700 } });
  await untilText(page, "#turn", /Turn 0 of 0/i);
  return { page, model, turns: () => JSON.parse(mesh("game", "list", "--json", "--games", games))[0].turn };
}

async function order(page, text) {
  await page.fill("#orders textarea", text);
  await page.click("#orders [type=submit]");
}

const untilOrders = (page, text) =>
  eventually(async () => assert.equal(await page.inputValue("#orders textarea"), text));
const untilIdle = (page) => page.waitForSelector("#orders [type=submit]:enabled");

test("a double click plays one turn, however quick the model is", async (t) => {
  const { page, model, turns } = await openGames(t);
  await page.dblclick("#orders [type=submit]");
  await model.answer(1, CONQUEST);
  await untilText(page, "#turn", /Turn 1 of 1/i);
  await untilIdle(page);

  // The second click of a pair, after the turn has come back.
  await page.hover("#orders [type=submit]");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert(await page.isEnabled("#orders [type=submit]"));
  assert.deepEqual([model.requests.length, turns()], [1, 1]);
});

test("a pending turn survives a reload and an edit by hand, and its report says who did what", async (t) => {
  const { page, model } = await openGames(t);
  await order(page, "Take greyfen");
  await model.asked(1);
  await page.reload();
  await untilText(page, "#orders [type=submit]", /Waiting for the model/);
  await untilOrders(page, "Take greyfen");

  await page.fill("#add [name=name]", "Tooth Town");
  await page.fill("#add [name=region]", "The Teeth");
  await page.click("#add [type=submit]");
  await untilText(page, "#turn", /Turn 1 of 1/i);
  assert(await page.isVisible("#cancel"));

  await model.answer(1, CONQUEST);
  await untilDrawn(page, 2);
  await untilText(
    page,
    "#report",
    /Turn 2\s+Decided by held\s+Take greyfen\s+Orders from Aldmark\s+Taken to mean:\s+Greyfen \(Brenmoor\)\s+The fen falls in a day\..*Fen Host in Greyfen, for Aldmark/is,
  );
  await untilOrders(page, "");
});

test("a cancelled turn keeps its orders, and its late reply is not played", async (t) => {
  const { page, model, turns } = await openGames(t);
  await order(page, "Take Greyfen");
  await model.asked(1);
  await page.click("#cancel");
  await untilIdle(page);
  await untilOrders(page, "Take Greyfen");
  assert.equal(await page.textContent("#orders .error"), "");

  await model.answer(1, CONQUEST);
  await order(page, "Rest");
  await model.answer(2, { account: "Nothing stirs.", territoryChanges: [] });
  await untilText(page, "#report", /Turn 1.*Nothing stirs\.\s+The map is unchanged/is);
  assert.equal(turns(), 1);
});

test("two bad replies cost no turn, and the orders and the error stay with their own game", async (t) => {
  const { page, model, turns } = await openGames(t);
  await order(page, "Burn it all");
  await page.selectOption("#games", "west");
  await untilOrders(page, "");
  await page.fill("#orders textarea", "Sow barley");
  await model.answer(1, { refusal: "No." });
  assert.match((await model.asked(2)).body.messages[1].content, /"rejected":"it is a refusal/);
  const failed = page.waitForResponse((response) => response.status() === 502);
  await model.answer(2, { refusal: "Still no." });
  await failed;

  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await untilOrders(page, "Sow barley");
    assert.equal(await page.textContent("#orders .error"), "");
    await page.selectOption("#games", "east");
    await untilText(page, "#orders .error", /The game is unchanged.*Still no\./);
    await untilOrders(page, "Burn it all");
    await page.selectOption("#games", "west");
    await page.waitForURL(/game=west/);
  }
  assert.equal(turns(), 0);
});

test("the last turn can be taken back, which offers its orders again", async (t) => {
  const { page, model, turns } = await openGames(t);
  await order(page, "Take Greyfen");
  await model.answer(1, CONQUEST);
  await untilDrawn(page, 1);
  await untilOrders(page, "");
  await page.click("#take-back");
  await untilDrawn(page, 0);
  await untilOrders(page, "Take Greyfen");
  assert.deepEqual([turns(), await page.isVisible("#take-back")], [0, false]);
});
