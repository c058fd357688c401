// The form that adds a place beside a node. It is there at once, so that the next key goes into it.

/** @import { NodeDetail, Outcome, Prospect, Way } from "../types.js" */

import { ApiError, get, RawJson } from "../../common/api.js";
import { button, byId, fill, h } from "../../common/dom.js";
import { allDrafts, discard, draftOf, setDraft } from "../drafts.js";
import { goTo, nodePath } from "../looking.js";
import { describe, tell } from "../notices.js";
import { isSide, pointOf, SIDES, WAYS } from "../scene.js";
import { hasOwnCells, holdsOwnFields, isDeclared, state, update, watch } from "../state.js";
import { operate, rehearse } from "../sync.js";
import {
  attempt,
  checkbox,
  errorLine,
  field,
  folded,
  form,
  input,
  numberInput,
  row,
  submit,
  typedValue,
} from "./parts.js";
import { runPlan } from "./plan.js";

const panel = byId("add");

/**
 * A free code that resembles a label.
 * @param {string} label
 */
function codeFor(label) {
  const words = folded(label)
    .toUpperCase()
    .match(/[A-Z0-9]+/g) ?? ["NEW"];
  const stem = words.length > 2 ? words.map((word) => word[0]).join("") : words.join("");
  let code = stem.slice(0, 4);
  for (let number = 2; state.world.nodes.has(code); number++) code = stem.slice(0, 4) + number;
  return code;
}

/**
 * The cells of a new node's junctions, and then its own.
 * @param {Outcome} outcome
 */
function cellsOf({ changes, roads: [road], autoJunctions }) {
  const added = new Map(changes.flatMap(({ add }) => (add ? [[add.code, add.cell]] : [])));
  const [node] = added.keys();
  const junctions = road?.from === node ? road.junctions.toReversed() : (road?.junctions ?? []);
  return [...new Set([...autoJunctions, ...junctions, node])].flatMap((code) => added.get(code) ?? []);
}

/**
 * @param {string} from
 * @param {Way} side
 */
