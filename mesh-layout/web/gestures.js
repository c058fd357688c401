// Dragging, pinching, the wheel and taps.

/** @import { Point } from "./types" */

import { pan, zoom } from "./camera.js";

/** A press that moves further than this many pixels is no tap. */
const SLOP = 6;

/**
 * @param {HTMLElement} surface
 * @param {{ moved(): void, tapped(pixel: Point): void, hovered(pixel: Point): void }} listener
 */
export function watchGestures(surface, listener) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let travel = 0;
  /** @param {MouseEvent} event */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    travel = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, pixelOf(event));
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return listener.hovered(pixelOf(event));
    const before = grip();
    pointers.set(event.pointerId, pixelOf(event));
    const after = grip();
    const shift = { x: after.x - before.x, y: after.y - before.y };
    travel += Math.hypot(shift.x, shift.y);
    pan(shift);
    if (before.spread > 0) zoom(after.spread / before.spread, after);
    listener.moved();
  });
  surface.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("click", (event) => travel < SLOP && listener.tapped(pixelOf(event)));
  // On the parent, so that it also works over the links.
  surface.parentElement?.addEventListener(
    "wheel",
    (event) => {
      if (event.target instanceof Element && event.target.closest("#levels")) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad comes as a slow wheel with the control key.
      zoom(2 ** (-pixels / (event.ctrlKey ? 100 : 400)), pixelOf(event));
      listener.moved();
    },
    { passive: false },
  );
}
