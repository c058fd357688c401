// Times a repair by the installed package against one by the binary on one thread, and prints a Markdown table.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromRoot, home, MESH } from "../test/installed.js";

const ROUNDS = 7;
const WORLDS = {
  archipelago: fromRoot("examples/worlds/archipelago.json"),
  codex: fromRoot("../shared/data/codex/world.json"),
};
const PROGRAM = `
import { readFileSync, writeFileSync } from "node:fs";
import { load } from "worldmesh";
writeFileSync("node.json", (await load()).repair(readFileSync(process.argv[2])).content);
`;

/**
 * The wall time and the CPU time of a whole process, in seconds. Node cannot ask for a child's CPU time, but a shell can.
 * @param {string[]} command
 */
function time(...command) {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" >/dev/null';
  const env = { ...process.env, RAYON_NUM_THREADS: "1", LC_ALL: "C" };
  const { status, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], {
    cwd: home,
    env,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  const [wall, user, system] = stderr.trim().split(/\s+/).slice(-3).map(Number);
  return { wall, cpu: user + system };
}

/** @param {number[]} values */
function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

writeFileSync(join(home, "repair.mjs"), PROGRAM);
console.log(
  "| World | Time | `mesh repair`, one thread | The package in Node | Ratio |\n| --- | --- | --: | --: | --: |",
);
for (const [name, path] of Object.entries(WORLDS)) {
  if (!existsSync(path)) {
    console.error(`skipped: ${name} needs ../shared`);
    continue;
  }
  const rounds = Array.from({ length: ROUNDS }, () => [
    time(MESH, "repair", path, "-o", "binary.json"),
    time(process.execPath, "repair.mjs", path),
  ]);
  if (!readFileSync(join(home, "binary.json")).equals(readFileSync(join(home, "node.json")))) {
    throw new Error(`the two repairs of ${name} differ`);
  }
  for (const [kind, title] of /** @type {const} */ ([
    ["cpu", "CPU"],
    ["wall", "Wall"],
  ])) {
    const [binary, node] = [0, 1].map((at) => median(rounds.map((round) => round[at][kind])));
    console.log(
      `| ${name} | ${title} | ${binary.toFixed(2)} s | ${node.toFixed(2)} s | ${(node / binary).toFixed(2)} |`,
    );
  }
}
