// The form for a node's cell and pin.

/** @import { NodeDetail, Operation } from "../types.js" */

import { button, fill, h } from "../../common/dom.js";
import { discard, discardOnEscape, draftOf, setDraft, showValue } from "../drafts.js";
import { attempt, errorLine, field, form, numberInput, row } from "./parts.js";

/**
 * @param {string} code
 * @param {(operation: Operation) => Promise<void>} save
 */
export function cellForm(code, save) {
  /** @type {NodeDetail | undefined} */
  let node;
  const axes = /** @type {const} */ ([
    ["r", "row"],
    ["c", "column"],
  ]).map(([axis, box]) => {
    const control = numberInput({ required: true });
    const [stored, draft] = [() => String(node?.cell?.[axis] ?? ""), () => draftOf(code, box)];
    control.oninput = () =>
      control.value === stored()
        ? discard(draft())
        : setDraft({ node: code, box, title: box, base: stored(), text: control.value });
    discardOnEscape(control, draft);
    return { control, stored, draft };
  });
  const [r, c] = axes.map(({ control }) => control);
  const [problem, pinned] = [errorLine(), h("p", { className: "faint" })];
  const pin = button("Pin", () =>
    attempt(problem, () => save({ [node?.pin ? "unpin" : "pin"]: { node: code } })),
  );
  const controls = row(field("Row", r), field("Column", c), h("button", {}, "Move"), pin);
  controls.style.alignItems = "end";
  const send = () => save({ move: { node: code, cell: { r: r.valueAsNumber, c: c.valueAsNumber } } });

  /** @param {NodeDetail} now */
  const show = (now) => {
    node = now;
    for (const { control, stored, draft } of axes) {
      if (draft()?.text === stored()) discard(draft());
      showValue(control, draft()?.text ?? stored());
      control.classList.toggle("unsaved", draft() !== undefined);
    }
    pin.textContent = now.pin ? "Unpin" : "Pin";
    fill(pinned, now.pin && `Pinned near row ${now.pin.r}, column ${now.pin.c}`);
    pinned.hidden = !now.pin;
  };
  return { element: form([h("h3", {}, "Cell"), controls, pinned], send, problem), show };
}
