// Markers lie close together, so from afar one icon would hide the rest.

/** @typedef {{x: number, y: number}} Pixel */

/** The distance that keeps two icons clear of each other, in pixels. */
export const GAP = 24;

/**
 * Where to draw each marker: at its own place if that is clear, or else at the nearest clear spot within its
 * reach. Those that come first keep their places. One with no clear spot stays where it is.
 * @param {(Pixel & {reach: number})[]} markers
 * @returns {Pixel[]}
 */
export function spreadOut(markers) {
  /** @type {Map<string, Pixel[]>} The spots that are taken, by the square that each is in. */
  const squares = new Map();
  const square = (/** @type {number} */ x, /** @type {number} */ y) =>
    `${Math.floor(x / GAP)} ${Math.floor(y / GAP)}`;
  const isClear = (/** @type {Pixel} */ { x, y }) =>
    [-GAP, 0, GAP]
      .flatMap((across) => [-GAP, 0, GAP].flatMap((down) => squares.get(square(x + across, y + down)) ?? []))
      .every((other) => Math.hypot(other.x - x, other.y - y) >= GAP);

  return markers.map((marker) => {
    for (const spot of spotsAround(marker)) {
      if (!isClear(spot)) continue;
      const key = square(spot.x, spot.y);
      squares.set(key, [...(squares.get(key) ?? []), spot]);
      return spot;
    }
    return marker;
  });
}

/**
 * The place itself, and then rings of spots half a gap apart.
 * @param {Pixel & {reach: number}} marker
 */
function* spotsAround({ x, y, reach }) {
  yield { x, y };
  for (let ring = 1; (ring * GAP) / 2 <= reach; ring++) {
    for (let step = 0; step < 6 * ring; step++) {
      const [angle, radius] = [(step / (3 * ring)) * Math.PI, (ring * GAP) / 2];
      yield { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    }
  }
}