function addForm(from, side) {
  const [{ terrains = null } = {}, isNumbered] = [state.status?.holds ?? undefined, !holdsOwnFields()];
  const [label, text] = [input({ required: true }), h("textarea", { rows: 3 })];
  const [code, act] = [input({ required: !isNumbered, value: isNumbered ? "" : codeFor("") }), input()];
  const terrain = terrains
    ? h(
        "select",
        {},
        terrains.map((name) => h("option", {}, name)),
      )
    : input();
  const [r, c] = [numberInput(), numberInput()];
  const [warning, offers, problem] = [
    h("p", { className: "callout" }),
    h("div", { className: "stack" }),
    errorLine(),
  ];
  const makeRoom = button("Make room…", () => attempt(problem, planRoom), { hidden: true });

  /** @type {Set<EventTarget | null>} The boxes that the user has filled. */
  const touched = new Set();
  /** @type {NodeDetail | undefined} */
  let parent;
  /** @type {Prospect | undefined} */
  let prospect;
  /** @type {ReturnType<typeof checkbox>[]} */
  let neighbours = [];

  for (const [title, control] of Object.entries({ label, description: text })) {
    const box = `add ${side} ${title}`;
    control.value = draftOf(from, box)?.text ?? "";
    control.oninput = () =>
      control.value
        ? setDraft({
            node: from,
            box,
            title: `new ${title}, ${WAYS[side].word}`,
            base: "",
            text: control.value,
            adding: side,
          })
        : discard(draftOf(from, box));
  }
  const forget = () => discard(...allDrafts().filter(({ node, adding }) => node === from && adding === side));
  const nameIt = () =>
    isNumbered || touched.has(code) || Object.assign(code, { value: codeFor(label.value) });
  nameIt();

  const request = () => {
    const chosen = prospect?.neighbours.filter((_, index) => neighbours[index].box.checked) ?? [];
    const isCellTyped = (touched.has(r) || touched.has(c)) && r.value !== "" && c.value !== "";
    const stored = new Map(parent?.raw);
    /** @type {(key: string, box: Element, typed: unknown) => unknown} */
    const own = (key, box, typed) =>
      touched.has(box) ? typed : stored.has(key) ? new RawJson(stored.get(key) ?? "") : undefined;
    const fields = {
      name: own("name", terrain, terrain.value || null),
      label: label.value,
      act: own("act", act, act.value ? typedValue(act.value) : null),
      text: text.value || undefined,
      [WAYS[side].opposite]: from,
      ...Object.fromEntries(chosen),
    };
    const cell = isCellTyped
      ? { r: r.valueAsNumber, c: c.valueAsNumber }
      : chosen.length > 0
        ? prospect?.cell
        : undefined;
    const numbered = isNumbered && !touched.has(code);
    return { node: code.value.trim(), fields, cell, numbered, inheritFrom: from, bothWays: !isSide(side) };
  };
  /** @param {unknown} error */
  const offerRoom = (error) => {
    makeRoom.hidden =
      isDeclared() || !(error instanceof ApiError && (error.details.noRoom || error.details.occupier));
    throw error;
  };

  // A dry run says where the place would go, and whether through a junction.
  let asked = 0;
  const look = async () => {
    const [own, at] = [++asked, state.scene.point(from)];
    update({
      proposed:
        at && isSide(side) && !hasOwnCells() ? [{ x: at.x + SIDES[side].x, y: at.y + SIDES[side].y }] : [],
    });
    if (!hasOwnCells()) return;
    const { value } = await rehearse({
      add: { ...request(), node: codeFor(""), numbered: isNumbered },
    }).catch(offerRoom);
    if (own !== asked || !label.isConnected) return;
    const cells = cellsOf(value);
    if (!touched.has(r) && !touched.has(c))
      [r.value, c.value] = [`${cells.at(-1)?.r ?? ""}`, `${cells.at(-1)?.c ?? ""}`];
    const advice =
      value.autoJunctions.length > 0
        ? "A junction is created first, and your place attaches to that."
        : "This cell leaves no room for a junction, so it will be full.";
    fill(
      warning,
      !isDeclared() && parent?.links.length === 3 && `${parent.label} has three links. ${advice}`,
    );
    makeRoom.hidden = true;
    update({ proposed: cells.map(pointOf) });
  };
  const ready = Promise.all([get(nodePath(from)), get(`${nodePath(from)}/prospect/${side}`)]).then(
    (replies) => {
      const [node, ahead] = /** @type {[NodeDetail, Prospect]} */ (replies);
      [parent, prospect] = [node, ahead];
      if (!touched.has(terrain)) terrain.value = node.terrain ?? "";
      if (!touched.has(act)) act.value = String(node.fields.act ?? "");
      if (isNumbered && !touched.has(code)) code.value = ahead.number ?? "";
      neighbours = ahead.neighbours.map(([way, other]) =>
        checkbox(`Also link ${SIDES[way].word} to ${state.world.label(other)}`),
      );
      fill(
        offers,
        neighbours.map(({ label }) => label),
      );
    },
  );
  attempt(problem, () => ready.then(look));

  /** @param {Outcome} outcome */
  const added = ({ changes }) => {
    forget();
    update({ adding: null });
    const made = changes.flatMap(({ add }) => add?.code ?? []);
    goTo(made.includes(code.value.trim()) ? code.value.trim() : made[0]).then(() =>
      update({ previous: null }),
    );
    byId("canvas").focus();
  };
  const planRoom = async () => {
    if (element.reportValidity())
      await runPlan({ add: { ...request(), cell: undefined, makeRoom: true } }, "preview", added);
  };
  const send = async () => {
    await ready;
    const outcome = await operate({ add: request() }).catch(offerRoom);
    tell(describe(outcome));
    added(outcome);
  };
  const cancel = () => {
    forget();
    update({ adding: null });
    byId("canvas").focus();
  };

  const traits = row(
    field(isNumbered ? "Number" : "Code", code),
    terrains?.length !== 0 && field("Terrain", terrain),
    !isNumbered && field("Act", act),
  );
  const cell = hasOwnCells() && isSide(side) && row(field("Row", r), field("Column", c));
  const buttons = row(submit("Create & Connect"), button("Cancel", cancel));
  const element = form(
    [field("Label", label), traits, field("Description", text), cell, offers, warning, buttons],
    send,
    problem,
  );
  element.append(row(makeRoom));
  element.oninput = ({ target }) => {
    touched.add(target);
    nameIt();
    if (target === r || target === c || offers.contains(/** @type {Node} */ (target))) attempt(problem, look);
  };
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    cancel();
  });
  return element;
}

export function startAddForm() {
  watch(["adding"], () => {
    const { adding, world } = state;
    update({ proposed: [] });
    panel.hidden = !adding;
    if (!adding) return fill(panel);
    const where = isSide(adding.side)
      ? `${SIDES[adding.side].word} of`
      : adding.side === "U"
        ? "above"
        : "below";
    fill(panel, h("h2", {}, `Add ${where} ${world.label(adding.from)}`), addForm(adding.from, adding.side));
    panel.querySelector("input")?.focus();
  });
}
