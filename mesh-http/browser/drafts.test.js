// Nothing that is typed is lost, and nothing looks saved that is not.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { openEditor, openTab, valley, worldOf } from "./editor.js";
import { eventually, mesh } from "./harness.js";

function storied() {
  const world = valley();
  world.nodes.INN.text = "Old text";
  return world;
}

const rewrite = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

test("a letter that was typed and erased does not bring old text back", async (t) => {
  const { page, file, click, press, caughtUp, expectSaved } = await openEditor(t, storied());
  await click("INN");
  await page.getByLabel("Field text").pressSequentially("x");
  await page.keyboard.press("Backspace");
  await click("MILL");
  rewrite(file, "Old text", "New text");
  await caughtUp();
  await click("INN");
  await page.getByLabel("Field label").fill("The Pub");
  await press("Save fields");
  await expectSaved(({ nodes: { INN } }) => assert.deepEqual([INN.label, INN.text], ["The Pub", "New text"]));
  assert.equal(await page.getByLabel("Field text").inputValue(), "New text");
});

test("a draft is marked, outlives a reload, and goes with Esc", async (t) => {
  const { page, click, sees, saved } = await openEditor(t, storied());
  page.on("dialog", (dialog) => dialog.accept());
  await click("INN");
  await page.getByLabel("Field text").fill("Mine");
  await sees("unsaved", "#detail");
  await page.reload();
  await page.getByLabel("Unsaved").getByText("The Inn: text").click();
  await eventually(async () => assert.equal(await page.getByLabel("Field text").inputValue(), "Mine"));
  await page.getByLabel("Field text").press("Escape");
  await page.getByLabel("Unsaved").waitFor({ state: "hidden" });
  assert.deepEqual(
    [await page.getByLabel("Field text").inputValue(), saved().nodes.INN.text],
    ["Old text", "Old text"],
  );
});

test("a real conflict is a choice, even if the page has not heard of it", async (t) => {
  const { page, file, click, press, sees, saved, expectSaved } = await openEditor(t, storied());
  await click("INN");
  await page.getByLabel("Field text").fill("Mine");
  const slipIn = (route) => {
    rewrite(file, "Old text", "Theirs");
    return route.continue();
  };
  await page.route("**/operations/set", slipIn, { times: 1 });
  await press("Save fields");
  await sees("has changed meanwhile", "#detail");
  await sees("Theirs", "#detail .callout");
  await press("Save fields");
  await sees("Choose whose text to keep", "#detail");
  assert.equal(saved().nodes.INN.text, "Theirs");
  await press("Keep mine");
  await press("Save fields");
  await expectSaved(({ nodes }) => assert.equal(nodes.INN.text, "Mine"));

  await page.getByLabel("Field text").fill("Second thoughts");
  rewrite(file, "Mine", "Theirs again");
  await press("Take theirs");
  assert.equal(await page.getByLabel("Field text").inputValue(), "Theirs again");
});

test("the draft of a node that another program deletes can still be read", async (t) => {
  const { page, file, click, sees } = await openEditor(t);
  await click("COVE");
  await page.getByLabel("Field label").fill("Smugglers' Rest");
  mesh("delete", "COVE", "--world", file);
  await sees("Smugglers' Rest", '[aria-label="Unsaved"]');
});

test("a refusal stays through live updates and a change of selection", async (t) => {
  const { page, file, click, press, sees, caughtUp, saved, drag, pixelOf } = await openEditor(t);
  await click("ISLE");
  await page.locator("#detail").getByLabel("Column").fill("14");
  await press("Move");
  await sees("COVE already stands", "#detail");
  await drag(await pixelOf("MILL"), await pixelOf("INN"));
  await sees("INN already stands", "#bubble");
  mesh("set", "ISLE", "gold=1", "--world", file);
  await caughtUp();
  await click("ISLE");
  await page.getByLabel("Field gold").waitFor();
  assert.match(await page.locator("#detail").innerText(), /COVE already stands/);
  assert.match(await page.locator("#bubble").innerText(), /INN already stands/);
  assert.deepEqual([saved().coords.ISLE.c, await page.locator("#notice").isVisible()], [12, false]);
  await press("Dismiss");
  await page.locator("#bubble").waitFor({ state: "hidden" });
});

