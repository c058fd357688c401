// Reading the World page as a player sees it.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { eventually } from "./harness.js";

export const MAP = fileURLToPath(new URL("../demo/regions/four-realms.geojson", import.meta.url));

/** The markers that the map has drawn, each with the pixel of its icon. */
export function drawn(page) {
  return page.evaluate(async () => {
    const { map } = await import("./map.js");
    const corner = map.getCanvas().getBoundingClientRect();
    return map.queryRenderedFeatures({ layers: ["markers"] }).map(({ properties, geometry }) => {
      const { x, y } = map.project(geometry.coordinates);
      return { name: properties.name, x: corner.x + x, y: corner.y + y };
    });
  });
}

export const untilDrawn = (page, count) =>
  eventually(async () => assert.equal((await drawn(page)).length, count));
export const untilText = (page, selector, pattern) =>
  eventually(async () => assert.match(await page.innerText(selector), pattern));

export async function hover(page, name) {
  return eventually(async () => {
    const { x, y } = (await drawn(page)).find((marker) => marker.name === name);
    await page.mouse.move(x + 1, y);
    await page.mouse.move(x, y);
    assert((await page.isVisible("#tooltip")) && (await page.innerText("#tooltip")).includes(name));
    return { x, y };
  });
}

/** How many pixels of a part of the screen are close to a colour. */
export async function pixelsOf(page, clip, color) {
  const png = [...(await page.screenshot({ clip }))];
  const count = async ([bytes, wanted]) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const { data } = pen.getImageData(0, 0, picture.width, picture.height);
    const isClose = (at) => wanted.every((value, channel) => Math.abs(data[at + channel] - value) < 50);
    return data.filter((_, at) => at % 4 === 0 && isClose(at)).length;
  };
  return page.evaluate(count, [png, color]);
}
