import type { Triple } from '../math/vector.ts';
import { DEFAULT_JUMP_ZONE, type JumpZone } from './jump-zone.ts';
import type { Triangles } from './key-kinds.ts';
import {
  BLOCKOUT_KEYS,
  CTL_READING_KEYS,
  LAYOUT_KEYS,
  NODE_KEYS,
  PLAY_KEYS,
  REFERENCE_KEYS,
  ROUTE_KEYS,
  SHAPE_KEYS,
} from './keys.ts';
import type {
  Blockout,
  CtlReading,
  Layout,
  PlaySettings,
  ReferenceImage,
  Route,
  Shape,
  TrackNode,
} from './layout.ts';
import { DEFAULT_ZONE, type Zone } from './zone.ts';

let lastId = 0;

/** An id that no node, route or zone has had. */
function newId(): number {
  return ++lastId;
}

/** For a layout that came from another thread or from JSON, whose ids this thread did not hand out. */
export function reserveIds({ routes, zones, jumpZones = [] }: Layout): void {
  for (const parts of [routes, zones, jumpZones, ...routes.map(({ nodes }) => nodes)]) {
    for (const { id } of parts) lastId = Math.max(lastId, id);
  }
}

export const DEFAULT_SHAPE: Shape = SHAPE_KEYS.defaults;
export const DEFAULT_PLAY_SETTINGS = PLAY_KEYS.defaults as Required<PlaySettings>;
export const DEFAULT_REFERENCE: ReferenceImage = REFERENCE_KEYS.defaults;
export const ASSUMED_READING: CtlReading = CTL_READING_KEYS.defaults;
export const EMPTY_LAYOUT: Layout = { ...LAYOUT_KEYS.defaults, routes: [], zones: [], jumpZones: [] };

/** With every key declared first, all nodes share one hidden class, which the planner needs to be fast. */
export const blankNode = (): TrackNode => ({ id: 0, ...NODE_KEYS.defaults });

/** `settings` may be another node, to copy: the new one has its own id and position. */
export function createNode(position: Triple, settings: Partial<TrackNode> = {}): TrackNode {
  return Object.assign(blankNode(), settings, { id: newId(), position });
}

export function createRoute(nodes: readonly TrackNode[], settings: Partial<Route> = {}): Route {
  return { ...ROUTE_KEYS.defaults, ...settings, id: newId(), nodes };
}

export function createZone(settings: Partial<Zone> = {}): Zone {
  return { ...DEFAULT_ZONE, ...settings, id: newId() };
}

export function createJumpZone(settings: Partial<JumpZone> = {}): JumpZone {
  return { ...DEFAULT_JUMP_ZONE, ...settings, id: newId() };
}

export function createBlockout(mesh: Triangles, settings: Partial<Blockout> = {}): Blockout {
  return { ...BLOCKOUT_KEYS.defaults, ...settings, mesh };
}

export function createLayout(settings: Partial<Layout> = {}): Layout {
  return { ...EMPTY_LAYOUT, ...settings };
}