test("two tabs that edit different nodes both succeed, though neither hears of the other", async (t) => {
  const first = await openEditor(t);
  const tabs = { INN: first, MILL: await openTab(t, first) };
  for (const [code, { page, click }] of Object.entries(tabs)) {
    await page.route("**/world/events", () => {});
    await page.reload();
    await page.locator("#health meter").waitFor();
    await click(code);
    await page.getByLabel("Field label").fill(`New ${code}`);
  }
  for (const { press, sees } of Object.values(tabs)) {
    await press("Save fields");
    await sees(/^Saved/, "#notice");
  }
  assert.deepEqual([first.saved().nodes.INN.label, first.saved().nodes.MILL.label], ["New INN", "New MILL"]);
});

test("values keep their digits, order and line ends, and can change their type", async (t) => {
  const owner = '{"9": "nine", "id": 76561198000000001, "1": 10.0, "word": "old"}';
  const text = `{"nodes": {"INN": {"owner": ${owner}, "gold": 12, "sign": "a\\r\\nb"}}, "coords": {"INN": {"r": 0, "c": 0}}}`;
  const { page, file, click, press, expectSaved } = await openEditor(t, text);
  await click("INN");
  assert.equal(await page.getByLabel("Field owner").inputValue(), owner);
  await page.getByLabel("Field owner").fill(owner.replace("old", "new"));
  await page.getByLabel("Field sign").fill("a\nb\nc");
  await page.getByLabel("Type of gold").selectOption("text");
  await page.getByLabel("Field name").fill("swamp");
  await page.getByLabel("New field").fill("text");
  await page.getByLabel("New value").pressSequentially("One\nTwo");
  await press("Save fields");
  await expectSaved(({ nodes: { INN } }) =>
    assert.deepEqual([INN.gold, INN.sign, INN.name, INN.text], ["12", "a\r\nb\r\nc", "swamp", "One\nTwo"]),
  );
  assert(readFileSync(file, "utf8").includes(owner.replace("old", "new")));
  await page.getByLabel("Type of gold").selectOption("JSON");
  await page.getByLabel("Field gold").press("Control+Enter");
  await expectSaved(({ nodes }) => assert.equal(nodes.INN.gold, 12));
});

test("a live update leaves the caret and a typed row alone", async (t) => {
  const { page, file, click, expectSaved } = await openEditor(t);
  await click("INN");
  const row = page.locator("#detail").getByLabel("Row");
  await row.fill("7");
  await page.getByLabel("Field label").press("Home");
  await page.keyboard.type("At ");
  mesh("set", "INN", "gold=1", "--world", file);
  await page.getByLabel("Field gold").waitFor();
  await page.keyboard.type("last: \n");
  await expectSaved(({ nodes }) => assert.equal(nodes.INN.label, "At last: The Inn"));
  assert.equal(await row.inputValue(), "7");
});

test("letters typed just after N go into the form", async (t) => {
  const { page, click, expectSaved } = await openEditor(t);
  await click("COVE");
  let resolve;
  const typed = new Promise((done) => {
    resolve = done;
  });
  await page.route("**/world/nodes/**", (route) => typed.then(() => route.continue()));
  await page.keyboard.type("nSwells\n");
  resolve();
  await expectSaved(({ nodes }) =>
    assert.deepEqual([nodes[nodes.COVE.N]?.label, nodes.SWEL?.name], ["Swells", "meadow"]),
  );
});

test("Shift and an arrow walks during a walk, and moves nothing", async (t) => {
  const { page, sees, saved } = await openEditor(t);
  const before = saved();
  await page.keyboard.press("g");
  await page.keyboard.press("Shift+ArrowRight");
  await sees("The Mill", "#detail h2");
  assert.deepEqual(saved(), before);
});

test("on a shared cell a drag takes the selected node", async (t) => {
  const { find, drag, pixel, expectSaved } = await openEditor(t, worldOf("A 0 0, B 0 3, C 0 3", "A E B"));
  await find("C");
  await drag(await pixel(0, 3), await pixel(2, 3));
  await expectSaved(({ coords }) => assert.deepEqual([coords.B.r, coords.C.r], [0, 2]));
});

