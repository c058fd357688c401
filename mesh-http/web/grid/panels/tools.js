// The forms for operations that lay roads or move many nodes. Each can be run, or first seen as a ghost.

/** @import { Operation, Way } from "../types.js" */
/** @import { Child } from "../../common/dom.js" */

import { address, request } from "../../common/api.js";
import { arrange, button, h } from "../../common/dom.js";
import { judgeLink } from "../editing.js";
import { COMPASS } from "../scene.js";
import { holdsOwnFields, isDeclared, isUnmapped, state, watch } from "../state.js";
import { write } from "../sync.js";
import { checkbox, field, form, input, numberIn, numberInput, row, submit } from "./parts.js";
import { runPlan, showSaved } from "./plan.js";

/**
 * @param {{title: string, about: string, action: string}} words
 * @param {Child[]} fields
 * @param {() => Operation | Promise<Operation>} operation
 */
function tool({ title, about, action }, fields, operation) {
  const preview = h("button", {}, "Preview");
  const body = form(
    [h("p", { className: "faint" }, about), fields, row(submit(action), preview)],
    async (pressed) => runPlan(await operation(), pressed === preview ? "preview" : "apply"),
  );
  return { title, body };
}

/** Two boxes for codes, which the last two nodes clicked fill. */
function ends() {
  const [from, to] = [input({ required: true }), input({ required: true })];
  watch(["selected", "previous"], () => {
    if (state.selected === null) return;
    [from.value, to.value] =
      state.previous === null ? [state.selected, ""] : [state.previous, state.selected];
  });
  return {
    fields: [field("From", from), field("To", to)],
    read: () => ({ from: from.value.trim(), to: to.value.trim() }),
  };
}

function link() {
  const pair = ends();
  const side = h(
    "select",
    {},
    h("option", { value: "" }, "Any"),
    COMPASS.map((side) => h("option", {}, side)),
  );
  const stairs = ["U", "D"].map((way) => side.appendChild(h("option", {}, way)));
  watch(["status"], () => {
    for (const option of stairs) option.hidden = !isDeclared();
  });
  const words = {
    title: "Link",
    about: "Joins two nodes both ways, with the turns that it takes.",
    action: "Connect",
  };
  return tool(words, [row(pair.fields, field("Side", side))], async () => {
    const { from, to } = pair.read();
    const preview = await judgeLink(from, /** @type {Way | ""} */ (side.value) || undefined, to);
    if (preview.verdict === "refused") throw new Error(preview.reason);
    return preview.operation;
  });
}

function smartConnect() {
  const [pair, radius] = [ends(), numberInput({ value: 6, min: 0 })];
  const about = "Joins the surroundings of two nodes, where they come closest and have room.";
  return tool(
    { title: "Smart Connect", about, action: "Connect Mesh" },
    [row(pair.fields, field("Radius", radius))],
    () => ({
      "smart-connect": { ...pair.read(), radius: numberIn(radius) },
    }),
  );
}

function highway() {
  const [pair, step, name] = [ends(), numberInput({ min: 1 }), input()];
  watch(["status"], () => Object.assign(step, { placeholder: state.status?.rules.maxGap }));
  const words = {
    title: "Highway Builder",
    about: "Builds a road of junctions between two cities.",
    action: "Build Highway",
  };
  return tool(words, [row(pair.fields, field("Step", step)), field("Road name, if any", name)], () => ({
    highway: { routes: [pair.read()], step: numberIn(step), name: name.value || undefined },
  }));
}

function ripAndConnect() {
  const limit = numberInput({ min: 1, placeholder: "None" });
  const about = "Puts each stray where it belongs, and joins it there.";
  return tool(
    { title: "Rip and Connect", about, action: "Execute Rip+Connect" },
    [field("Limit", limit)],
    () => ({
      "rip-and-connect": { limit: numberIn(limit) },
    }),
  );
}

function fixAllBroken() {
  const about = "Mends every fault, but builds no bridge to what is unreachable.";
  return tool({ title: "Fix All Broken", about, action: "Fix All" }, [], () => ({ "fix-all-broken": {} }));
}

function fixExits() {
  const about = "Corrects the suspect exits whose right target is all but certain.";
  return tool({ title: "Fix Exits", about, action: "Correct Them" }, [], () => ({ "fix-exits": {} }));
}

