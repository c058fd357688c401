// The replies of the server that the editor reads. /api/openapi.json describes them in full.

export type Side = "N" | "E" | "S" | "W";
export type Way = Side | "U" | "D";
export type Cell = { r: number; c: number };
export type Point = { x: number; y: number };
export type Box = { left: number; top: number; right: number; bottom: number };
export type Operation = Record<string, Record<string, unknown>>;

export type Summary = {
  nodes: number;
  places: number;
  junctions: number;
  reachable: number;
  faults: Record<string, number>;
};

export type Status = {
  file: string;
  revision: string;
  hub: string | null;
  rules: { maxGap: number; exits: "probe" | "declared"; oneWay?: "portal" };
  walkable: boolean;
  summary: Summary;
  holds: { ownFields: boolean; terrains: string[] | null; doors: string[]; keys: boolean } | null;
};

export type Finding = { kind: string; node: string; side?: Side; other?: string; cause: string; fix: string };
export type Suspect = {
  kind: string;
  node: string;
  side: string | null;
  target: string | null;
  reason: string;
  likely?: string;
  likelySide?: string;
  confident: boolean;
  nodes?: string[];
  folded?: boolean;
  file?: string;
  line?: number;
};
export type Prospect = { number: string | null; neighbours: [Side, string][]; cell: Cell | null };
export type Warning = { file: string | null; line: number; message: string };
export type Step = { title: string; undone: boolean };
export type NodeRow = {
  code: string;
  label: string;
  terrain: string | null;
  cell: Cell | null;
  junction: boolean;
};

export type Exit = {
  side: Side;
  target: string | null;
  label: string | null;
  roadTo: [string, number] | null;
  unresolved: string | null;
  fault: string | null;
};

export type NodeDetail = NodeRow & {
  links: [Side, string][];
  pin: Cell | null;
  fields: Record<string, unknown>;
  raw: [string, string][];
  zone?: string;
  exits: Exit[];
  portals: [string, string][];
  quests: { id: string; title: string; start: string | null }[];
  reachable: boolean;
  faults: string[];
};

export type Route = {
  from: string;
  to: string;
  found: boolean;
  hops: number;
  path: (NodeRow & { battle: unknown; exit: string | null })[];
  terrains: [string, number][];
  battles: string[];
};

export type OpenNode = { code: string; label: string; depth: number; freeSides: Side[] };
export type Openings = { direct: OpenNode[]; junctionNeeded: OpenNode[] };
export type Corridor = {
  from: string;
  side: Side;
  to: string;
  junctions: number;
  reason?: { kind: string; near?: string };
};
export type Shortcut = {
  node: string;
  before: number;
  after: number;
  from: string;
  to: string;
  cause: string;
  fix: string;
};
export type WrittenLink = { node: string; side: Side; target: string };
export type NetworkRoad = {
  from: string;
  to: string;
  junctions: number;
  before: number | null;
  after: number;
};

export type Outcome = {
  operation: string;
  changes: { add?: { code: string; cell: Cell | null } }[];
  words: string[];
  files?: string[];
  before: Summary;
  after: Summary;
  roads: { from: string; to: string; junctions: string[] }[];
  autoJunctions: string[];
  newFaults: number;
  broke: { node: string; cause: string }[];
  notes: string[];
  corrected?: Suspect[];
  bridges?: Corridor[];
  network?: NetworkRoad[];
  shortcuts?: Shortcut[];
  repair?: {
    moved: unknown[];
    placed: number;
    junctionsAdded: number;
    junctionsRemoved: number;
    bridges: Corridor[];
    shortcuts: Shortcut[];
    madePortals: WrittenLink[];
    madeTwoWay: WrittenLink[];
    setAside: WrittenLink[];
    restored: WrittenLink[];
    droppedCoords: string[];
    bent: Corridor[];
    prunable?: number;
  };
};

export type PlanScene = {
  scene: SceneData;
  bridges: string[][];
  ends: { leaves: Side; arrives: Side | null; reason: string | null }[];
  bent: string[];
  junctions: [number, number];
  files: string[];
};

export type LinkPreview =
  | { verdict: "direct"; operation: Operation }
  | { verdict: "road"; operation: Operation; junctions: Cell[] }
  | { verdict: "refused"; reason: string };

export type SceneData = {
  codes: string[];
  labels: string[];
  rows: (number | null)[];
  columns: (number | null)[];
  levels: number[];
  marks: number[];
  lines: number[];
  corners: Record<number, Cell[]>;
  stubs: [number, Side][];
  coasts?: number[][];
  zones?: [string, string][];
  zoneOf?: (number | null)[];
  sketched?: boolean;
};

declare global {
  const d3: typeof import("d3-force");
}