test("Delete names the junction that stays and the quest, and asks again if more would go", async (t) => {
  const quests = { flour: { activateNode: "A", waypointNode: "B" } };
  const world = worldOf("A 0 0, FORK 0 2, B 0 4, C 2 4", "A E FORK, FORK E B", { quests });
  world.nodes.FORK.junction = true;
  const { page, file, click, sees, press, saved, expectSaved } = await openEditor(t, world);
  await click("B");
  await page.keyboard.press("Delete");
  await sees("The junction FORK stays", "dialog");
  await sees("The quest flour still names B", "dialog");
  mesh("connect", "B", "S", "C", "--world", file);
  await press("Delete", "dialog");
  await sees("unlink C N", "dialog");
  assert(saved().nodes.B);
  await press("Delete", "dialog");
  await expectSaved(({ nodes }) => assert.deepEqual(Object.keys(nodes), ["A", "FORK", "C"]));
});

test("two tabs, the command line and a text editor lose no edit between them", async (t) => {
  const world = worldOf("A 0 0, B 0 3, C 3 3", "A E B, B S C");
  const places = ["A", "B", "C"].flatMap((code) => ["label", "name"].map((key) => [code, key]));
  const first = await openEditor(t, world);
  const [tabs, { file, saved }] = [[first, await openTab(t, first)], first];
  let seed = 17;
  const draw = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  /** What the file must hold, and for each tab the text that it has not saved with what that began from. */
  const [expected, drafts] = [structuredClone(world.nodes), [new Map(), new Map()]];
  const tally = { saved: 0, refused: 0 };
  const elsewhere = (text) => {
    const [code, key] = places[draw(places.length)];
    expected[code][key] = text;
    if (draw(2)) return mesh("set", code, `${key}=${text}`, "--world", file);
    const whole = saved();
    whole.nodes[code][key] = text;
    writeFileSync(file, JSON.stringify(whole, null, 1));
  };

  for (let step = 0; step < 70; step++) {
    const [index, action] = [draw(2), draw(5)];
    const [{ page, find, press, sees }, own] = [tabs[index], drafts[index]];
    const [code, key] =
      action < 3 || own.size === 0 ? places[draw(places.length)] : [...own.keys()][0].split(" ");
    const box = (key) => page.getByLabel(`Field ${key}`);
    const typed = () => ["label", "name"].filter((key) => own.has(`${code} ${key}`));
    if (action === 0) {
      elsewhere(`outside ${step}`);
    } else if (action < 3 || own.size === 0) {
      await find(code);
      const draft = own.get(`${code} ${key}`);
      await eventually(async () =>
        assert.equal(await box(key).inputValue(), draft?.text ?? expected[code][key]),
      );
      await box(key).fill(`typed ${step}`);
      own.set(`${code} ${key}`, { base: expected[code][key], ...draft, text: `typed ${step}` });
    } else {
      await find(code);
      const clashes = () => typed().filter((key) => own.get(`${code} ${key}`).base !== expected[code][key]);
      // Another program may get in while the save is on its way.
      const slipIn = (route) => {
        if (action === 4) elsewhere(`between ${step}`);
        return route.continue();
      };
      const isDoomed = clashes().length > 0;
      if (!isDoomed) await page.route("**/operations/set", slipIn, { times: 1 });
      const answered = isDoomed || page.waitForResponse("**/operations/set");
      await press("Save fields");
      await answered;
      if (clashes().length === 0) {
        for (const key of typed()) expected[code][key] = own.get(`${code} ${key}`).text;
        for (const key of typed()) own.delete(`${code} ${key}`);
        await page.locator("#detail .unsaved").first().waitFor({ state: "hidden" });
        tally.saved++;
      } else {
        await sees(/changed meanwhile|Choose whose/, "#detail");
        for (const key of clashes()) {
          const [draft, stored] = [own.get(`${code} ${key}`), page.locator(".stored", { has: box(key) })];
          await stored.getByText(expected[code][key], { exact: true }).waitFor();
          assert.equal(await box(key).inputValue(), draft.text);
          const isKept = draw(2);
          await stored.getByRole("button", { name: isKept ? "Keep mine" : "Take theirs" }).click();
          if (isKept) draft.base = expected[code][key];
          else own.delete(`${code} ${key}`);
        }
        tally.refused++;
      }
    }
    assert.deepEqual(saved().nodes, expected, `step ${step}`);
  }
  t.diagnostic(JSON.stringify(tally));
  assert(tally.saved > 5 && tally.refused > 2, JSON.stringify(tally));
});
