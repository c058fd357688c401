// The canvas, and when it is drawn.

/** @import { Pen } from "./marks.js" */

import { byId } from "../../common/dom.js";
import { watch } from "../state.js";
import { camera } from "./camera.js";
import { INK } from "./marks.js";
import { drawOverlay } from "./overlay.js";
import { picture } from "./picture.js";
import { Tiles } from "./tiles.js";

/** How long a frame may spend on new tiles. The rest wait for the next one. */
const PAINTING_MS = 5;
/** The same when no older tiles can stand in, or the picture moves by itself. */
const PATIENT_MS = 40;

export const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
const pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));

/** @type {import("./tiles.js").Picture | undefined} */
let wanted;
/** @type {Tiles | undefined} */
let tiles;
/** The last tiles that covered the view. They stand in while new ones are painted. */
let standIn = tiles;
let due = 0;

function redraw() {
  canvas.ariaBusy = "true";
  due ||= requestAnimationFrame(drawFrame);
}

export function drawFrame() {
  cancelAnimationFrame(due);
  due = 0;
  const start = performance.now();
  const budget = wanted && standIn ? PAINTING_MS : PATIENT_MS;
  wanted ??= picture();
  if (!tiles?.fits(wanted)) tiles = new Tiles(wanted);

  pen.resetTransform();
  const missing = tiles.missing(0);
  if (missing.length > 0) {
    pen.fillStyle = INK.ground;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    if (standIn !== tiles) standIn?.copy(pen);
  }
  tiles.copy(pen);
  // With the view covered, the ring around it is painted ahead of a pan.
  for (const place of missing.length > 0 ? missing : tiles.missing(1).slice(0, 2)) {
    tiles.paint(pen, place);
    if (performance.now() - start > budget) break;
  }
  pen.scale(devicePixelRatio, devicePixelRatio);
  drawOverlay(pen);

  const isCovered = tiles.missing(0).length === 0;
  if (isCovered) standIn = tiles;
  if (tiles.missing(1).length > 0) redraw();
  canvas.ariaBusy = String(!isCovered || camera.flying);
}

function resize() {
  const { width, height } = canvas.getBoundingClientRect();
  Object.assign(camera, { width, height });
  Object.assign(canvas, {
    width: Math.round(width * devicePixelRatio),
    height: Math.round(height * devicePixelRatio),
  });
  // Resizing clears the canvas, which would flash if it waited for the next frame.
  drawFrame();
}

export function startStage() {
  camera.moved = redraw;
  watch(["scene", "graph", "tab", "level", "filter", "district", "route", "openings", "ghost"], () => {
    wanted = undefined;
    redraw();
  });
  watch(
    [
      "selected",
      "previous",
      "freeSides",
      "walking",
      "adding",
      "proposed",
      "drag",
      "aim",
      "suspects",
      "suspect",
      "lit",
    ],
    redraw,
  );
  resize();
  new ResizeObserver(resize).observe(canvas);
}
