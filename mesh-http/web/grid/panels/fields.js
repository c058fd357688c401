// The form for a node's fields. Only those that the user changed are sent, each with what it is to replace.

/** @import { NodeDetail } from "../types.js" */
/** @import { Field } from "./field-row.js" */

import { RawJson } from "../../common/api.js";
import { arrange, h } from "../../common/dom.js";
import { allDrafts, discard, discardOnEscape, draftOf, setDraft, showValue } from "../drafts.js";
import { describe, tell } from "../notices.js";
import { DIRECTIONS, wordOf } from "../scene.js";
import { holdsOwnFields, isDeclared, state } from "../state.js";
import { operate } from "../sync.js";
import { fieldRow } from "./field-row.js";
import { attempt, errorLine, form, input, row, submit, typedValue } from "./parts.js";

/**
 * The fields that get a box: those that the format can hold, and any that has a draft.
 * @param {NodeDetail} node
 * @param {(key: string) => void} remove
 * @returns {Field[]}
 */
function fieldsOf({ code, raw, links }, remove) {
  const { terrains, doors = [], keys } = state.status?.holds ?? {};
  const stored = new Map(raw);
  const portals = isDeclared() ? DIRECTIONS.filter((way) => stored.has(way)) : [];
  const ways = isDeclared() ? [...links.map(([side]) => side), ...portals] : [];
  const ofExits = ways.flatMap((way) => {
    const [door, key, text] = ["door", "key", "text"].map((part) => ({
      key: `${way}.${part}`,
      title: `${wordOf(way)}: ${part === "text" ? "description" : part}`,
      emptyIsNone: true,
    }));
    const isLocked = (draftOf(code, `field ${door.key}`)?.text ?? stored.get(door.key))?.includes("locked");
    return [
      { ...door, choices: ["", ...doors] },
      ...(keys && isLocked ? [{ ...key, isShort: true }] : []),
      text,
    ];
  });
  const terrain = {
    key: "name",
    title: "terrain",
    choices: terrains ?? undefined,
    isShort: true,
    emptyIsNone: true,
  };
  /** @type {Field[]} */
  const first = [
    { key: "label", title: "label", isShort: true },
    ...(terrains?.length === 0 ? [] : [terrain]),
    ...(holdsOwnFields() ? [] : [{ key: "text", title: "description" }]),
  ];
  const drafted = allDrafts().flatMap(({ node, box }) =>
    node === code && box.startsWith("field ") ? box.slice(6) : [],
  );
  const others = new Set([...(holdsOwnFields() ? stored.keys() : []), ...drafted]);
  for (const key of [...portals, ...[...first, ...ofExits].map(({ key }) => key)]) others.delete(key);
  return [
    ...first,
    ...[...others].map((key) => ({ key, title: key, remove: () => remove(key) })),
    ...ofExits,
  ];
}

/** @param {string} code */
function newField(code) {
  const key = input({ "aria-label": "New field", placeholder: "name" });
  const value = h("textarea", { "aria-label": "New value", placeholder: "text or JSON", rows: 1 });
  const boxes = Object.entries({ "new field": key, "new value": value });
  for (const [box, control] of boxes) {
    control.oninput = () =>
      control.value
        ? setDraft({ node: code, box, title: box, base: "", text: control.value })
        : discard(draftOf(code, box));
    discardOnEscape(control, () => draftOf(code, box));
  }
  return {
    element: h("div", { className: "pair" }, key, value),
    show() {
      for (const [box, control] of boxes) {
        showValue(control, draftOf(code, box)?.text ?? "");
        control.classList.toggle("unsaved", control.value !== "");
      }
      value.rows = value.value.split("\n").length;
    },
    change() {
      if (!key.value.trim() && value.value) throw new Error("the new field needs a name");
      const sent = boxes.map(([box]) => draftOf(code, box));
      const change = {
        key: key.value.trim(),
        value: typedValue(value.value),
        expected: null,
        saved: () => discard(...sent),
      };
      return change.key ? change : undefined;
    },
  };
}

/** @param {string} code */
export function fieldsForm(code) {
  /** @type {Map<string, ReturnType<typeof fieldRow>>} */
  let rows = new Map();
  /** @type {Map<string, string>} */
  let stored = new Map();
  let hadConflict = false;
  const [list, added, problem] = [h("div", { className: "stack" }), newField(code), errorLine()];

  /** @param {{key: string, value: unknown, expected: unknown, saved?: () => void}[]} changes */
  const set = async (changes) => {
    const fields = Object.fromEntries(changes.map(({ key, value }) => [key, value]));
    const expect = Object.fromEntries(changes.map(({ key, expected }) => [key, expected]));
    const outcome = await operate({ set: { node: code, fields, expect } });
    for (const { key, value } of changes) if (value instanceof RawJson) stored.set(key, value.text);
    for (const { saved } of changes) saved?.();
    tell(describe(outcome));
  };
  /** @param {string} key */
  const remove = (key) => {
    const [expected, saved] = [
      new RawJson(stored.get(key) ?? "null"),
      () => discard(draftOf(code, `field ${key}`)),
    ];
    return attempt(problem, () => set([{ key, value: null, expected, saved }]));
  };
  const send = () => {
    const fresh = added.change();
    if (fresh && stored.has(fresh.key)) throw new Error(`there is a field ${fresh.key} already`);
    return set([...[...rows.values()].flatMap((row) => row.change() ?? []), ...(fresh ? [fresh] : [])]);
  };
  const foot = h("div", { className: "stack foot" }, row(submit("Save fields")));
  const element = form([list, added.element], send, problem);
  element.append(foot);
  foot.prepend(problem);

  /** @type {NodeDetail | undefined} */
  let last;
  /** @param {NodeDetail} node */
  const show = (node) => {
    const isNew = node !== last;
    if (isNew) [last, stored] = [node, new Map(node.raw)];
    rows = new Map(
      fieldsOf(node, remove).map((field) => [field.key, rows.get(field.key) ?? fieldRow(code, field)]),
    );
    arrange(
      list,
      [...rows.values()].map((row) => row.element),
    );
    for (const [key, row] of rows) row.show(stored.get(key) === "null" ? null : (stored.get(key) ?? null));
    added.show();
    added.element.hidden = !holdsOwnFields();
    const hasConflict = [...rows.values()].some((row) => row.isInConflict());
    if (hadConflict && !hasConflict) problem.textContent = "";
    hadConflict = hasConflict;
  };
  return { element, show };
}
