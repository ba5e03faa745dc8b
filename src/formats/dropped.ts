// What a layout can hold besides its shape, so that each lossy format only has to say what it keeps.
import { DEFAULT_NODE, DEFAULT_ROUTE, EMPTY_LAYOUT } from '../layout/create.ts';
import type { Layout, NodeFlag, TrackNode } from '../layout/layout.ts';
import { findStart } from '../layout/lookup.ts';
import { DEFAULT_PLAY_SETTINGS } from '../layout/play-settings.ts';
import { DEFAULT_SHIP_STATS, type ShipStats } from '../layout/ship.ts';
import { counted } from './io/text.ts';

/** Names the feature if the layout uses it. */
type Use = (layout: Layout) => string | false;

function onNodes(name: string, uses: (node: TrackNode) => boolean): Use {
  return ({ routes }) => {
    const count = routes.reduce((sum, { nodes }) => sum + nodes.filter(uses).length, 0);
    return count > 0 && `${name} on ${counted(count, 'node')}`;
  };
}

const flag = (name: string, key: NodeFlag) => onNodes(name, (node) => node[key]);

const FEATURES = {
  nodes: () => 'the editable nodes',
  zones: ({ zones }) => zones.length > 0 && counted(zones.length, 'zone'),
  maglock: flag('maglock', 'maglock'),
  noTiltLock: flag('no tilt lock', 'noTiltLock'),
  allowOob: flag('allow out of bounds', 'allowOob'),
  jump: flag('the jump flag', 'jump'),
  teleporter: flag('the teleporter flag', 'teleporter'),
  interpolation: onNodes('shape interpolation', (node) => node.interpolation !== DEFAULT_NODE.interpolation),
  networks: ({ routes }) =>
    routes.some(({ network }) => network !== DEFAULT_ROUTE.network) && 'route networks',
  colours: ({ routes }) => routes.some(({ colours }) => colours) && 'route colours',
  start: (layout) => {
    const start = findStart(layout);
    return !!start && start.routeIndex + start.nodeIndex > 0 && 'the place of the start line';
  },
  sectionLength: ({ sectionLength }) => sectionLength !== EMPTY_LAYOUT.sectionLength && 'the section length',
  play: ({ play }) =>
    (['speedClass', 'physics', 'speedMode', 'hyperspeed', 'meshFloor'] as const).some(
      (key) => play[key] !== DEFAULT_PLAY_SETTINGS[key],
    ) && 'play settings',
  ship: ({ play }) =>
    Object.entries(DEFAULT_SHIP_STATS).some(
      ([key, usual]) => play.ship.stats[key as keyof ShipStats] !== usual,
    ) && 'ship stats',
  reference: ({ reference }) => !!reference && 'the reference image',
  supports: ({ supports }) => supports && 'supports',
  rules: ({ rules }) => !!rules && 'crossing rules',
} satisfies Record<string, Use>;

type Feature = keyof typeof FEATURES;

/** Phrases for everything that the layout uses, apart from the features that a format keeps. */
export function droppedExcept(layout: Layout, kept: readonly Feature[]): string[] {
  return Object.entries<Use>(FEATURES).flatMap(([feature, use]) =>
    kept.includes(feature as Feature) ? [] : use(layout) || [],
  );
}
