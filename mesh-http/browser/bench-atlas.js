// Measures the atlases of two real games. `scripts/bench-atlas` runs it.

import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launchBrowser, mesh, openPage, scratchFolder } from "./harness.js";

const MAPS = fileURLToPath(new URL("../../../shared/data/maps", import.meta.url));
const GAMES = { tbaMUD: join(MAPS, "tbamud"), Starmourn: join(MAPS, "mudlet/starmourn.json") };
const ROUNDS = 11;
// Each is typed letter by letter.
const QUERIES = ["the temple of midgaard", "dark forest", "3001", "e a o", "landing dock", "qzx"];

const cleanUps = [];
const run = { after: (cleanUp) => cleanUps.unshift(cleanUp) };

function percentile(times, share) {
  return times.toSorted((a, b) => a - b)[Math.floor(share * times.length)];
}

function timed(...words) {
  const start = performance.now();
  try {
    mesh(...words);
  } catch (error) {
    // A check that finds faults has done its work.
    if (error.status !== 1 || words[0] !== "check") throw error;
  }
  return performance.now() - start;
}

/** Runs in the page. Times each key until its matches are in the page and laid out. */
async function type(queries) {
  const [input, list] = ["find", "find-matches"].map((id) => document.getElementById(id));
  const times = [];
  input.focus();
  for (const query of queries) {
    for (let length = 1; length <= query.length; length++) {
      const start = performance.now();
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => resolve(observer.disconnect()));
        observer.observe(list, { childList: true });
        input.value = query.slice(0, length);
        input.dispatchEvent(new Event("input"));
      });
      list.getBoundingClientRect();
      times.push(performance.now() - start);
      await new Promise(requestAnimationFrame);
    }
  }
  return times;
}

async function measure(browser, world) {
  const site = scratchFolder(run);
  // They take turns, so that both meet the same noise.
  const rounds = Array.from({ length: ROUNDS }, () => [
    timed("atlas", world, "-o", site),
    timed("check", world),
  ]);
  const [atlas, check] = [0, 1].map((at) =>
    percentile(
      rounds.map((round) => round[at]),
      0.5,
    ),
  );
  const bytesOf = (paths) => [...paths].reduce((sum, path) => sum + statSync(path).size, 0);

  const url = pathToFileURL(join(site, "index.html")).href;
  const [page, loaded] = [await openPage(run, browser, url), new Set()];
  page.on("request", (request) => loaded.add(fileURLToPath(request.url())));
  await page.reload({ waitUntil: "networkidle" });
  await page.locator("body[data-shown]").waitFor();
  const front = bytesOf(loaded);
  const [first, ...keys] = await page.evaluate(type, QUERIES);
  return [
    `${(atlas / check).toFixed(1)} times: ${atlas.toFixed(0)} ms against ${check.toFixed(0)} ms`,
    `${(bytesOf(readdirSync(site).map((name) => join(site, name))) / 1e6).toFixed(1)} MB`,
    `${(front / 1e3).toFixed(0)} KB`,
    `${[0.5, 0.95].map((share) => percentile(keys, share).toFixed(1)).join(" / ")} ms`,
    `${first.toFixed(0)} ms`,
  ];
}

if (!existsSync(MAPS)) {
  console.log("skipped: needs ../shared");
  process.exit();
}
const browser = await launchBrowser({ webgl: false });
try {
  const columns = [];
  for (const world of Object.values(GAMES)) columns.push(await measure(browser, world));
  console.log(
    `| Measure | Target for tbaMUD | ${Object.keys(GAMES).join(" | ")} |\n| --- | --- | --- | --- |`,
  );
  const rows = [
    `\`mesh atlas\` against \`mesh check\`, medians of ${ROUNDS} rounds | at most 5 times`,
    "All its files | under 15 MB",
    "What the front page loads, uncompressed | under 500 KB",
    "A key in the search, median / 95th percentile | two frames, 33 ms",
    "The first key, if it must wait for the rooms to load | –",
  ];
  for (const [at, row] of rows.entries())
    console.log(`| ${row} | ${columns.map((own) => own[at]).join(" | ")} |`);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
