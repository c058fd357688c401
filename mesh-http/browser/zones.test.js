// A MUD's own files in the page.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { openFile } from "./editor.js";
import { eventually, mesh, scratchFolder } from "./harness.js";

const TBAMUD = new URL("../../../shared/data/maps/tbamud", import.meta.url);

function room(number, title, exits) {
  const records = Object.entries(exits).map(([way, to]) => `D${"NESWUD".indexOf(way)}\n~\n~\n0 -1 ${to}\n`);
  return `#${number}\n${title}~\n   This is the ${title.toLowerCase()}.\n~\n${Math.floor(number / 100)} 0 1\n${records.join("")}S\n`;
}

/** Two zones. The well leads south to the gate where it should lead to the yard, and nothing leads to the cellar. */
async function openGame(t) {
  const folder = scratchFolder(t);
  const zones = {
    1: [
      room(100, "Gate", { N: 101, S: 200 }),
      room(101, "Yard", { S: 100, N: 102, E: 103 }),
      room(102, "Well", { S: 100, E: 104 }),
      room(103, "Stable", { W: 101, N: 104 }),
      room(104, "Forge", { S: 103, W: 102 }),
    ],
    2: [
      room(200, "Road", { N: 100, S: 201 }),
      room(201, "Ford", { N: 200 }),
      room(202, "Cellar", { U: 201 }),
    ],
  };
  for (const [number, rooms] of Object.entries(zones)) {
    writeFileSync(join(folder, `${number}.wld`), `${rooms.join("")}$~\n`);
    const name = number === "1" ? "The Keep" : "Côte Road";
    writeFileSync(
      join(folder, `${number}.zon`),
      `#${number}\n${name}~\n${number}00 ${number}99 30 2\nS\n$\n`,
    );
  }
  const node = (code) => JSON.parse(mesh("get", "node", code, "--world", folder, "--json"));
  return { ...(await openFile(t, folder)), node, text: (name) => readFileSync(join(folder, name), "utf8") };
}

test("zones open one at a time, and a walk or a search crosses into the next", async (t) => {
  const { page, sees, find } = await openGame(t);
  await sees("The Keep", "#banner");
  await page.getByLabel("Find a zone").fill("cote");
  await page.keyboard.press("Enter");
  await sees("Côte Road", "#banner");
  await page.reload();
  await sees("Côte Road", "#banner");
  await find("gate", "100");
  await sees("The Keep", "#banner");
  await page.keyboard.press("g");
  await page.keyboard.press("ArrowDown");
  await sees("Road", "#detail h2");
  await page.keyboard.press("Escape");
  await sees("Côte Road", "#banner");
});

test("descriptions, doors and a room above are edited, and nothing else is offered", async (t) => {
  const { page, sees, find, press, node, text } = await openGame(t);
  await find("103");
  assert.match(await page.getByLabel("Field text").inputValue(), /This is the stable/);
  for (const absent of ["Move", "Pin", "Highway Builder", "Geo-seed", "Phantom", "Remove label"])
    assert.equal(await page.getByRole("button", { name: absent, exact: true }).count(), 0, absent);
  assert.equal(await page.getByLabel("New field").isVisible(), false);

  await page.getByLabel("Field text").fill("Straw.\nMore straw.");
  await page.getByLabel("Field name").selectOption("inside");
  await page.getByLabel("Field N.door").selectOption("locked");
  await page.getByLabel("Field N.key").fill("150");
  await page.getByLabel("Field N.text").fill("An iron door.");
  await press("Save fields");
  await sees("Through a door that is locked", "#detail");
  await page.locator("#detail .unsaved").first().waitFor({ state: "hidden" });
  assert.match(
    text("1.wld"),
    /Stable~\n {3}Straw.\nMore straw.\n~\n1 0 0\n.*An iron door.\n~\n\w*~\n1 150 104/s,
  );
  assert.equal(node("104").fields["S.door"], "locked");

  await press("Add a room above");
  await eventually(async () =>
    assert.equal(await page.getByLabel("Number", { exact: true }).inputValue(), "105"),
  );
  await page.keyboard.type("Loft\n");
  await sees("Loft", "#detail h2");
  assert.deepEqual([node("103").portals, node("105").portals], [[["U", "105"]], [["D", "103"]]]);
  await page.keyboard.press("g");
  await page.keyboard.press("PageDown");
  await sees("You walk down to Stable");
  await press("Disconnect up");
  await eventually(() => assert.deepEqual(node("105").portals, []));
});

