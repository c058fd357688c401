// The shortest walk between two rooms, and its speedwalk.

/** @import { Exit, Room } from "./types" */

const SHORT_FORMS = new Map([
  ["north", "n"],
  ["east", "e"],
  ["south", "s"],
  ["west", "w"],
  ["up", "u"],
  ["down", "d"],
  ["northeast", "ne"],
  ["southeast", "se"],
  ["southwest", "sw"],
  ["northwest", "nw"],
]);

/**
 * A walk with the fewest steps, by breadth-first search. It passes through no room that kills.
 * @param {Room} from
 * @param {Room} to
 * @param {boolean} avoidsLocks
 */
export function findRoute(from, to, avoidsLocks) {
  /** @type {Map<Room, Exit | undefined>} Its order is the queue. */
  const arrivals = new Map([[from, undefined]]);
  for (const room of arrivals.keys()) {
    if (room === to) break;
    if (room.isDeadly && room !== from) continue;
    for (const exit of room.exits)
      if (!arrivals.has(exit.to) && !(avoidsLocks && exit.door === "locked")) arrivals.set(exit.to, exit);
  }
  if (!arrivals.has(to)) return undefined;
  const steps = [];
  for (let exit = arrivals.get(to); exit; exit = arrivals.get(exit.from)) steps.push(exit);
  return steps.reverse();
}

/**
 * The runs of neighbours that belong together.
 * @param {Exit[]} steps
 * @param {(earlier: Exit, later: Exit) => boolean} belong
 */
export function runs(steps, belong) {
  /** @type {Exit[][]} */
  const all = [];
  steps.forEach((step, at) => {
    if (at === 0 || !belong(steps[at - 1], step)) all.push([]);
    all[all.length - 1].push(step);
  });
  return all;
}

/**
 * Such as `3n2eu`. Any command but those six letters is in brackets, as in `2(ne)(enter lift)`. One step east or
 * west after north or south is written `1e`, because some clients read `ne` as a diagonal.
 * @param {Exit[]} steps
 */
export function speedwalk(steps) {
  let text = "";
  for (const { length, 0: first } of runs(steps, (a, b) => a.command === b.command)) {
    const short = SHORT_FORMS.get(first.command);
    const word = short?.length === 1 ? short : `(${short ?? first.command})`;
    text += (length > 1 || /^[ns][ew]$/.test(text.slice(-1) + word) ? length : "") + word;
  }
  return text;
}
