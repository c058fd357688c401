// The pointer on the canvas.

/** @import { Point } from "./types.js" */

import { byId } from "../common/dom.js";
import { aimAt, finishAiming } from "./aiming.js";
import { camera, jump, toGrid, zoom } from "./canvas/camera.js";
import { radiusAt } from "./canvas/marks.js";
import { handles, pixelOf } from "./canvas/overlay.js";
import { canvas } from "./canvas/stage.js";
import { move, startAdding, startLink } from "./editing.js";
import { select } from "./looking.js";
import { openMenu } from "./panels/menu.js";
import { hasOwnCells, shownLevel, shownScene, state, update } from "./state.js";

/** A press that moves less than this many pixels is a click. */
const SLOP = 4;

/**
 * What a press turns into.
 * @typedef {object} Gesture
 * @property {(pixel: Point, event: PointerEvent) => void} drag
 * @property {() => void} [begin]
 * @property {() => void} [drop]
 * @property {() => void} click
 */

/** @type {{gesture: Gesture, start: Point, isDrag: boolean} | undefined} */
let press;

/** @param {MouseEvent} event */
function pixelOfEvent(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** @param {Point} pixel */
function nodeAt(pixel) {
  const scene = shownScene();
  const reach = ((radiusAt(scene, camera.scale) + 4) / camera.scale) ** 2;
  const code = scene.nearest(toGrid(pixel), shownLevel(), (dx, dy) =>
    dx * dx + dy * dy <= reach ? dx * dx + dy * dy : Infinity,
  );
  // Of the nodes in one cell, the user means the one that is selected.
  const [found, selected] = [pixelOf(code ?? null), pixelOf(state.selected)];
  return found && found.x === selected?.x && found.y === selected.y ? (state.selected ?? code) : code;
}

/** @param {Point} pixel */
const handleAt = (pixel) => handles().find(({ x, y }) => Math.hypot(x - pixel.x, y - pixel.y) <= 8);

/** @param {Point} pixel */
const pointAt = (pixel) => aimAt(toGrid(pixel), nodeAt(pixel));

/**
 * @param {Point} start
 * @param {() => void} click
 * @returns {Gesture}
 */
function panning(start, click) {
  const { x, y, scale } = camera;
  return {
    click,
    drag: (pixel) => jump({ x: x - (pixel.x - start.x) / scale, y: y - (pixel.y - start.y) / scale }),
  };
}

/**
 * @param {string} code
 * @param {Point} from Its cell.
 * @param {Point} start
 * @returns {Gesture}
 */
function moving(code, from, start) {
  const grip = toGrid(start);
  return {
    click: () => select(code),
    begin: () => update({ selected: code, previous: null, adding: null, drag: { code, to: from } }),
    drag(pixel, { shiftKey, altKey }) {
      const at = toGrid(pixel);
      const to = {
        x: from.x + (altKey ? 0 : Math.round(at.x - grip.x)),
        y: from.y + (shiftKey ? 0 : Math.round(at.y - grip.y)),
      };
      if (state.drag) update({ drag: { code, to } });
    },
    async drop() {
      const { drag } = state;
      // The outline stays where it was dropped until the map has caught up.
      if (drag && (drag.to.x !== from.x || drag.to.y !== from.y)) await move(code, drag.to);
      if (state.drag === drag) update({ drag: null });
    },
  };
}

/**
 * @param {Point} start
 * @param {PointerEvent} event
 * @returns {Gesture}
 */
function gestureFrom(start, event) {
  const [code, handle, from] = [nodeAt(start), handleAt(start), state.selected];
  if (event.button === 1) return panning(start, () => {});
  if (state.aim) {
    return panning(start, () => {
      pointAt(start);
      finishAiming();
    });
  }
  if (handle && from !== null) {
    const begin = () => startLink(from, handle.side);
    return { click: () => startAdding(from, handle.side), begin, drag: pointAt, drop: () => finishAiming() };
  }
  if (code === undefined)
    return panning(start, () =>
      update({ selected: null, previous: null, adding: null, route: null, walking: false }),
    );
  const cell = state.scene.point(code);
  return cell && state.tab === "Grid" && !state.ghost && hasOwnCells()
    ? moving(code, cell, start)
    : panning(start, () => select(code));
}

/** @param {Point} pixel */
function hover(pixel) {
  const [code, { x, y }] = [nodeAt(pixel), toGrid(pixel)];
  const name =
    code !== undefined &&
    (shownScene().label(code) === code ? code : `${shownScene().label(code)} (${code})`);
  const cell = state.tab === "Grid" && hasOwnCells() && `row ${Math.round(y)}, column ${Math.round(x)}`;
  byId("position").textContent = [cell, name].filter(Boolean).join(" · ");
  canvas.style.cursor = state.aim || handleAt(pixel) ? "crosshair" : name ? "pointer" : "grab";
  pointAt(pixel);
}

export function startGestures() {
  canvas.onpointerdown = (event) => {
    if (event.button > 1 || !event.isPrimary) return;
    const start = pixelOfEvent(event);
    canvas.setPointerCapture(event.pointerId);
    press = { gesture: gestureFrom(start, event), start, isDrag: false };
  };
  canvas.onpointermove = (event) => {
    const pixel = pixelOfEvent(event);
    if (!press || !event.isPrimary) return hover(pixel);
    if (!press.isDrag && Math.hypot(pixel.x - press.start.x, pixel.y - press.start.y) < SLOP) return;
    if (!press.isDrag) press.gesture.begin?.();
    press.isDrag = true;
    press.gesture.drag(pixel, event);
  };
  canvas.onpointerup = () => {
    const ended = press;
    press = undefined;
    if (ended?.isDrag) ended.gesture.drop?.();
    else ended?.gesture.click();
  };
  canvas.onpointercancel = () => {
    press = undefined;
    update({ drag: null, aim: null });
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    if (!press) zoom(2 ** (-pixels / (event.ctrlKey ? 100 : 400)), pixelOfEvent(event));
  };
  canvas.oncontextmenu = (event) => {
    event.preventDefault();
    // The menu key gives this event too, with no button.
    const code = event.button === 2 ? nodeAt(pixelOfEvent(event)) : state.selected;
    if (code != null) openMenu(code);
  };
}