test("a notice claims no save that wrote nothing, and no mending by a cut", async (t) => {
  const { page, sees, find, press, text } = await openGame(t);
  const before = text("2.wld");
  await find("200");
  await page.getByLabel("Field text").fill("  This is the road.  ");
  await press("Save fields");
  await sees("Nothing was written", "#notice");
  assert.equal(text("2.wld"), before);
  await press("Disconnect south");
  await sees("1 more node cannot be reached", "#notice");
  assert.doesNotMatch(await page.locator("#notice").innerText(), /mended/);
});

test("a suspect shows its evidence, and is corrected or waived by itself", async (t) => {
  const { page, sees, press, node, text, file } = await openGame(t);
  const list = page.getByLabel("Suspect exits").locator(".entry");
  assert.equal(await list.filter({ hasText: "Cellar" }).count(), 0);
  await list.filter({ hasText: "Well" }).click();
  const line = text("1.wld").split("\n").lastIndexOf("0 -1 100") + 1;
  for (const words of [
    `1.wld, line ${line}`,
    "This is the well.",
    "This is the gate.",
    "This is the yard.",
    "lead south to 101",
  ])
    await sees(words, "#suspect");
  await press("Correct");
  await page.locator("#suspect").waitFor({ state: "hidden" });
  assert.deepEqual(node("102").links, [
    ["E", "104"],
    ["S", "101"],
  ]);

  await page.getByLabel("Zone of suspects").selectOption("");
  await page.getByLabel("Kind of suspects").selectOption("no-way-in");
  await list.filter({ hasText: "Cellar" }).click();
  await page.getByLabel("Reason for the waiver").fill("a store room");
  await press("Waive");
  await page.locator("#suspect").waitFor({ state: "hidden" });
  const { suspects, waivers } = JSON.parse(mesh("check", file, "--json"));
  assert.deepEqual([suspects, waivers], [[], 1]);
});

test("in tbaMUD's zone 267, a correction and a new room change only their lines", {
  skip: !existsSync(TBAMUD),
}, async (t) => {
  const folder = scratchFolder(t);
  cpSync(TBAMUD, folder, { recursive: true });
  const files = () =>
    readdirSync(folder)
      .filter((name) => !name.includes("journal"))
      .map((name) => [name, readFileSync(join(folder, name), "latin1")]);
  const before = new Map(files());
  const { page, sees, press } = await openFile(t, folder);
  await page.getByLabel("Find a zone").fill("267");
  await page.keyboard.press("Enter");
  await page
    .getByLabel("Suspect exits")
    .locator(".entry", { hasText: /267\d\d.*(wrong-target|mistyped)/ })
    .first()
    .click();
  const [, line] = /267.wld, line (\d+)/.exec(await page.locator("#suspect code").first().innerText());
  const [, target] = /to (\d+)\./.exec(await page.locator("#suspect .callout").innerText());
  await press("Correct");
  await sees(/^Saved/, "#notice");
  const lines = before.get("267.wld").split("\n");
  lines[line - 1] = lines[line - 1].replace(/\d+(\s*)$/, `${target}$1`);
  assert.equal(new Map(files()).get("267.wld"), lines.join("\n"));

  const host = await page.locator("#detail code").first().innerText();
  await press("Add a room above");
  await page.keyboard.type("A Dry Loft");
  await page.locator("#add").getByLabel("Description").fill("Nets hang from the beams.");
  await press("Create & Connect");
  await sees("A Dry Loft", "#detail h2");
  const code = await page.locator("#detail code").first().innerText();
  const changed = files().filter(([name, text]) => before.get(name) !== text);
  assert.deepEqual(
    changed.map(([name]) => name),
    ["267.wld"],
  );
  const added = [
    new RegExp(
      `#${code}\nA Dry Loft~\n *Nets hang from the beams.\n~\n267 [^\n]+\nD5\n~\n~\n0 -?[01] ${host}\nS\n`,
    ),
    new RegExp(`D4\n~\n~\n0 -?[01] ${code}\n`),
  ];
  for (const record of added) assert.match(changed[0][1], record);
  assert.equal(
    added.reduce((text, record) => text.replace(record, ""), changed[0][1]),
    lines.join("\n"),
  );
});
