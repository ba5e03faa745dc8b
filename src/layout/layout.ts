// The document: plain, immutable data from which everything else is derived. keys.ts declares its keys. The
// world is left-handed, with Y up and X to the right when travelling along +Z.
import type { JumpZone } from './jump-zone.ts';
import type { ValuesOf } from './key-kinds.ts';
import {
  type BLOCKOUT_KEYS,
  type COLOUR_KEYS,
  type CTL_READING_KEYS,
  type LAYOUT_KEYS,
  NODE_KEYS,
  type PLAY_KEYS,
  type REFERENCE_KEYS,
  type ROUTE_KEYS,
  type SHAPE_KEYS,
} from './keys.ts';
import type { Zone } from './zone.ts';

/** Ids last for a run of the program. Files use indices, and no result may depend on an id's value. */
export type NodeId = number;
export type RouteId = number;

/**
 * The cross-section at a node, as (right, up, forward) offsets. Floor extents are measured from the node,
 * so the left x is negative; wall extents are measured from the floor's edge.
 */
export interface Shape extends ValuesOf<typeof SHAPE_KEYS> {}

/** A node's flags and interpolation govern the span that leaves it. */
export interface TrackNode extends ValuesOf<typeof NODE_KEYS> {
  readonly id: NodeId;
}

export type NodeFlag = {
  [Key in keyof TrackNode]-?: Required<TrackNode>[Key] extends boolean ? Key : never;
}[keyof TrackNode];

export const NODE_FLAGS = NODE_KEYS.rows
  .filter(({ kind }) => kind === 'flag')
  .map(({ key }) => key as NodeFlag);

/** Colours as `#rrggbb`. */
export interface RouteColours extends ValuesOf<typeof COLOUR_KEYS> {}

export interface Route extends ValuesOf<typeof ROUTE_KEYS> {
  readonly id: RouteId;
  readonly nodes: readonly TrackNode[];
}

export interface PlaySettings extends ValuesOf<typeof PLAY_KEYS> {}

/** A picture that lies level in the world, to trace over. */
export interface ReferenceImage extends ValuesOf<typeof REFERENCE_KEYS> {}

/** Terrain or buildings that the track is built round. */
export interface Blockout extends ValuesOf<typeof BLOCKOUT_KEYS> {}

/** The two points on which a CTL file can be read otherwise than we assume. */
export interface CtlReading extends ValuesOf<typeof CTL_READING_KEYS> {}

export interface Layout extends ValuesOf<typeof LAYOUT_KEYS> {
  readonly routes: readonly Route[];
  readonly zones: readonly Zone[];
  readonly jumpZones?: readonly JumpZone[];
  readonly blockout?: Blockout;
}
