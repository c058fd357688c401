// What the server sends, as /api/openapi.json describes it.

export type Point = [number, number];

export interface Kind {
  type: string;
  displayName: string;
  color: string;
  icon: string;
}

export interface Marker {
  id: string;
  type: string;
  name: string;
  regionKey: string;
  lat: number;
  lon: number;
  ownerNationId: string | null;
  placedTurn: number;
}

export interface GameState {
  version: number;
  turn: number;
  nations: Record<string, { name: string; color: string }>;
  owners: Record<string, string>;
  markers: Marker[];
}

export interface Orders {
  text: string;
  nation: string | null;
}

export interface Mention {
  words: string;
  kind: "nation" | "country" | "region" | "marker";
  id: string;
  name: string;
  within: string | null;
  regionKey: string | null;
}

export interface TurnRecord {
  turn: number;
  version: number;
  source: { kind: string; name?: string };
  orders: Orders;
  places?: Mention[];
  account: string;
  transfers: { regionKey: string; regionName: string; from: string | null; to: string | null }[];
  added: Marker[];
  removed: Marker[];
  dropped: { operation: string; entry: string; reason: string }[];
}

export interface View {
  name: string;
  player: string | null;
  rules: { cap: number; planar: boolean };
  state: GameState;
  history: TurnRecord[];
  scenario: string;
  unplayed?: { orders: Orders; error: string | null };
}

export interface Region {
  type: "Feature";
  properties: { regionKey: string; name: string; ownerName: string | null };
  geometry: { type: "MultiPolygon"; coordinates: Point[][][] };
}

export interface RegionContext {
  name: string;
  country: string | null;
  anchor: { lat: number; lon: number; spread: number };
}

export interface Legend {
  types: Kind[];
  reasons: Record<string, string>;
}

declare global {
  const maplibregl: typeof import("maplibre-gl");
}
