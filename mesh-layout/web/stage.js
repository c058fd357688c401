// The canvas: it shows a picture, moves the camera over it, and follows what is clicked.

/** @import { Picture, Point, Target } from "./types" */

import { camera, isOnScreen, toScreen, viewOf, zoom } from "./camera.js";
import { byId, fill, h } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { readInks } from "./paint.js";

/** A tap this many pixels from a room still chooses it. */
const REACH = 14;

const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
/** @type {Picture | undefined} */
let picture;
/** @type {Target[]} */
let targets = [];
/** @type {Map<string, HTMLAnchorElement>} Links stay from frame to frame, so that one can keep the focus. */
let anchors = new Map();
let frame = 0;

export function startStage() {
  readInks();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    readInks();
    redraw();
  });
  new ResizeObserver(drawFrame).observe(canvas);
  watchGestures(canvas, {
    moved: redraw,
    tapped(pixel) {
      const target = targetAt(pixel);
      if (target) location.hash = target.href;
    },
    hovered(pixel) {
      canvas.title = targetAt(pixel)?.title ?? "";
      canvas.style.cursor = canvas.title ? "pointer" : "";
    },
  });
  byId("zoom-in").onclick = () => zoomBy(1.5);
  byId("zoom-out").onclick = () => zoomBy(1 / 1.5);
  byId("zoom-all").onclick = showAll;
}

/**
 * @param {Picture} next
 * @param {Point[]} focus What must be in view. With none, a new picture is shown whole.
 * @param {boolean} keepsScale Whether it is another level of the same zone.
 */
export function present(next, focus, keepsScale) {
  measure();
  const [isNew, whole] = [next.name !== picture?.name, viewOf(next.points, 1.4 * next.legible)];
  picture = next;
  camera.least = whole.scale / 2;
  if (isNew && !(keepsScale && focus.length > 0)) Object.assign(camera, whole);
  const isLegible = keepsScale || focus.length !== 1 || camera.scale >= 0.72 * next.legible;
  if (!isLegible || !focus.every((point) => isOnScreen(toScreen(point), -40)))
    Object.assign(camera, viewOf(focus, isLegible ? camera.scale : next.legible));
  drawFrame();
}

export function showAll() {
  if (picture) Object.assign(camera, viewOf(picture.points, 1.4 * picture.legible));
  redraw();
}

/** @param {number} factor */
export function zoomBy(factor) {
  zoom(factor);
  redraw();
}

export function redraw() {
  frame ||= requestAnimationFrame(drawFrame);
}

function measure() {
  Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
}

function drawFrame() {
  cancelAnimationFrame(frame);
  frame = 0;
  measure();
  // Setting the size also clears it.
  canvas.width = Math.round(camera.width * devicePixelRatio);
  canvas.height = Math.round(camera.height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen || !picture) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { lineJoin: "round", lineCap: "round", textAlign: "center", textBaseline: "middle" });
  targets = picture.draw(pen);
  showLinks(targets.filter((target) => target.text && isOnScreen(target, target.width / 2)));
}

/** @param {Target[]} links */
function showLinks(links) {
  const old = anchors;
  anchors = new Map();
  for (const { x, y, width, height, href, title, text } of links) {
    let key = `${href} ${title}`;
    while (anchors.has(key)) key += "+";
    const anchor = old.get(key) ?? byId("links").appendChild(h("a", { href, title, draggable: false }));
    if (anchor.textContent !== text) fill(anchor, text);
    anchor.style.translate = `${Math.round(x - width / 2)}px ${Math.round(y - height / 2)}px`;
    const paddingInline = width > height ? "6px" : "0";
    Object.assign(anchor.style, { width: `${width}px`, lineHeight: `${height - 2}px`, paddingInline });
    anchors.set(key, anchor);
    old.delete(key);
  }
  for (const anchor of old.values()) anchor.remove();
}

/** @param {Point} pixel */
function targetAt(pixel) {
  /** @param {Target} target */
  const distance = ({ x, y, width, height }) =>
    Math.max(Math.abs(pixel.x - x) - width / 2, Math.abs(pixel.y - y) - height / 2);
  return targets.filter((target) => distance(target) < REACH).sort((a, b) => distance(a) - distance(b))[0];
}
