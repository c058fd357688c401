// A real `mesh serve` and a real Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const MESH = process.env.MESH_BIN ?? fileURLToPath(new URL("../../target/debug/mesh", import.meta.url));
const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];
// WebGL without a graphics card.
const SOFTWARE_GL = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-accelerated-2d-canvas",
];

export function launchBrowser({ webgl = true } = {}) {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    BROWSERS.map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert(executablePath, "no Chromium is on the PATH; install it, or set CHROMIUM to its program");
  return chromium.launch({ executablePath, args: [...QUIET, ...(webgl ? SOFTWARE_GL : ["--disable-gpu"])] });
}

/** A folder that is deleted after the test. */
export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "mesh-browser-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a command to its end, and gives what it printed. */
export function mesh(...words) {
  return execFileSync(MESH, words, { encoding: "utf8", stdio: "pipe" });
}

/** Starts a command, which ends with the test at the latest. */
export function start(test, ...words) {
  const command = spawn(MESH, words);
  test.after(() => command.kill());
  return command;
}

/** Starts `mesh serve` on a free port until the test ends, and gives what it announced. */
export function serve(test, ...words) {
  return serveWith(test, {}, ...words);
}

/** As `serve`, with these settings for the model. Those of whoever runs the tests are left out. */
export async function serveWith(test, settings, ...words) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("MESH_LLM_"));
  const server = spawn(MESH, ["serve", "--port", "0", "--json", ...words], {
    env: { ...Object.fromEntries(inherited), ...settings },
    stdio: ["ignore", "pipe", "inherit"],
  });
  test.after(() => server.kill());
  const [line] = await once(createInterface({ input: server.stdout }), "line");
  const announced = JSON.parse(line);
  assert(announced.url, announced.error);
  return { ...announced, server };
}

/** Opens a page. The test fails if it throws, breaks its content security policy or asks another host for anything. */
export async function openPage(test, browser, url, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    reducedMotion: "reduce",
    ...options,
  });
  const offences = [];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => offences.push(error.stack));
  page.on(
    "console",
    (message) => /Content.Security.Policy/.test(message.text()) && offences.push(message.text()),
  );
  page.on(
    "request",
    (request) => new URL(request.url()).origin === new URL(url).origin || offences.push(request.url()),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(offences, []);
  });
  await page.goto(url);
  return page;
}

/** Waits until an assertion holds. */
export async function eventually(check) {
  for (const deadline = Date.now() + 20_000; ; await new Promise((resolve) => setTimeout(resolve, 25))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
