import type { Triple } from '../math/vector.ts';
import type { Layout, Route, Shape, TrackNode } from './layout.ts';
import { DEFAULT_PLAY_SETTINGS } from './play-settings.ts';
import { DEFAULT_ZONE, type Zone } from './zone.ts';

let lastId = 0;

/** An id that no node, route or zone has had. */
function newId(): number {
  return ++lastId;
}

export const DEFAULT_SHAPE: Shape = {
  leftFloor: [-2, 0, 0],
  leftWall: [-0.57, 0.57, 0],
  rightFloor: [2, 0, 0],
  rightWall: [0.57, 0.57, 0],
};

export const DEFAULT_NODE: Omit<TrackNode, 'id' | 'position'> = {
  tilt: 0,
  tangentDistance: 1,
  tangentYaw: 0,
  tangentPitch: 0,
  shape: DEFAULT_SHAPE,
  interpolation: 'smoothStep',
  leftWall: true,
  rightWall: true,
  sideConnect: false,
  maglock: false,
  noTiltLock: false,
  allowOob: false,
  jump: false,
  teleporter: false,
};

export const DEFAULT_ROUTE: Omit<Route, 'id' | 'nodes'> = {
  closed: false,
  network: 'Road',
  snapEntrance: true,
  snapExit: true,
  entranceSmoothing: 4,
  exitSmoothing: 4,
  link: null,
  colours: null,
};

export const EMPTY_LAYOUT: Layout = {
  name: 'Untitled',
  routes: [],
  start: null,
  zones: [],
  play: DEFAULT_PLAY_SETTINGS,
  reference: null,
  sectionLength: 2,
  junctionThreshold: 3,
  supports: false,
  rules: null,
};

/** `settings` may be another node, to copy: the new one has its own id and position. */
export function createNode(position: Triple, settings: Partial<TrackNode> = {}): TrackNode {
  // With id and position declared first, all nodes share one hidden class, which the planner needs to be fast.
  return Object.assign({ id: 0, position, ...DEFAULT_NODE }, settings, { id: newId(), position });
}

export function createRoute(nodes: readonly TrackNode[], settings: Partial<Route> = {}): Route {
  return { ...DEFAULT_ROUTE, ...settings, id: newId(), nodes };
}

export function createZone(settings: Partial<Zone> = {}): Zone {
  return { ...DEFAULT_ZONE, ...settings, id: newId() };
}

export function createLayout(settings: Partial<Layout> = {}): Layout {
  return { ...EMPTY_LAYOUT, ...settings };
}
