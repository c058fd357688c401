// What is drawn over the tiles on every frame: the selection, and whatever the user is in the middle of.

/** @import { Point, Side } from "../types.js" */
/** @import { Pen } from "./marks.js" */

import { isSide, pointOf, SIDES } from "../scene.js";
import { shownLevel, shownScene, state } from "../state.js";
import { camera, toScreen } from "./camera.js";
import { circle, drawArrow, drawSuspect, drawText, INK, polyline, radiusAt, stroke } from "./marks.js";
import { drawGhost } from "./paint.js";

const radius = () => radiusAt(shownScene(), camera.scale);

/**
 * Where a node is on the canvas, if it is on this level.
 * @param {string | null} code
 */
export function pixelOf(code, scene = shownScene()) {
  const point = scene.point(code);
  return point && scene.levels[scene.nodes.get(code) ?? -1] === shownLevel() ? toScreen(point) : undefined;
}

/**
 * The arrows around the selected node, from which a link is drawn.
 * @returns {(Point & {side: Side})[]}
 */
export function handles() {
  const at = pixelOf(state.selected);
  if (!at || state.tab === "Map" || state.walking || state.ghost || state.drag || state.aim || state.adding)
    return [];
  const reach = radius() + 14;
  return state.freeSides.map((side) => ({
    side,
    x: at.x + SIDES[side].x * reach,
    y: at.y + SIDES[side].y * reach,
  }));
}

/** @param {Pen} pen */
export function drawOverlay(pen) {
  pen.lineJoin = "round";
  if (state.tab === "Grid")
    for (const draw of [drawDistrict, drawBridges, drawOpenings, drawSuspects, drawProposed, drawDrag])
      draw(pen);
  drawLit(pen);
  drawAim(pen);
  drawRoute(pen);
  ring(pen, pixelOf(state.previous), INK.chosen, [3, 3]);
  const at = pixelOf(state.selected);
  ring(pen, at, state.walking ? INK.ghost : INK.chosen);
  if (at) for (const handle of handles()) drawArrow(pen, at, handle, { gap: -4, size: 5, colour: INK.text });
}

/**
 * @param {Pen} pen
 * @param {Point | undefined} at
 * @param {string} colour
 * @param {number[]} [dash]
 */
function ring(pen, at, colour, dash) {
  if (!at) return;
  circle(pen, at, radius() * 1.15 + 5);
  stroke(pen, colour, dash ? 1.3 : 2, dash);
}

/** @param {Pen} pen */
function drawDistrict(pen) {
  const centre = pixelOf(state.district?.code ?? null);
  if (!centre || !state.district) return;
  const reach = (state.district.radius + 0.5) * camera.scale;
  pen.beginPath();
  pen.rect(centre.x - reach, centre.y - reach, 2 * reach, 2 * reach);
  stroke(pen, INK.portal, 1, [6, 6]);
}

/** @param {Pen} pen */
function drawRoute(pen) {
  const stops = (state.route?.path ?? []).map((hop) => ({ hop, at: pixelOf(hop.code) }));
  polyline(
    pen,
    stops.flatMap(({ at }) => at ?? []),
  );
  stroke(pen, `${INK.ghost}44`, radius() + 5);
  stroke(pen, INK.ghost, 2.5);
  for (const { hop, at } of stops) {
    if (at && hop.battle)
      drawText(pen, "battle", { x: at.x + radius() + 5, y: at.y + radius() + 8 }, INK.full);
  }
}

/** @param {Pen} pen */
function drawBridges(pen) {
  if (!state.ghost || state.ghost.shown === "Before") return;
  const { scene, bridges } = state.ghost;
  for (const [index, codes] of bridges.entries()) {
    const way = codes.flatMap((code) => pixelOf(code, scene) ?? []);
    const end = way.at(-1);
    if (!end) continue;
    polyline(pen, way);
    stroke(pen, INK.bridge, 4);
    if (camera.scale < (bridges.length > 12 ? 14 : 3)) continue;
    const name = `bridge ${index + 1}`;
    drawText(pen, name, { x: (way[0].x + end.x) / 2 + 7, y: (way[0].y + end.y) / 2 + 10 }, INK.bridge);
  }
}

