// All that the page shows is in its address, so each room and route has a link, and Back works.

/** @import { Address, Room, Zone } from "./types" */

/** @returns {Address} */
export function address() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Address} parts */
export function hashOf(parts) {
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value !== undefined))}`;
}

/**
 * The link to a place, which keeps the route that is being planned.
 * @param {Address} place
 */
export function linkTo(place) {
  const { from, to, locked } = address();
  return hashOf({ ...place, from, to, locked });
}

/** @param {Room | Zone} found */
export function linkOf(found) {
  return linkTo("code" in found ? { room: found.code } : { zone: found.id });
}

/** @param {Address} changes */
export function amend(changes) {
  location.hash = hashOf({ ...address(), ...changes });
}
