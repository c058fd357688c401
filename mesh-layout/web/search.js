// Finding rooms and zones by name or code.

/** @import { Room, Zone } from "./types" */

import { world } from "./data.js";

const MOST_FOUND = 40;

/** @type {Record<string, string>} The letters that Unicode does not take apart into a base and an accent. */
const SPELLINGS = { æ: "ae", œ: "oe", ø: "o", ß: "ss", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };

/** @type {{ found: Room | Zone, name: string, zone: string, code: string, isRepeat: boolean }[]} */
const entries = [];

/**
 * The words of a text without case, accents or punctuation, each after a space.
 * @param {string} text
 */
function fold(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’`]/gu, "");
  const spelled = plain.replace(/[æœøßłđðþıς]/g, (letter) => SPELLINGS[letter]);
  return ` ${spelled.replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;
}

/** Call it once the rooms are loaded. */
export function prepareSearch() {
  if (entries.length > 0) return;
  for (const zone of world.zones)
    entries.push({ found: zone, name: fold(zone.name), zone: "", code: "", isRepeat: false });
  for (const { name, rooms } of world.zones) {
    const [zone, seen] = [fold(name), new Map()];
    for (const room of rooms) {
      const known = seen.get(room.title);
      const name = known ?? fold(room.title);
      seen.set(room.title, name);
      const isRepeat = known !== undefined || room.isJunction;
      entries.push({ found: room, name, zone, code: room.code.toLowerCase(), isRepeat });
    }
  }
}

/**
 * The best matches: a code, a whole name, the start of a word, and then any part. The name of a room's zone may
 * supply some of the words. A title that its zone repeats comes once before it comes again.
 * @param {string} query
 * @param {boolean} roomsOnly
 */
export function search(query, roomsOnly) {
  const [phrase, code] = [fold(query), query.trim().toLowerCase()];
  const [words, withArticle] = [phrase.split(" ").filter(Boolean), ` the${phrase}`];
  /** @type {(Room | Zone)[][]} */
  const ranks = Array.from({ length: 9 }, () => []);
  for (const entry of code ? entries : []) {
    if (roomsOnly && !entry.code) continue;
    const { name, zone } = entry;
    let rank = 0;
    if (entry.code !== code) {
      if (!words.some((word) => name.includes(word))) continue;
      if (name === phrase || name === withArticle) rank = 1;
      else if (name.includes(phrase)) rank = 2;
      else if (words.every((word) => name.includes(word))) rank = 3;
      else if (words.every((word) => name.includes(word) || zone.includes(word))) rank = 4;
      else continue;
      if (entry.isRepeat) rank += 4;
    }
    if (ranks[rank].length < MOST_FOUND) ranks[rank].push(entry.found);
  }
  return ranks.flat().slice(0, MOST_FOUND);
}