function network() {
  const detour = numberInput({ value: 2.5, min: 1, step: "any" });
  const about = "Adds roads until no pinned city is far on foot from its near neighbours.";
  return tool(
    { title: "Road Network", about, action: "Build Network" },
    [field("Longest detour", detour)],
    () => ({
      highway: { network: true, maxDetour: numberIn(detour) },
    }),
  );
}

function bridge() {
  const [stray, place] = [input({ required: true }), input()];
  watch(["selected"], () => Object.assign(stray, { value: state.selected ?? stray.value }));
  const choice = h(
    "select",
    {},
    ["Near", "Not at", "Anywhere"].map((words) => h("option", {}, words)),
  );
  const about = "Says where a stray is joined. If one link is all that leads to it, that link moves.";
  return tool(
    { title: "Bridge", about, action: "Choose" },
    [row(field("Stray", stray), field("Join it", choice), field("Place", place))],
    () => {
      const code = place.value.trim();
      const choices = [{ near: code }, { not: [code] }, { clear: true }];
      return { bridge: { stray: stray.value.trim(), ...choices[choice.selectedIndex] } };
    },
  );
}

function oneWay() {
  const rule = h(
    "select",
    {},
    h("option", { value: "two-way" }, "Give each a way back"),
    h("option", { value: "portal" }, "Make it a portal"),
  );
  watch(["status"], () => Object.assign(rule, { value: state.status?.rules.oneWay ?? "two-way" }));
  const about = "What a repair does with a one-way link whose way back would be a shortcut.";
  return tool({ title: "One-way Links", about, action: "Set Rule" }, [field("Rule", rule)], () => ({
    rules: { oneWay: rule.value },
  }));
}

function geoSeed() {
  const [table, create, flat] = [
    input({ type: "file" }),
    checkbox("Add missing cities"),
    checkbox("Flat map, not degrees"),
  ];
  const about =
    "Pins cities by latitude and longitude, from a spreadsheet or else from the nodes' lat and lon.";
  return tool(
    { title: "Geo-seed", about, action: "Pin Cities" },
    [field("Spreadsheet of code, lat and lon", table), create.label, flat.label],
    async () => {
      const [file, planar] = [table.files?.[0], flat.box.checked];
      const read =
        file && (await request("POST", address("tables/cities", { planar: String(planar) }), { body: file }));
      return { "geo-seed": { cities: read?.value, create: create.box.checked, planar } };
    },
  );
}

function land() {
  const map = input({ type: "file", required: true });
  const about = "Gives the pinned cities their land. Repairs and roads then keep to it.";
  const fields = [
    h("p", { className: "faint" }, about),
    field("GeoJSON or TopoJSON map", map),
    row(submit("Use Land")),
  ];
  const body = form(fields, async () => {
    showSaved(await write("world/land", map.files?.[0]));
  });
  return { title: "Land", body };
}

/** A button for each tool that can serve this world, over the form of the one that is open. */
export function tools() {
  const isProbed = () => !isDeclared();
  const isOnGrid = () => isProbed() || holdsOwnFields();
  /** @type {[{title: string, body: HTMLElement}, () => boolean][]} */
  const all = [
    [link(), () => true],
    [smartConnect(), isOnGrid],
    [highway(), isProbed],
    [network(), isProbed],
    [ripAndConnect(), isOnGrid],
    [bridge(), isProbed],
    [fixAllBroken(), () => !isUnmapped()],
    [fixExits(), () => true],
    [oneWay(), isProbed],
    [geoSeed(), isOnGrid],
    [land(), isOnGrid],
  ];
  const open = h("div");
  const buttons = all.map(([{ title, body }, serves]) => {
    body.ariaLabel = title;
    const element = button(
      title,
      () => {
        arrange(open, body.isConnected ? [] : [body]);
        for (const other of buttons) other.ariaPressed = String(other === element && body.isConnected);
        body.querySelector("input")?.focus();
      },
      { ariaPressed: "false", hidden: true },
    );
    watch(["status"], () => Object.assign(element, { hidden: !serves() }));
    return /** @type {HTMLButtonElement} */ (element);
  });
  return h(
    "section",
    { id: "tools", className: "stack", "aria-label": "Tools" },
    h("div", { className: "row small" }, buttons),
    open,
  );
}
