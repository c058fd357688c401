/** `world.js`, which `src/atlas/zones.rs` writes. */
export interface WorldData {
  title: string;
  zones: { id: string; name: string; rooms: number; cell: [number, number]; terrain: string }[];
  joins: [first: number, second: number, onward: number, back: number][];
  colours: [terrain: string, colour: string][];
}

/** `rooms.js`, which `src/atlas/rooms.rs` writes. */
export interface RoomsData {
  codes: string[];
  titles: string[];
  exits: number[][];
  commands: string[];
  deadly: number[];
  junctions: number[];
}

/** `zone-N.js`, which `src/atlas/sheet.rs` writes. */
export interface SheetData {
  cells: [column: number, row: number, level: number][];
  terrains: string[];
  texts: string[];
  looks: [room: number, exit: number, text: string][];
  lines: [room: number, exit: number, to: number, back: number | null, corners: [number, number][]][];
}

export interface Point {
  x: number;
  y: number;
}

/** A rectangle, by its centre. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface Zone {
  id: string;
  name: string;
  /** Its position among the zones. */
  index: number;
  size: number;
  cell: [number, number];
  terrain: string;
  /** The zones that its exits lead to, and those whose exits lead here. */
  onward: Zone[];
  inward: Zone[];
  /** Empty until the rooms are loaded. */
  rooms: Room[];
}

export interface Room {
  code: string;
  title: string;
  zone: Zone;
  exits: Exit[];
  isDeadly: boolean;
  isJunction: boolean;
}

export interface Exit {
  from: Room;
  to: Room;
  command: string;
  door: "" | "open" | "closed" | "locked";
}

/** A room on its zone's map. */
export interface Place extends Point {
  room: Room;
  level: number;
  terrain: string;
  text: string;
  /** Whether another room is so near that it cannot have a full box. */
  isCrowded: boolean;
}

/** How an exit is drawn. A stub shows only the way that it leaves. */
export interface Line {
  exit: Exit;
  points: Point[];
  kind: "line" | "stub" | "special";
  isOneWay: boolean;
}

export interface Sheet {
  zone: Zone;
  places: Map<Room, Place>;
  /** From the highest. */
  levels: Map<number, { places: Place[]; lines: Line[] }>;
  looks: Map<Exit, string>;
}

/** What follows the `#`. A route is being planned if `from` or `to` is there, even if it is empty. */
export type Address = Partial<Record<"zone" | "level" | "room" | "from" | "to" | "locked", string>>;

/** Something on the map that can be clicked. */
export interface Target extends Box {
  href: string;
  title: string;
  /** If it has this, it is a link over the map. */
  text?: string;
}

export interface Picture {
  /** The camera stays while this does. */
  name: string;
  points: Point[];
  /** The scale at which every name can be read. */
  legible: number;
  draw(pen: CanvasRenderingContext2D): Target[];
}