/** @param {Pen} pen */
function drawLit(pen) {
  const scene =
    state.ghost && state.ghost.shown !== "Before" && state.tab === "Grid" ? state.ghost.scene : shownScene();
  const way = state.lit.flatMap((code) => pixelOf(code, scene) ?? []);
  polyline(pen, way);
  stroke(pen, `${INK.chosen}55`, 12);
  stroke(pen, INK.chosen, 2);
  for (const end of [way[0], way.at(-1)]) ring(pen, end, INK.chosen);
}

/** @param {Pen} pen */
function drawSuspects(pen) {
  const reach = radius() + 9;
  for (const { node, side } of state.ghost ? [] : state.suspects) {
    const [at, toward] = [pixelOf(node), side && isSide(side) ? SIDES[side] : { x: 0.7, y: -0.7 }];
    if (at) drawSuspect(pen, { x: at.x + toward.x * reach, y: at.y + toward.y * reach });
  }
  const from = pixelOf(state.suspect?.node ?? null);
  if (!from || !state.suspect) return;
  const { target, likely } = state.suspect;
  for (const [code, colour, word] of [
    [target, INK.broken, "now"],
    [likely, INK.open, "proposed"],
  ]) {
    const at = pixelOf(code ?? null);
    if (!at || !colour || !word) continue;
    polyline(pen, [from, at]);
    stroke(pen, colour, 3, [7, 5]);
    ring(pen, at, colour);
    // Names lie above their nodes.
    drawText(pen, word, { x: at.x + reach / 2, y: at.y + reach + 3 }, colour);
  }
}

/** @param {Pen} pen */
function drawOpenings(pen) {
  for (const { code, freeSides } of [
    ...(state.openings?.direct ?? []),
    ...(state.openings?.junctionNeeded ?? []),
  ]) {
    const at = pixelOf(code);
    for (const side of at ? freeSides : []) {
      const reach = radius() + 9;
      if (at)
        drawArrow(
          pen,
          at,
          { x: at.x + SIDES[side].x * reach, y: at.y + SIDES[side].y * reach },
          { gap: 0, size: 4, colour: INK.ghost },
        );
    }
  }
}

/** @param {Pen} pen */
function drawProposed(pen) {
  const [from, cells] = [pixelOf(state.adding?.from ?? null), state.proposed.map(toScreen)];
  if (!from) return;
  polyline(pen, [from, ...cells]);
  stroke(pen, INK.ghost, 1.5, [4, 3]);
  for (const [index, at] of cells.entries())
    drawGhost(pen, at, radius() * (index + 1 < cells.length ? 0.6 : 1), 0);
}

/** @param {Pen} pen */
function drawDrag(pen) {
  if (!state.drag) return;
  const { scene, drag } = state;
  const [node, at] = [scene.nodes.get(drag.code), toScreen(drag.to)];
  polyline(pen, [
    { x: 0, y: at.y },
    { x: camera.width, y: at.y },
  ]);
  pen.moveTo(at.x, 0);
  pen.lineTo(at.x, camera.height);
  stroke(pen, `${INK.ghost}44`, 1);
  for (let end = 0; end < scene.lines.length; end++) {
    if (end % 3 === 2 || scene.lines[end] !== node) continue;
    polyline(pen, [at, toScreen(scene.at(scene.lines[end % 3 ? end - 1 : end + 1]))]);
    stroke(pen, INK.ghost, 1.3, [4, 3]);
  }
  drawGhost(pen, at, radius() + 1, scene.marks[node ?? -1]);
  drawText(pen, `row ${drag.to.y}, column ${drag.to.x}`, { x: at.x + 16, y: at.y - 16 }, INK.ghost);
}

/** @param {Pen} pen */
function drawAim(pen) {
  if (!state.aim) return;
  const { preview, at, to } = state.aim;
  const from = pixelOf(state.aim.from);
  const junctions =
    preview?.verdict === "road" ? preview.junctions.map((cell) => toScreen(pointOf(cell))) : [];
  const colour = { direct: INK.sound, road: INK.stray, refused: INK.broken, none: INK.portal }[
    preview?.verdict ?? "none"
  ];
  const end = pixelOf(to ?? null);
  polyline(
    pen,
    [from, ...junctions, end ?? (at && toScreen(at))].flatMap((point) => point ?? []),
  );
  stroke(pen, colour, 3.5, preview && preview.verdict !== "refused" ? [] : [7, 5]);
  for (const junction of junctions) {
    circle(pen, junction, 4.5);
    pen.fillStyle = colour;
    pen.fill();
  }
  ring(pen, end, colour);
}
